// Package filter finds forbidden words and patterns in text that arrives in pieces.
package filter

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The limits of the rules.
const (
	MaxWords        = 100_000
	MaxPatterns     = 200
	MaxRuleBytes    = 500
	maxInstructions = 5000
)

// Rule is a word or phrase, or a regular expression.
type Rule struct {
	ID        int64
	IsPattern bool
	Text      string
}

// Filter is a set of rules, compiled. It may be shared.
type Filter struct {
	// edges is a trie of the words, whose root is node 0. ends has the word that ends at a node.
	edges    map[edge]int
	ends     map[int]string
	patterns []pattern
}

type edge struct {
	from int
	by   rune
}

type pattern struct {
	text    string
	program *syntax.Prog
}

// Compile fails on the first rule that cannot be used.
func Compile(rules []Rule) (*Filter, error) {
	f := &Filter{edges: map[edge]int{}, ends: map[int]string{}}
	for _, rule := range rules {
		var err error
		switch {
		case len(rule.Text) > MaxRuleBytes:
			err = fmt.Errorf("it is longer than %d bytes", MaxRuleBytes)
		case !utf8.ValidString(rule.Text) || strings.ContainsRune(rule.Text, 0):
			err = errors.New("it is not UTF-8; save the file as UTF-8")
		case rule.IsPattern:
			err = f.addPattern(rule.Text)
		default:
			err = f.addWord(rule.Text)
		}
		if err != nil {
			return nil, fmt.Errorf("%.60q cannot be a rule: %w", rule.Text, err)
		}
	}
	if len(f.ends) > MaxWords || len(f.patterns) > MaxPatterns {
		return nil, fmt.Errorf("the filter holds at most %d words and %d patterns; remove some first", MaxWords, MaxPatterns)
	}
	return f, nil
}

func (f *Filter) addWord(word string) error {
	var folded []rune
	for _, r := range word {
		folded = appendFolded(folded, r)
	}
	node := 0
	for _, r := range strings.Join(strings.Fields(string(folded)), " ") {
		step := edge{node, r}
		if f.edges[step] == 0 {
			f.edges[step] = len(f.edges) + 1
		}
		node = f.edges[step]
	}
	if node == 0 {
		return errors.New("it is empty")
	}
	f.ends[node] = word
	return nil
}

func (f *Filter) addPattern(text string) error {
	parsed, err := syntax.Parse(text, syntax.Perl|syntax.FoldCase)
	if err != nil {
		return fmt.Errorf("%w; patterns are RE2, which has no lookaround or backreference", err)
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return err
	}
	if len(program.Inst) > maxInstructions {
		return errors.New("it repeats too much; use smaller counts")
	}
	added := pattern{text, program}
	if (&Filter{patterns: []pattern{added}}).Scanner().End() != "" {
		return errors.New("it matches empty text, so it would block every answer")
	}
	f.patterns = append(f.patterns, added)
	return nil
}

func isInvisible(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) }

// appendFolded adds a character as words are compared: without case or width, and with any space as " ".
func appendFolded(to []rune, r rune) []rune {
	switch {
	case unicode.IsSpace(r):
		return append(to, ' ')
	case r < utf8.RuneSelf:
		return append(to, unicode.ToLower(r))
	case isInvisible(r):
		return to
	}
	for _, part := range norm.NFKD.String(string(r)) {
		to = append(to, unicode.ToLower(part))
	}
	return to
}

// joins reports whether two neighbours are parts of one word. In scripts without spaces, nothing is.
func joins(a, b rune) bool { return isSpelling(a) && isSpelling(b) }

func isSpelling(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Mn)
}

// narrow turns a full-width letter or digit into its ASCII form, for patterns.
func narrow(r rune) rune {
	if r >= '０' && r <= 'ｚ' && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return r - '０' + '0'
	}
	return r
}
