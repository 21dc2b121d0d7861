package app

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
)

const (
	shopTask  = "Buy it on shop.example"
	buyInShop = `interact_element {"text":"Next","tabId":1}`
	readBank  = `page_content {"tabId":2}`
)

func (w *world) fromTerminal(request api.RunRequest) api.RunReply {
	if request.Run == "" {
		request.Run = "one"
	}
	return *w.Lend(context.Background(), api.AgentCall{ID: "call", Run: &request}).Run
}

func (w *world) startFromTerminal(order api.RunOrder) api.RunReply {
	return w.fromTerminal(api.RunRequest{Verb: api.StartRun, Order: &order})
}

// followFromTerminal returns at the run's end or when it waits, with all the progress so far.
func (w *world) followFromTerminal() (all api.RunReply) {
	for all.Ending == nil && !all.Waiting && all.Problem == "" {
		before := all.Progress
		all = w.fromTerminal(api.RunRequest{Verb: api.FollowRun, From: all.Next})
		all.Progress = append(before, all.Progress...)
	}
	return all
}

func (w *world) endsAs(got *api.RunEnding, outcome api.RunOutcome, reason string) {
	w.t.Helper()
	if got == nil || got.Outcome != outcome || !strings.Contains(got.Reason, reason) {
		w.t.Fatalf("it ended as %+v, want %s with %q", got, outcome, reason)
	}
}

func TestATerminalsRunStartsOnceHoweverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.script(calls(buyInShop))
		for _, effects := range rapid.SliceOfN(rapid.Int64Range(0, 12), 0, 4).Draw(t, "lives") {
			w.restartFor("first", effects)
			w.startFromTerminal(api.RunOrder{Task: shopTask})
			w.followFromTerminal()
		}
		w.restart("first")
		w.startFromTerminal(api.RunOrder{Task: shopTask})
		ending, clicks := w.followFromTerminal().Ending, w.timesRan(catalog.InteractElement)
		if ending.Answer != "Finished." || clicks > 1 || ending.Outcome != api.RunUnconfirmed && (ending.Outcome != api.RunDone || clicks != 1) {
			t.Fatalf("%d clicks, and it ended as %+v", clicks, ending)
		}
	})
}

func TestATerminalIsToldHowItsRunEnded(t *testing.T) {
	waitForApproval := func(w *world) {
		w.script(calls(readBank))
		w.startFromTerminal(api.RunOrder{Task: shopTask})
		if got := w.followFromTerminal(); !got.Waiting || !strings.Contains(got.Progress[0], "your approval in the browser") {
			w.t.Fatalf("another site did not ask: %+v", got)
		}
	}
	for name, each := range map[string]struct {
		play    func(*world)
		outcome api.RunOutcome
		reason  string
	}{
		"read only": {func(w *world) {
			w.must(w.Config.Change(func(s *settings.Settings) { s.Mode = settings.ReadOnly }))
			w.script(calls(buyInShop))
		}, api.RunRefused, "not allowed"},
		"a lost result": {func(w *world) {
			w.script(calls(buyInShop))
			w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
				return wire.BrowserResult{}, errors.New("gone")
			}
		}, api.RunUnconfirmed, "may or may not"},
		"a cut answer":          {func(w *world) { w.script(llm.Reply{Text: "Half", Truncated: true}) }, api.RunFailed, "cut short"},
		"a model that gives up": {func(w *world) { w.script(llm.Reply{Text: "**NOT DONE:** it is sold out."}) }, api.RunFailed, "could not do"},
		"a failing model": {func(w *world) {
			w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
				return llm.Reply{}, errors.New("no credit")
			}
		}, api.RunFailed, "no credit"},
		"a browser restart": {func(w *world) { waitForApproval(w); w.restart("second") }, api.RunInterrupted, "browser closed"},
		"what the user does next": {func(w *world) {
			waitForApproval(w)
			w.fromTerminal(api.RunRequest{Verb: api.StopRun})
			w.must(w.Send(wire.Send{Chat: api.TerminalChats + "one", ID: "mine", Text: "Go on"}))
		}, api.RunInterrupted, "stopped"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			each.play(w)
			w.startFromTerminal(api.RunOrder{Task: shopTask})
			w.endsAs(w.followFromTerminal().Ending, each.outcome, each.reason)
		})
	}
}

func TestATerminalIsTurnedDownBeforeAnythingRuns(t *testing.T) {
	task := api.RunOrder{Task: shopTask}
	w := newWorld(t, func(s *settings.Settings) { s.Lending.Terminal = false })
	w.endsAs(w.startFromTerminal(task).Ending, api.RunRefused, "is off")
	w = newWorld(t, withoutModel)
	w.endsAs(w.startFromTerminal(task).Ending, api.RunRefused, "No model")

	w = newWorld(t)
	w.script(calls(readBank))
	for number := range api.MaxTerminalRuns {
		w.fromTerminal(api.RunRequest{Run: fmt.Sprint(number), Verb: api.StartRun, Order: &task})
	}
	w.endsAs(w.startFromTerminal(task).Ending, api.RunRefused, "under way")
}

// sheetReader gives a file back as the sheet that was read from it.
type sheetReader struct{ Browser }

func (sheetReader) ConvertTable(id string, _ wire.TableTask) (wire.Converted, error) {
	return wire.Converted{File: &events.File{ID: id}}, nil
}

func TestATerminalsRowsAreMappedOnTheFormsTerms(t *testing.T) {
	w := newWorld(t, withoutModel)
	w.chrome.Browser = sheetReader{w.worker}
	w.must(w.Skills.Write("pay.json", []byte(`{"format": 2, "name": "Pay", "parameters": {"invoice": {}, "bank": {"default": "Mine"}, "pin": {"secret": true}},
		"steps": [{"id": "open", "tool": "manage_tab", "args": {"action": "open", "url": "https://shop.example/{{invoice}}/{{bank}}"}}]}`)))
	w.must(w.Skills.Write("here.json", []byte(`{"name": "Here", "steps": [{"id": "read", "tool": "page_content"}]}`)))
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Text: "Opened.", URL: shopURL}, nil
	}
	type pairs = map[string]string
	order := func(columns, params pairs) api.RunOrder {
		return api.RunOrder{Workflow: "pay", Params: params, Rows: &api.RunSheet{Name: "due.csv", Columns: columns, Data: []byte(`{
			"columns": [{"index": 0, "heading": "Invoice", "named": "invoice"}, {"index": 1, "heading": "Our\nnote"}],
			"rows": [{"number": 2, "cells": ["A-1", "x"]}, {"number": 4, "cells": ["a-1", "y"]}]}`)}}
	}
	noNote, bank := pairs{"our note": ""}, pairs{"bank": "Ours"}
	for reason, wrong := range map[string]api.RunOrder{
		"has: Here, Pay":            {Workflow: "Refund"},
		"whichever page is open":    {Workflow: "Here"},
		"is a secret":               {Workflow: "Pay", Params: pairs{"pin": "1234"}},
		`no parameter "bnak"`:       order(noNote, pairs{"bnak": "Ours"}),
		`no parameter "Invoice"`:    {Workflow: "Pay", Key: new("Invoice")},
		"match no parameter":        order(nil, bank),
		`no column "Sum"`:           order(pairs{"Sum": "bank"}, nil),
		`"bank" has no column`:      order(noNote, nil),
		"Two columns":               order(pairs{"Our note": "invoice"}, bank),
		"both a column and a --par": order(pairs{"Our note": "bank"}, bank),
		"No column is used":         order(pairs{"Our note": "", "Invoice": ""}, bank),
	} {
		w.endsAs(w.startFromTerminal(wrong).Ending, api.RunBadUsage, reason)
	}
	right := order(noNote, bank)
	right.Key, right.DryRun = new("invoice"), true
	if dry := w.startFromTerminal(right).Ending; !strings.Contains(dry.Answer, "shop.example/A-1/Ours") || len(w.ran) > 0 {
		t.Fatalf("the dry run made %d calls, and said %+v", len(w.ran), dry)
	}
	right.DryRun = false
	w.startFromTerminal(right)
	w.endsAs(w.followFromTerminal().Ending, api.RunDone, "")
	rows := w.fromTerminal(api.RunRequest{Verb: api.ListRunRows}).Rows
	if len(w.ran) != 1 || rows[0].Outcome != api.RunDone || rows[1].Outcome != api.RowAlreadyDone || rows[1].Row != 4 {
		t.Fatalf("%d calls, and the rows are %+v", len(w.ran), rows)
	}
}
