package app

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
	"outrigger/wasm/workflow"
)

func (w *world) saveFlow(text string) {
	_, err := workflow.Library{Folders: w.Skills, Tools: w.Catalog}.Save(context.Background(), wire.WorkflowText{Text: text})
	w.must(err)
}

const runOrder = `agent_skill {"action":"run","name":"Order","params":{"who":"ada"}}`

func TestAModelsWorkflowActsOnceAndReportsTrulyHoweverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.saveFlow(order)
		w.script(calls(runOrder))
		message := w.message("Order for Ada")
		for _, effects := range append(rapid.SliceOfN(rapid.Int64Range(0, 14), 0, 4).Draw(t, "lives"), 1<<40) {
			w.restartFor("first", effects)
			_ = w.Send(message) // the panel sends again until it has an answer
			w.settle()
		}
		state, bought := w.expect(events.Done), w.timesRan(catalog.InteractElement)
		call := state.Main().Rounds[1].Calls[0]
		if outcome := call.Outcome(); bought > 1 || outcome != events.Unknown && (outcome != events.Succeeded || bought != 1) || state.Main().Steps != 2 {
			t.Fatalf("it bought %d times in %d requests, and said %s: %s", bought, state.Main().Steps, outcome, call.Text)
		}
		if !strings.Contains(state.Main().System, "- order (who)") {
			t.Fatalf("the model was told %s", state.Main().System)
		}
	})
}

func TestAModelsWorkflowAsksAsTheModelWould(t *testing.T) {
	w := newWorld(t)
	w.saveFlow(`{"format": 1, "name": "order", "sites": ["shop.example", "bank.example"], "parameters": {"who": {}}, "steps": [
		{"id": "read", "tool": "page_content"}, {"id": "send", "tool": "manage_tab", "args": {"action": "open", "url": "` + bankURL + `?for={{who}}"}}]}`)
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Data: "Teapot", URL: shopURL}, nil
	}
	w.script(calls(runOrder))
	w.send("Order for Ada")
	want := []events.Need{{Kind: events.NeedScope, Scope: "bank.example"}, {Kind: events.NeedFlow, From: "shop.example", Scope: "bank.example"}}
	if asked := w.answer(events.Deny); !slices.Equal(asked.Needs, want) {
		t.Errorf("it asked for %+v", asked.Needs)
	}
	if w.expect(events.Done); w.timesRan(catalog.ManageTab) != 0 {
		t.Error("the step ran")
	}
	w.told("Workflow: not allowed.", "Stopped at step 2 of 2")
	if got := w.itemsShown(events.Done).Get("#(subtask).subtask.chinese").Str; got != "工作流：未获允许。" {
		t.Errorf("in Chinese, the report is %q", got)
	}
}

func TestEachOfAModelsWorkflowsAsksTheUserForItsOwnSecret(t *testing.T) {
	w := newWorld(t)
	for _, name := range []string{"one", "two"} {
		w.saveFlow(`{"name": "` + name + `", "parameters": {"pin": {"secret": true}}, "steps": [{"id": "type", "tool": "keyboard_input", "args": {"text": "{{pin}}"}}]}`)
	}
	w.script(calls(`agent_skill {"action":"run","name":"one","params":{"pin":"guess"}}`), calls(`agent_skill {"action":"run","name":"one"}`), calls(`agent_skill {"action":"run","name":"two"}`))
	w.send("Sign in")
	w.answerWith(events.AllowOnce, "hunter-one")
	w.answerWith(events.AllowOnce, "hunter-two")
	journal := string(plainjson.Of(w.expect(events.Done).Events))
	if len(w.ran) != 2 || gjson.GetBytes(w.ran[1].Args, "text").Str != "hunter-two" || strings.Contains(journal, "hunter") {
		t.Errorf("it ran %+v, and the journal holds %s", w.ran, journal)
	}
	w.told("is a secret")
}

func TestAModelCannotSendAKeyAgain(t *testing.T) {
	w := newWorld(t)
	w.saveFlow(fmt.Sprintf(billing, "billing", "{{invoice}}"))
	pay := func(invoice string) llm.Reply {
		return calls(`agent_skill {"action":"run","name":"billing","params":{"invoice":"` + invoice + `"}}`)
	}
	w.script(pay("A-1"), pay("A-2"), pay("A-1"))
	w.send("Pay these")
	if w.expect(events.Done); w.timesRan(catalog.InteractElement) != 2 {
		t.Errorf("it paid %v", w.paid())
	}
	w.told("Workflow: sent before, so not sent again.")
}
