package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// lines stands in for the sandbox. Each line of a script is a call, and it goes on after one that fails.
type lines struct {
	*worker
	left []string
}

func (s *lines) TurnScript(_ context.Context, turn wire.ScriptTurn) (wire.ScriptYield, error) {
	if s.dies() {
		return wire.ScriptYield{}, errDead
	}
	if turn.Start != nil {
		s.left = strings.Split(turn.Start.Code+s.world.renamed, "\n")
	}
	if len(s.left) == 0 {
		return wire.ScriptYield{Returned: "the end"}, nil
	}
	tool, args, _ := strings.Cut(s.left[0], " ")
	s.left = s.left[1:]
	return wire.ScriptYield{Tool: tool, Args: args}, nil
}

func (*lines) EndScript(string) {}

func runScript(code ...string) string {
	return fmt.Sprintf(`run_script {"code":%q}`, strings.Join(code, "\n"))
}

func (w *world) clicked() (names []string) {
	for _, call := range w.ran {
		if call.Tool == "interact_element" {
			names = append(names, gjson.GetBytes(call.Args, "text").Str)
		}
	}
	return names
}

func TestAScriptMakesNoChangeTwiceWhereverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.script(calls(runScript(click("A"), "page_content {}", click("B"), click("C"))))
		w.liveAndDie(rapid.SliceOfN(rapid.Int64Range(0, 25), 1, 4).Draw(t, "lives"))
		state, clicked := w.expect(events.Done), w.clicked()
		for _, call := range state.Calls {
			name := gjson.Get(call.Args, "text").Str
			if name != "" && call.Outcome() != events.Unknown && !slices.Contains(clicked, name) {
				t.Fatalf("%s is %s, and was never clicked", name, call.Outcome())
			}
		}
		if !slices.IsSorted(clicked) || len(slices.Compact(slices.Clone(clicked))) != len(clicked) {
			t.Fatalf("clicked %v", clicked)
		}
		w.told("the end", "Calls: 4, of which changes: 3")
	})
}

func TestAScriptThatTakesAnotherPathAfterARestartIsEnded(t *testing.T) {
	w := newWorld(t)
	w.script(calls(runScript(click("A"), `page_content {"tabId":2}`)))
	w.send("Do it")
	w.expect(events.Waiting)
	w.renamed = " "
	w.restart("first")
	w.answer(events.AllowOnce)
	w.expect(events.Done)
	w.told("took another path", "Changes made so far: Click “A”")
}

func TestAMessageFromTheUserEndsAScriptBeforeItsNextCall(t *testing.T) {
	w := newWorld(t)
	w.script(calls(runScript(click("A"), `page_content {"tabId":2}`, click("B"))))
	w.send("Do it")
	w.expect(events.Waiting)
	w.send("Leave B alone")
	w.answer(events.AllowOnce)
	w.expect(events.Done)
	w.told("the user has written", "Leave B alone")
	if clicked := w.clicked(); !slices.Equal(clicked, []string{"A"}) {
		t.Fatalf("clicked %v", clicked)
	}
}

func TestAScriptEndsAtItsLimitOfCalls(t *testing.T) {
	w := newWorld(t)
	w.script(calls(runScript(slices.Repeat([]string{"page_content {}"}, 10_001)...)))
	w.send("Do it")
	w.expect(events.Done)
	w.told("limit of 10000 calls")
	if times := w.timesRan("page_content"); times != 10_000 {
		t.Fatalf("it made %d calls", times)
	}
}

func TestAToolThatAResultAdvisesIsOfferedUnlessOnlyThePageNamesIt(t *testing.T) {
	const advice = "The page is blocked until you call handle_dialog."
	for _, call := range []string{click("A"), runScript(click("A"))} {
		for _, reply := range []wire.BrowserResult{{Text: advice, URL: shopURL}, {Data: advice, URL: shopURL}} {
			w := newWorld(t)
			w.script(calls(call))
			w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) { return reply, nil }
			w.send("Do it")
			w.expect(events.Done)
			if offers(w.requests[0], "handle_dialog") || offers(w.requests[1], "handle_dialog") != (reply.Text != "") {
				t.Errorf("%s answered with %+v offered the wrong tools", call, reply)
			}
		}
	}
}
