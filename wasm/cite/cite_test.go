package cite

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
)

func TestAQuoteMayDifferOnlyInSpacingWidthAndQuoteMarks(t *testing.T) {
	const text = "The dose is 2.5 mg, and it’s “unsafe”\n  above that. 年假为１５天，\n须提前申请。A notable a|b."
	for quote, want := range map[string]string{
		`it's "unsafe" above that`: "it’s “unsafe”\n  above that",
		"年假为 15 天,须提前":             "年假为１５天，\n须提前",
		"is 2.5 mg":                "is 2.5 mg",
		`a\|b`:                     "a|b",
		"the dose":                 "",
		"5 mg":                     "",
		"dose is 2":                "",
		"safe":                     "",
		"not able":                 "",
		"The dose … mg":            "",
		"2.5 mg and":               "",
		" ":                        "",
	} {
		if start, end, found := Find(text, quote); text[start:end] != want || found != (want != "") {
			t.Errorf("%q found %q, want %q", quote, text[start:end], want)
		}
	}
}

func TestAnyRunOfWordsIsFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[a-cＡ1年假“'.é]{1,4}`), 1, 12).Draw(t, "words")
		from := rapid.IntRange(0, len(words)-1).Draw(t, "from")
		source := events.Source{Text: strings.Join(words, " \n")}
		quote := strings.Join(words[from:rapid.IntRange(from+1, len(words)).Draw(t, "to")], " ")
		if opened := Open(source, quote); opened.Before+opened.Match+opened.After != source.Text || fold(opened.Match).text != fold(quote).text {
			t.Fatalf("%q opened %+v", quote, opened)
		}
	})
}

func TestTheOriginalOpensAtThePassage(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.test/p":    "https://a.test/p#:~:text=well%2Dknown%2C%20A%26B,end",
		"https://a.test/p#h":  "https://a.test/p#h:~:text=well%2Dknown%2C%20A%26B,end",
		"javascript:alert(1)": "",
	} {
		if got := Open(events.Source{URL: address, Text: "It is well-known, A&B\n\nend."}, "well-known, A&B end").Link; got != want {
			t.Errorf("%s opens %s", address, got)
		}
	}
}

func TestASourceKeepsItsNumber(t *testing.T) {
	_, saved := Number(nil, []events.Source{{Text: "a"}, {Text: "b"}})
	numbered, added := Number(saved, []events.Source{{Text: "c"}, {Text: "a"}, {Text: "c"}})
	if numbered[0].Number != 3 || numbered[1].Number != 1 || numbered[2].Number != 3 || len(added) != 1 {
		t.Errorf("numbered %v, added %v", numbered, added)
	}
}
