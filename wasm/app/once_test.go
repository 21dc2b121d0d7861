package app

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/once"
	"outrigger/wasm/session"
	"outrigger/wasm/workflow"
)

// billing stops before it pays if the button is "Missing".
const billing = `{"name": %q, "key": %q, "parameters": {"invoice": {}, "button": {"default": "Pay"}}, "steps": [
	{"id": "read", "tool": "page_content", "args": {"selector": "{{invoice}}"}},
	{"id": "pay", "tool": "interact_element", "args": {"text": "{{button}}", "selector": "{{invoice}}"}}]}`

var billingFile = wire.WorkflowRef{File: "billing.json"}

func billingWorld(t failer) *world {
	w := newWorld(t, withoutModel)
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Data: gjson.GetBytes(call.Args, "selector").Str, URL: shopURL}, nil
	}
	return w
}

func (w *world) billing(name, key string) *workflow.Workflow {
	flow, err := workflow.Parse(fmt.Sprintf(billing, name, key), catalog.Builtin)
	w.must(err)
	return flow
}

func (w *world) paid() map[string]int {
	times := map[string]int{}
	for _, call := range w.ran {
		if call.Tool == catalog.InteractElement {
			times[once.Fold(gjson.GetBytes(call.Args, "selector").Str)]++
		}
	}
	return times
}

func (w *world) resultsIn(id string) (results wire.BatchResults) {
	w.must(w.With(id, func(s *session.Chat) error {
		s.Await(context.Background(), func() bool { return !s.Running() })
		results, _ = workflow.Results(s.State(), wire.BatchQuery{Count: 100}) // the worker may have died before the run began
		return nil
	}))
	return results
}

func TestNoKeyIsSubmittedTwiceAcrossRunsHoweverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := billingWorld(t)
		key := rapid.SampledFrom([]string{"invoice", "No. {{step.read.content}}"}).Draw(t, "key")
		row := rapid.Custom(func(t *rapid.T) map[string]string {
			return map[string]string{
				"invoice": rapid.SampledFrom([]string{"a-1", "A-1", "A-1 ", "b-2", "c-3"}).Draw(t, "invoice"),
				"button":  rapid.SampledFrom([]string{"Pay", "Pay", "Missing"}).Draw(t, "button"),
			}
		})
		sheets := rapid.SliceOfN(rapid.SliceOfN(row, 2, 3), 1, 3).Draw(t, "sheets")
		startAll := func() {
			for i, rows := range sheets {
				// The panel sends again until it has an answer. Each run knows the workflow by another name.
				_ = w.StartWorkflow(w.billing(fmt.Sprint("name ", i), key), wire.RunWorkflow{Chat: fmt.Sprint("chat", i), ID: "run", Tab: 1, Workflow: billingFile, Passes: rows})
			}
		}
		for _, effects := range append(rapid.SliceOfN(rapid.Int64Range(0, 30), 0, 4).Draw(t, "lives"), 1<<40) {
			w.restartFor("first", effects)
			startAll()
			for i := range sheets {
				w.resultsIn(fmt.Sprint("chat", i))
			}
		}
		kept, err := w.Keys.List(billingFile)
		w.must(err)
		held := map[string]bool{}
		for _, done := range kept {
			held[strings.TrimPrefix(once.Fold(done.Key), "no. ")] = true
		}
		paid, accounted := w.paid(), map[string]bool{}
		for i := range sheets {
			for _, row := range w.resultsIn(fmt.Sprint("chat", i)).Rows {
				invoice := once.Fold(row.Values[0])
				accounted[invoice] = accounted[invoice] || row.Outcome == events.Succeeded || row.Outcome == events.Unknown
				if row.Outcome == "" || row.Outcome == events.Succeeded && paid[invoice] != 1 {
					t.Fatalf("%s is %q, and was paid %d times", invoice, row.Outcome, paid[invoice])
				}
			}
		}
		for invoice, mayBePaid := range accounted {
			if paid[invoice] > 1 || held[invoice] != mayBePaid || paid[invoice] == 1 && !held[invoice] {
				t.Fatalf("%s was paid %d times; its key is held: %t; a row may have paid it: %t", invoice, paid[invoice], held[invoice], mayBePaid)
			}
		}
	})
}

func TestAPickedKeyOutlastsItsChatUntilTheUserSaysOtherwise(t *testing.T) {
	w := billingWorld(t)
	picked, runs := "invoice", 0
	expect := func(asked wire.RunWorkflow, want string, invoices ...string) {
		t.Helper()
		runs++
		asked.Chat, asked.ID, asked.Tab, asked.Workflow = fmt.Sprint("chat", runs), "run", 1, billingFile
		for _, invoice := range invoices {
			invoice, button, _ := strings.Cut(invoice, " ")
			asked.Passes = append(asked.Passes, map[string]string{"invoice": invoice, "button": button})
		}
		w.must(w.StartWorkflow(w.billing("bills", ""), asked))
		var got []string
		for _, row := range w.resultsIn(asked.Chat).Rows {
			got = append(got, string(row.Outcome))
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("run %d gave %q", runs, got)
		}
		w.must(w.Shelve(wire.Shelve{Chat: asked.Chat, Shelf: events.Deleted}))
	}
	expect(wire.RunWorkflow{Key: &picked}, "ok skipped failed failed", "a", "A", "", "b Missing")
	expect(wire.RunWorkflow{}, "skipped ok", "a", "b")
	expect(wire.RunWorkflow{Again: true}, "ok skipped failed", "a", "a", "b Missing")
	expect(wire.RunWorkflow{}, "skipped", "b")
	w.must(w.Keys.Forget(wire.ForgetKeys{Workflow: billingFile, Key: "B"}))
	expect(wire.RunWorkflow{}, "skipped ok", "a", "b")
	schedule := wire.Schedule{Task: wire.ScheduledTask{Workflow: &billingFile, Values: map[string]string{"invoice": "a"}}}
	flow := w.billing("bills", "")
	flow.Steps = append([]workflow.Step{{ID: "open", Tool: catalog.ManageTab, Args: map[string]any{"action": "open", "url": shopURL}}}, flow.Steps...)
	w.must(w.StartUnattended("next-week", schedule, flow))
	if got := w.resultsIn("next-week"); got.AlreadyDone != 1 || fmt.Sprint(w.paid()) != "map[a:2 b:2]" {
		t.Fatalf("the schedule gave %+v, and these were paid: %v", got, w.paid())
	}
}

func TestARetryTakesOnlyRowsThatSurelyChangedNothing(t *testing.T) {
	w := billingWorld(t)
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if call.Tool == catalog.InteractElement && gjson.GetBytes(call.Args, "selector").Str == "lost" {
			return wire.BrowserResult{}, errDead
		}
		return wire.BrowserResult{URL: shopURL}, nil
	}
	rows := []map[string]string{{"invoice": "a"}, {"invoice": "b", "button": "Missing"}, {"invoice": "lost"}}
	w.must(w.StartWorkflow(w.billing("bills", ""), wire.RunWorkflow{Chat: chatID, ID: "run", Tab: 1, Passes: rows}))
	if got := w.resultsIn(chatID); got.Retryable != 1 || got.Unknown != 1 {
		t.Fatalf("at first: %+v", got)
	}
	mended := func(wire.WorkflowRef) (*workflow.Workflow, error) {
		return workflow.Parse(strings.Replace(fmt.Sprintf(billing, "bills", ""), "{{button}}", "Pay", 1), catalog.Builtin)
	}
	w.must(w.RetryRows(wire.RetryRows{Chat: chatID, ID: "retry", Tab: 1}, mended))
	got := w.resultsIn(chatID)
	if w.RetryRows(wire.RetryRows{Chat: chatID, ID: "once more", Tab: 1}, mended) == nil || got.Succeeded != 2 || got.Unknown != 1 || fmt.Sprint(w.paid()) != "map[a:1 b:1 lost:1]" {
		t.Fatalf("after the retry: %+v, and these were paid: %v", got, w.paid())
	}
}
