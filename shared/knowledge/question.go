package knowledge

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxQueryBytes is as much of a query, or of a page's description, as is read.
	MaxQueryBytes = 2000
	keyTerms      = 12

	// askingWeight is that of a word which any question might hold, and keyTermWeight that of a page's beside its title.
	askingWeight    = 0.3
	keyTermWeight   = 0.4
	characterWeight = 0.6
)

// askingWords and askingPhrases make up questions that name no subject, such as "what do I need to prepare?".
var (
	askingWords = sync.OnceValue(func() map[string]bool {
		return setOf(`need must may might could would shall please tell know get give bring prepare ready provide submit attach include
		require requirement document material step rule policy apply next first fill many much long take deadline anything page form m ve ll d`)
	})
	askingPhrases = strings.Fields(`为什么 怎么办 怎么样 什么 怎么 怎样 如何 哪些 哪个 哪里 哪儿 多少 多久 几天 需要 准备 提供 提交 材料 资料 注意 要求 规定 流程 步骤
		可以 应该 请问 一下 时候 填写 截止 页面 表单 这个 这里 些 能 该 带 谁 填 做`)
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for term := range Terms(words) {
		set[term] = true
	}
	return set
}

// Term is a term of a query.
type Term struct {
	Text   string
	Weight float64
	// Subject marks a term that says what the question is about.
	Subject bool
	// Character marks a single one, which unlike a word or a pair often matches by chance.
	Character bool
}

// Reading is a query as it is searched.
type Reading struct {
	// Own are the terms of the question, and Page those of the page in view. Neither has repeats.
	Own, Page []Term
	// AboutPage means that the question names next to no subject, so the page supplies it. Otherwise the page only
	// decides between passages that fit the question.
	AboutPage bool
	// Sentence is what to embed and to rerank by.
	Sentence string
}

// Read weighs a query's terms.
func (q Query) Read() Reading {
	text, page := head(q.Text), head(q.Page)
	subject := text
	for _, phrase := range askingPhrases {
		subject = strings.ReplaceAll(subject, phrase, " ")
	}
	subjects := setOf(strings.Map(withoutParticle, subject))
	reading := Reading{Sentence: text}
	// Two characters count as a word.
	var all, named float64
	for _, term := range weighed(nil, text, 1) {
		size := 1.0
		if first, _ := utf8.DecodeRuneInString(term.Text); term.Character {
			size = 0.5
		} else if isUnspaced(first) {
			size = 0
		}
		all += size
		if subjects[term.Text] && !askingWords()[term.Text] {
			named += size
		} else {
			term.Weight, term.Subject = term.Weight*askingWeight, false
		}
		reading.Own = append(reading.Own, term)
	}
	title, rest, _ := strings.Cut(page, "\n")
	reading.Page = weighed(weighed(nil, title, 1), rest, keyTermWeight)
	if reading.AboutPage = len(reading.Page) > 0 && (named == 0 || named < all/2); reading.AboutPage {
		reading.Sentence += "\n" + page
	}
	return reading
}

func head(text string) string { return strings.ToValidUTF8(text[:min(len(text), MaxQueryBytes)], "") }

func withoutParticle(r rune) rune {
	if strings.ContainsRune(particles, r) {
		return ' '
	}
	return r
}

func isCharacter(term string) bool {
	r, size := utf8.DecodeRuneInString(term)
	return size == len(term) && isUnspaced(r)
}

func weighed(terms []Term, text string, weight float64) []Term {
	for found := range Terms(text) {
		term := Term{Text: found, Weight: weight, Subject: true, Character: isCharacter(found)}
		if term.Character {
			term.Weight *= characterWeight
		}
		if !slices.ContainsFunc(terms, func(known Term) bool { return known.Text == found }) {
			terms = append(terms, term)
		}
	}
	return terms
}

// DescribePage returns a page's title and, on a second line, the words and pairs of characters that it uses most.
func DescribePage(title, text string) string {
	var (
		tokenizer Tokenizer
		words     []string
		counts    = map[string]int{}
	)
	for _, run := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		for term := range tokenizer.Terms(run) {
			if isCharacter(term) || len(term) < 3 || askingWords()[term] || strings.ContainsAny(term, particles) || slices.Contains(askingPhrases, term) {
				continue
			}
			// A stem is no word, and a model that embeds it would not know it.
			if !strings.ContainsFunc(run, isUnspaced) {
				term = run
			}
			if counts[term]++; counts[term] == 1 {
				words = append(words, term)
			}
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(counts[b], counts[a]) })
	return strings.TrimSpace(strings.Join(strings.Fields(title), " ") + "\n" + strings.Join(words[:min(len(words), keyTerms)], " "))
}
