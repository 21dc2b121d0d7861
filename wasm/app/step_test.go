package app

import (
	"testing"

	"outrigger/shared/events"
	"outrigger/wasm/llm"
)

func TestAnEmptyReplySaysWhetherTheOutputRanOut(t *testing.T) {
	for code, reply := range map[string]llm.Reply{"empty_reply": {}, "output_spent": {Truncated: true}} {
		w := newWorld(t)
		w.script(reply)
		w.send("Choose Norway.")
		if got := problemOf(w.expect(events.Errored)); got != code {
			t.Errorf("the problem is %q, want %q", got, code)
		}
	}
}
