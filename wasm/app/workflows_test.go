package app

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/recording"
	"outrigger/wasm/workflow"
)

func (w *world) runFlow(text string, passes ...map[string]string) error {
	flow, err := workflow.Parse(text, catalog.Builtin)
	w.must(err)
	return w.StartWorkflow(flow, wire.RunWorkflow{Chat: chatID, ID: "run", Tab: 1, Passes: passes})
}

func outcomesOf(pass *chat.Pass) (all string) {
	for _, step := range pass.Ended.Steps {
		all += fmt.Sprintf("%s:%s ", step.ID, step.Outcome)
	}
	return all
}

func TestAIHelpersWorkflowRunsWithoutItsFaults(t *testing.T) {
	const file = `{"name": "copy", "description": "d", "version": "1.0",
	"parameters": {"properties": {"text": {"type": "string", "default": "hello"}, "loud": {"type": "boolean"}, "from": {"type": "string"}}, "required": ["from"]},
	"steps": [
		{"id": "copy", "tool": "agent_write_file", "params": {"path": "b.txt", "content": "{{step.read.content}} {{step.shout.success}}"}},
		{"id": "write", "tool": "agent_file", "args": {"action": "write", "path": "a.txt", "content": "{{text}}", "force": true}},
		{"id": "shout", "tool": "agent_file", "when": "{{loud}}", "args": {"action": "write", "path": "a.txt", "content": "LOUD"}},
		{"id": "read", "tool": "agent_read_file", "dependsOn": ["write"], "args": {"path": "{{from}}"}}]}`
	w := newWorld(t, withoutModel)
	w.must(w.runFlow(file, map[string]string{"from": "none.txt"}, map[string]string{}, map[string]string{"from": "a.txt", "loud": "No"}))
	passes := w.expect(events.Done).Passes
	for i, want := range []string{"write:ok read:failed shout:skipped copy:skipped ", "write:skipped read:skipped shout:skipped copy:skipped ", "write:ok read:ok shout:skipped copy:ok "} {
		if got := outcomesOf(passes[i]); got != want || (passes[i].Ended.Outcome == events.Succeeded) != (i == 2) {
			t.Errorf("pass %d is %s: %s", i, passes[i].Ended.Outcome, got)
		}
	}
	if copied, err := w.Workspaces.Browser.Download(context.Background(), "b.txt"); string(copied) != "hello false" {
		t.Errorf("the copy holds %q (%v)", copied, err)
	}
}

const order = `{"name": "order", "parameters": {"who": {}}, "steps": [
	{"id": "fill", "tool": "fill_form", "args": {"fields": [{"text": "Name", "value": "{{who}}"}]}},
	{"id": "buy", "tool": "interact_element", "args": {"text": "Buy", "selector": "{{who}}"}}]}`

func TestNoPassActsTwiceHoweverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, withoutModel)
		passes := []map[string]string{{"who": "a"}, {"who": "b"}, {"who": "c"}}
		for _, effects := range append(rapid.SliceOfN(rapid.Int64Range(0, 14), 0, 5).Draw(t, "lives"), 1<<40) {
			w.restartFor("first", effects)
			_ = w.runFlow(order, passes...) // the panel sends again until it has an answer
			w.settle()
		}
		for i, pass := range w.expect(events.Done).Passes {
			bought := 0
			for _, call := range w.ran {
				if gjson.GetBytes(call.Args, "selector").Str == passes[i]["who"] {
					bought++
				}
			}
			if outcome := pass.Ended.Outcome; bought > 1 || outcome != events.Unknown && (outcome != events.Succeeded || bought != 1) {
				t.Fatalf("pass %d is %s, and bought %d times", i, outcome, bought)
			}
		}
	})
}

func TestASecretReachesThePageAndNeverTheJournal(t *testing.T) {
	const secret = `hunter"2 &`
	w := newWorld(t, withoutModel)
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		typed := gjson.GetBytes(call.Args, "text").Str
		return wire.BrowserResult{Data: "You typed " + strconv.Quote(typed), URL: shopURL + "?p=hunter%222+%26"}, nil
	}
	const signIn = `{"name": "n", "parameters": {"password": {"secret": true}}, "steps": [{"id": "type", "tool": "keyboard_input", "args": {"text": "{{password}}"}}]}`
	if w.runFlow(signIn, map[string]string{"password": secret}, nil) == nil {
		t.Fatal("a secret was taken as a value")
	}
	w.must(w.runFlow(signIn, nil))
	w.answer(events.Deny)
	w.expect(events.Errored)
	w.must(w.Resume(w.message("")))
	w.answerWith(events.AllowOnce, secret)
	journal := string(plainjson.Of(w.expect(events.Done).Events))
	if gjson.GetBytes(w.ran[0].Args, "text").Str != secret || strings.Contains(journal, "hunter") {
		t.Fatalf("the page got %s, and the journal holds %s", w.ran[0].Args, journal)
	}
}

func TestAChangeThatDoesNotShowIsMendedWithoutActingAgain(t *testing.T) {
	w := newWorld(t)
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Failed: strings.Contains(string(call.Args), "Thank you"), Data: `"Order placed"`, URL: shopURL}, nil
	}
	w.script(llm.Reply{Text: "```json\n{\"text\": \"Order placed\"}\n```"})
	w.must(w.runFlow("name: n\nsteps:\n- {id: buy, tool: interact_element, args: {text: Buy}, expect: {text: Thank you}}", nil))
	if stopped := w.expect(events.Errored).Passes[0].Ended; !strings.Contains(stopped.Problem.Error(), "step 1 of 1, “buy”: it ran, but “Thank you” did not appear") || len(w.requests) > 0 {
		t.Fatalf("%v, after %d requests", stopped.Problem, len(w.requests))
	}
	w.must(w.MendWorkflow(wire.ChatRef{Chat: chatID}))
	state := w.expect(events.Done)
	draft, err := recording.Draft(state, len(state.Events), catalog.Builtin)
	if !strings.Contains(draft.Text, "text: Order placed") || w.timesRan("interact_element") != 1 || len(w.requests) != 1 {
		t.Fatalf("%d clicks, %d requests, %v:\n%s", w.timesRan("interact_element"), len(w.requests), err, draft.Text)
	}
}

func TestAPassThatLosesItsTabAfterAChangeIsUnknownNotFailed(t *testing.T) {
	w := newWorld(t, withoutModel)
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		w.tabs = nil
		return wire.BrowserResult{Text: "Clicked. The tab closed.", URL: shopURL}, nil
	}
	w.must(w.runFlow("name: n\nsteps:\n- {id: buy, tool: interact_element, args: {text: Buy}, expect: {text: Thank you}}", nil))
	if ended := w.expect(events.Errored).Passes[0].Ended; ended.Outcome != events.Unknown {
		t.Fatalf("the pass is %s: %v", ended.Outcome, ended.Problem)
	}
}
