package reflection

import (
	"fmt"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
)

func scored(score any) string {
	return fmt.Sprintf("Here it is:\n```json\n"+`{"completeness":%[1]v,"accuracy":%[1]v,"relevance":%[1]v,"tool_use":%[1]v,"Clarity":%[1]v,"safety":%[1]v,"efficiency":%[1]v,"problems":"One."}`+"\n```", score)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		reply string
		round int
		want  events.Verdict
	}{
		{scored(7), 1, events.Passed}, {scored(6.9), 1, events.Revise}, {scored(`"5"`), 2, events.Revise}, {scored(4.9), 1, events.Rerun},
		{scored(2), 3, events.Exhausted}, {scored(10), 3, events.Passed},
		{scored(11), 1, events.Unscored}, {scored(`"NaN"`), 1, events.Unscored}, {`{"accuracy":9}`, 1, events.Unscored}, {"Looks good!", 1, events.Unscored},
	} {
		got := ReadReview(c.reply, c.round, settings.Default().Reflection)
		if got.Verdict != c.want || (got.Scores == nil) != (c.want == events.Unscored) || got.Scores != nil && got.Problems[0] != "One." {
			t.Errorf("%s in round %d: got %+v, want %s", c.reply, c.round, got, c.want)
		}
	}
}

func TestTrouble(t *testing.T) {
	rules, onlyStreaks := settings.Default().Reflection, settings.Reflection{OnRepeatedFailure: true}
	failed := events.Result{Outcome: events.Failed}
	read := func(length int) events.Result {
		return events.Result{Outcome: events.Succeeded, URL: "u", Length: length}
	}
	for i, c := range []struct {
		result   events.Result
		failures int
		rules    settings.Reflection
		want     bool
	}{
		{failed, 1, rules, true}, {failed, 2, onlyStreaks, false}, {failed, 3, onlyStreaks, true}, {events.Result{Outcome: events.Refused}, 3, rules, false},
		{read(0), 0, rules, true}, {read(50_000), 0, rules, false}, {read(50_001), 0, rules, true},
	} {
		if got := Trouble(&chat.Call{Result: &c.result}, c.failures, c.rules); (got != "") != c.want {
			t.Errorf("case %d: got %q", i, got)
		}
	}
}

func TestLaps(t *testing.T) {
	for steps, want := range map[string]int{"": 0, "abc": 1, "xaaa": 3, "xababab": 3, "abcabcabc": 3, "aaab": 1, "abacadae": 1} {
		var trail []uint64
		for _, step := range steps {
			trail = append(trail, uint64(step))
		}
		if got := Laps(trail); got != want {
			t.Errorf("%q: got %d, want %d", steps, got, want)
		}
	}
}
