package preselect

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/lazy"
)

const (
	// Only this much of a message and of a description is read: both say first what they are for.
	maxQueryBytes       = 1500
	maxDescriptionBytes = 400

	nameWeight    = 2.5
	keywordWeight = 6.0
	// rareTerm is the most tools that a term may fit and still point at them by itself.
	rareTerm = 3
)

var (
	address     = lazy.Regexp(`[a-z]+://[!-~]*|[\w.@-]+\.(?:com|org|net|io|cn|dev)\b[!-~]*`)
	sentenceEnd = lazy.Regexp(`[.!?;]\s|[\n。！？；]`)
	camelHump   = lazy.Regexp(`([a-z])([A-Z])`)
)

// query is a request or a need, ready to be matched.
type query struct {
	// named are the tools that it calls by their exact names, which the other fields leave out.
	named     []*catalog.Tool
	sentences []string
	terms     map[string]bool
}

func readQuery(tools catalog.Catalog, text string) query {
	q := query{terms: map[string]bool{}}
	// The words within an address say nothing of what to do with it.
	text = address().ReplaceAllString(strings.ToLower(head(text, maxQueryBytes)), " url ")
	for word := range strings.FieldsFuncSeq(text, outsideName) {
		i := slices.IndexFunc(tools, func(tool *catalog.Tool) bool {
			return len(tool.Name) == len(word) && strings.EqualFold(tool.Name, word)
		})
		if i >= 0 && !slices.Contains(q.named, tools[i]) {
			q.named = append(q.named, tools[i])
		}
	}
	// Longest first, as one name may hold another.
	for _, tool := range slices.SortedFunc(slices.Values(q.named), func(a, b *catalog.Tool) int { return len(b.Name) - len(a.Name) }) {
		text = strings.ReplaceAll(text, strings.ToLower(tool.Name), " ")
	}
	for _, sentence := range sentenceEnd().Split(text, -1) {
		q.sentences = append(q.sentences, spaced(sentence))
	}
	for term := range terms(text) {
		q.terms[term] = true
	}
	return q
}

func outsideName(r rune) bool {
	return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
}

// says reports whether one sentence holds every part of a keyword phrase, in any order. See catalog.Tool.Keywords.
func (q query) says(phrase string) bool {
	left := slices.Clone(q.sentences)
	for part := range strings.FieldsSeq(phrase) {
		choices := strings.Split(part, "/")
		for i, choice := range choices {
			choices[i] = spaced(choice)
		}
		left = slices.DeleteFunc(left, func(sentence string) bool {
			return !slices.ContainsFunc(choices, func(choice string) bool { return strings.Contains(sentence, choice) })
		})
		if len(left) == 0 {
			return false
		}
	}
	return strings.TrimSpace(phrase) != ""
}

// match is what a query has in common with a tool.
type match struct {
	tool     *catalog.Tool
	keywords int
	// shared holds the terms in common. The first inName of them are in the tool's name.
	shared []string
	inName int
	score  float64
	// telling is whether the terms are enough to offer the tool unasked.
	telling bool
}

func (m *match) share(q query, text string) {
	for term := range terms(text) {
		if q.terms[term] && !slices.Contains(m.shared, term) {
			m.shared = append(m.shared, term)
		}
	}
}

// humpsApart spares the built-in names, which are in lower case, the pattern.
func humpsApart(name string) string {
	if name == strings.ToLower(name) {
		return name
	}
	return camelHump().ReplaceAllString(name, "$1 $2")
}

// rank returns the tools that have anything in common with the query, best first. The fewer tools a term fits, the more it weighs.
func (q query) rank(tools catalog.Catalog) []match {
	var matches []match
	fits := map[string]int{}
	for _, tool := range tools {
		m := match{tool: tool}
		m.share(q, humpsApart(tool.Name))
		m.inName = len(m.shared)
		m.share(q, head(tool.Description, maxDescriptionBytes))
		for phrase := range strings.SplitSeq(tool.Keywords, ",") {
			if q.says(phrase) {
				m.keywords++
			}
		}
		for _, term := range m.shared {
			fits[term]++
		}
		if (m.keywords > 0 || m.shared != nil) && !slices.Contains(q.named, tool) {
			matches = append(matches, m)
		}
	}
	for i := range matches {
		matches[i].weigh(fits, len(tools))
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	return matches
}

func (m *match) weigh(fits map[string]int, tools int) {
	rarity := func(fitting int) float64 { return math.Log(1 + float64(tools)/float64(fitting)) }
	m.score = keywordWeight * math.Sqrt(float64(m.keywords)) * rarity(1)
	particular := 0
	for i, term := range m.shared {
		weight := rarity(fits[term])
		if i < m.inName {
			weight *= nameWeight
		}
		m.score += weight
		if everyday[term] {
			continue
		}
		particular++
		// A tool with keywords has said when it is needed, so a word of its name is too little.
		if i < m.inName && m.tool.Keywords == "" && (len(m.shared) > 1 || fits[term] <= rareTerm) {
			m.telling = true
		}
	}
	m.telling = m.telling || particular >= 3
}
