package filter

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	. "outrigger/shared/testkit"
)

// scan returns the rule that matched, and how many characters had been called clear before it did.
func scan(f *Filter, pieces ...string) (rule string, released int) {
	s := f.Scanner()
	for _, piece := range pieces {
		if rule := s.Write(piece); rule != "" {
			return rule, released
		}
		released = s.Clear()
	}
	return s.End(), released
}

func TestWordsAndPatternsMatchAsPeopleWriteThem(t *testing.T) {
	f := Must(Compile([]Rule{{Text: "Project  Heron"}, {Text: "绝密"}, {Text: "ass"}, {Text: "café"}, {IsPattern: true, Text: `编号：PX-\d{4}\b`}}))
	for text, want := range map[string]string{
		"on PROJECT\n heron.":  "Project  Heron",
		"ｐｒｏｊｅｃｔ　Ｈｅｒｏｎ":        "Project  Heron",
		"这是project heron的计划":   "Project  Heron",
		"此文件属绝\u200b密级":        "绝密",
		"cafe\u0301":           "café",
		"编号：px-１２３４":           `编号：PX-\d{4}\b`,
		"a class of assets":    "",
		"project herons, 绝对保密": "",
		"编号：PX-12345":          "",
	} {
		if got, _ := scan(f, strings.Split(text, "")...); got != want {
			t.Errorf("%q matched %q, want %q", text, got, want)
		}
	}
	if _, released := scan(f, "Hello there, pro"); released != len("Hello there, ") {
		t.Errorf("%d characters are clear, and only the start of a match should be held", released)
	}
}

func TestAPatternAgreesWithRegexpHoweverTheTextIsCut(t *testing.T) {
	patterns := []string{`ab+c`, `a.*密`, `\bab\b`, `(a|bc){2,3} `, `(?m)^c[^a]$`, `密\s*b$`, `(a*)*cc`, `(?s)b.c`}
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.SampledFrom(patterns).Draw(t, "pattern")
		pieces := rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("abcB密 \n")), 0, 4, -1), 0, 12).Draw(t, "pieces")
		text := strings.Join(pieces, "")
		match := regexp.MustCompile("(?i)" + source).FindStringIndex(text)
		rule, released := scan(Must(Compile([]Rule{{IsPattern: true, Text: source}})), pieces...)
		if (rule != "") != (match != nil) {
			t.Fatalf("matched %q, and regexp says %v", rule, match)
		}
		if match != nil && released > utf8.RuneCountInString(text[:match[0]]) {
			t.Fatalf("released %d characters, past the start of the match at %v", released, match)
		}
	})
}

func TestARuleThatCannotWorkIsRefused(t *testing.T) {
	for want, rule := range map[string]Rule{
		"every answer": {IsPattern: true, Text: `x*`},
		"lookaround":   {IsPattern: true, Text: `a(?=b)`},
		"empty":        {Text: " \u200b"},
		"UTF-8":        {Text: "\xbe\xf8\xc3\xdc"},
		"longer":       {Text: strings.Repeat("x", MaxRuleBytes+1)},
	} {
		if _, err := Compile([]Rule{rule}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", rule.Text, err, want)
		}
	}
}

func TestTooManyRulesAreRefused(t *testing.T) {
	words := make([]Rule, MaxWords+1)
	for i := range words {
		words[i].Text = strconv.Itoa(i)
	}
	for _, rules := range [][]Rule{words, slices.Repeat([]Rule{{IsPattern: true, Text: "a"}}, MaxPatterns+1)} {
		if _, err := Compile(rules); err == nil || !strings.Contains(err.Error(), "at most") {
			t.Errorf("%d rules gave %v", len(rules), err)
		}
	}
}
