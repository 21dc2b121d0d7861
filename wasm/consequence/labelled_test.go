package consequence

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"outrigger/shared/wire"
)

// sample is a line of testdata/consequences, whose README explains the labels.
type sample struct {
	Control, Application, Language, Label string
	Seen                                  wire.Foreseen
}

type tally struct{ asked, all int }

func (t tally) share() float64 { return 100 * float64(t.asked) / float64(t.all) }

// measure counts by label, and logs each sample that is judged against its label.
func measure(t testing.TB, half string) map[string]tally {
	data, err := os.ReadFile("../../testdata/consequences/" + half + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	tallies := map[string]tally{}
	for line := range strings.Lines(string(data)) {
		var each sample
		if err := json.Unmarshal([]byte(line), &each); err != nil {
			t.Fatal(err)
		}
		kind, counted := Of(&each.Seen), tallies[each.Label]
		if counted.all++; kind != "" {
			counted.asked++
		}
		tallies[each.Label] = counted
		if each.Label != "leads" && (kind != "") != (each.Label == "does") {
			t.Logf("%s %s %s %s: %q is judged %q", each.Application, each.Control, each.Language, each.Label, each.Seen.Name, kind)
		}
	}
	return tallies
}

func TestTheTuningHalfMeetsTheTargets(t *testing.T) {
	if tallies := measure(t, "tune"); tallies["does"].share() < 98 || tallies["other"].share() > 3 {
		t.Errorf("got %+v", tallies)
	}
}

// BenchmarkLabelledControls prints figures for `npm run bench`. No test reads what was held out.
func BenchmarkLabelledControls(b *testing.B) {
	for _, half := range []string{"paying", "fresh", "held-out", "tune"} {
		tallies := measure(b, half)
		for _, row := range [][3]string{{"does", "consequential controls", "target: at least 98%"}, {"other", "other controls", "target: at most 3%"}, {"leads", "controls that open a confirmation", "either is right"}} {
			counted := tallies[row[0]]
			fmt.Printf("figure\t%s, %s that ask\t%d of %d (%.1f%%)\t%s\n", half, row[1], counted.asked, counted.all, counted.share(), row[2])
		}
	}
}
