package cite

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/wire"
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

func TestAQuoteMayCrossMarkupOrEndACell(t *testing.T) {
	const prose = "Leave is **fifteen days** a year, see [the policy](https://a.test/p_(1) \"Title\") or `hr-desk` for *more* help. " +
		"It is **un**safe, costs ~~10~~ 20, or 2*3*4 in snake_case_names, by rule 7[1](#note). 年假**十五天**整。 Pay 1,200 now."
	const sheet = "[Sheet 1 of 1: Rooms]\nRoom,Rent,Deposit\nRoom 12,300,\"1,200\"\nHall,2.5,\"the \"\"big\"\" one\""
	for _, each := range []struct{ title, text, quote, want string }{
		{"a.md", prose, "is fifteen days a year", "is **fifteen days** a year"},
		{"a.md", prose, "is **fifteen days** a year, see the policy", "is **fifteen days** a year, see [the policy"},
		{"a.md", prose, "policy or hr-desk for more help", "policy](https://a.test/p_(1) \"Title\") or `hr-desk` for *more* help"},
		{"a.md", prose, "年假十五天整", "年假**十五天**整"},
		{"a.md", prose, "It is unsafe", "It is **un**safe"},
		{"a.md", prose, "is safe", ""},
		{"a.md", prose, "costs 10", ""},
		{"a.md", prose, "or 234", ""},
		{"a.md", prose, "snakecasenames", ""},
		{"a.md", prose, "rule 71", ""},
		{"a.md", prose, "is fifteen a year", ""},
		{"a.md", prose, "Pay 1", ""},
		{"a.pdf", "| Salary |  | 2,400.00 |", "Salary 2,400.00", "Salary |  | 2,400.00"},
		{"a.pdf", "| 17 | 250 |", "17 250", ""},
		{"a.pdf", "Fee: $250¹ a year", "Fee: $250", "Fee: $250"},
		{"Rooms", sheet, "Room 12", "Room 12"},
		{"Rooms", sheet, "300", "300"},
		{"Rooms", sheet, `the "big" one`, `the ""big"" one`},
		{"Rooms", sheet, "200", ""},
		{"Rooms", sheet, "Hall,2", ""},
		{"Rooms", sheet, "Room 12300", ""},
		{"rooms.XLSX", "Room,Rent\nRoom 12,300", "Room 12", "Room 12"},
		{"doses.csv", "Drug;Dose\nAspirin;2,5 mg", "5 mg", ""},
	} {
		source, citations := events.Source{Title: each.title, Text: each.text}, []wire.Citation{{Source: 1, Quote: each.quote}}
		Check(citations, []events.Source{source})
		if match := Open(source, each.quote).Match; match != each.want || citations[0].Verified != (each.want != "") {
			t.Errorf("%q found %q, want %q", each.quote, match, each.want)
		}
	}
}
