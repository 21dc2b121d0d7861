package preselect_test

import (
	"strings"
	"testing"

	"outrigger/wasm/preselect"
)

// measurePage returns precision and recall on a file of labelled messages, and logs them for scripts/bench/preselect.ts.
func measurePage(t testing.TB, part string) (precision, recall share, wrong []string) {
	var leaked share
	byLanguage := map[string]*share{"en": {}, "zh": {}}
	for _, row := range readRows(t, "page-"+part) {
		about, chosen := row[1] == "page", preselect.AboutPage(row[3], preselect.Situation{Title: row[2]})
		if chosen {
			precision.add(about)
		}
		if about {
			recall.add(chosen)
			byLanguage[row[0]].add(chosen)
		} else {
			leaked.add(chosen)
		}
		if about != chosen {
			wrong = append(wrong, row[1]+": "+row[3])
		}
	}
	t.Logf("figure\t%s: precision\t%.1f%%\t%v; the page went with %v unrelated messages", part, precision.percent(), precision, leaked)
	t.Logf("figure\t%s: recall\t%.1f%%\t%v; English %v, Chinese %v", part, recall.percent(), recall, byLanguage["en"], byLanguage["zh"])
	return precision, recall, wrong
}

func TestMessagesAboutThePageAreToldFromOthers(t *testing.T) {
	if precision, recall, wrong := measurePage(t, "tuning"); precision.percent() < 98 || recall.percent() < 95 {
		t.Errorf("precision is %v and recall %v; these are wrong:\n%s", precision, recall, strings.Join(wrong, "\n"))
	}
}

// It is a benchmark so that it never fails a build, which would be a reason to tune on it.
func BenchmarkAboutPage(b *testing.B) {
	for _, part := range []string{"tuning", "held-out"} {
		b.Run(part, func(b *testing.B) { measurePage(b, part) })
	}
}

func TestTheSituationDecidesWhatAMessageIsAbout(t *testing.T) {
	other := preselect.Situation{OtherSubject: true}
	for _, c := range []struct {
		message string
		in      preselect.Situation
		want    bool
	}{
		{"Make it shorter", other, false},
		{"Add a verse about snow", other, false},
		{"Summarise this", other, false},
		{"把它改成五言绝句", other, false},
		{"Put it in the comment box", other, true},
		{"Now close issue 12", other, true},
		{"Compare it with this page", other, true},
		{"Close issue 3 on GitHub", preselect.Situation{Site: "github.com"}, true},
		{"Close issue 3 on GitHub", preselect.Situation{Site: "bank.example"}, false},
		{"Pay the rent on mybank.com", preselect.Situation{Site: "mybank.com"}, true},
		{"Pay the rent on mybank.com", preselect.Situation{Site: "news.com"}, false},
		{"Go to localhost:3000 and order a paddle", preselect.Situation{Site: "localhost:8080"}, false},
		{"Open laden.de and order a paddle", preselect.Situation{Site: "shop.example"}, false},
		{"Who ruled Peru?", preselect.Situation{Title: "History of Peru"}, true},
		{"Who ruled Peru?", preselect.Situation{Title: "Your payslips"}, false},
		{"", preselect.Situation{}, false},
	} {
		if got := preselect.AboutPage(c.message, c.in); got != c.want {
			t.Errorf("%q in %+v: about the page is %v", c.message, c.in, got)
		}
	}
}
