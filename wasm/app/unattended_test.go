package app

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

func scheduled(mode settings.Mode) wire.Schedule {
	return wire.Schedule{
		Task:  wire.ScheduledTask{Prompt: "Compare with bank.example"},
		Terms: events.Unattended{Name: "Compare", Scopes: []string{"shop.example"}, Mode: mode},
	}
}

func TestAnUnattendedRunKeepsToItsTermsAndStartsOnce(t *testing.T) {
	w := newWorld(t)
	w.must(w.Config.Grant([]events.Need{{Kind: events.NeedScope, Scope: "bank.example"}}, time.Now()))
	w.tabs = append(w.tabs, events.Tab{ID: 3, URL: shopURL})
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Text: "Opened.", WorkingTab: 3, OpenedTabs: []int{3}}, nil
	}
	w.script(
		calls(`manage_tab {"action":"open","url":"`+shopURL+`","active":true}`),
		calls(`manage_tab {"action":"open","url":"`+bankURL+`"}`),
		calls(`page_content {"tabId":1}`),
		calls(`clarify_question {"question":"Which?"}`),
	)
	for _, answer := range []events.Answer{events.Deny, events.AllowOnce} {
		w.must(w.StartUnattended(chatID, scheduled(settings.Auto), nil))
		parked := w.expect(events.Waiting)
		length, open := len(parked.Events), parked.Run.OpenApprovals()[0]
		w.restart("first")
		if len(w.expect(events.Waiting).Events) != length || open.Deadline != 0 {
			t.Fatal("a parked run did not stay as it was")
		}
		if w.Answer(wire.Answer{Chat: chatID, Approval: strconv.Itoa(open.Seq), Answer: events.AllowAlways}) == nil {
			t.Fatal("a schedule took an answer for always")
		}
		w.answerWith(answer, "The green one")
	}
	if state := w.expect(events.Done); len(state.Approvals) != 2 || len(state.Messages) != 1 {
		t.Fatalf("it asked %d times, and started %d", len(state.Approvals), len(state.Messages))
	}
	if len(w.ran) != 1 || strings.Contains(string(w.ran[0].Args), "active") {
		t.Errorf("it ran %+v", w.ran)
	}
	w.told("the user denied this", "only in tabs that it opened", "The green one")
}

func TestTheStricterModeHoldsForAnUnattendedRun(t *testing.T) {
	for saved, current := range map[settings.Mode]settings.Mode{settings.Ask: settings.Auto, settings.ReadOnly: settings.Auto, settings.Auto: settings.Ask} {
		w := newWorld(t, func(s *settings.Settings) { s.Mode = current })
		w.script(calls(`manage_tab {"action":"open","url":"` + shopURL + `"}`))
		w.must(w.StartUnattended(chatID, scheduled(saved), nil))
		if w.expect(map[bool]events.Status{true: events.Done, false: events.Waiting}[saved == settings.ReadOnly]); len(w.ran) != 0 {
			t.Errorf("saved in %s and run in %s, it made a change", saved, current)
		}
	}
}

func TestAWorkflowWithNoPageOfItsOwnCannotBeScheduled(t *testing.T) {
	w := newWorld(t)
	flow, err := workflow.Parse(order, catalog.Builtin)
	w.must(err)
	if err := w.CheckUnattended(wire.ScheduledTask{}, flow); !errors.Is(err, problemNeedsPage) {
		t.Errorf("got %v", err)
	}
}

// parkedAtBuy runs a workflow in Ask mode up to its last step, and restarts the browser.
func parkedAtBuy(t *testing.T, middle string) *world {
	w := newWorld(t, withoutModel)
	w.tabs = append(w.tabs, events.Tab{ID: 3, URL: shopURL})
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if call.Tool != catalog.ManageTab {
			return wire.BrowserResult{Text: "Done."}, nil
		}
		return wire.BrowserResult{Text: "Opened.", WorkingTab: 3, OpenedTabs: []int{3}}, nil
	}
	flow, err := workflow.Parse(`{"name": "buy", "steps": [{"id": "open", "tool": "manage_tab", "args": {"action": "open", "url": "`+shopURL+`"}},
		`+middle+`, {"id": "buy", "tool": "interact_element", "args": {"text": "Buy"}}]}`, catalog.Builtin)
	w.must(err)
	schedule := scheduled(settings.Ask)
	schedule.Task = wire.ScheduledTask{Workflow: &wire.WorkflowRef{File: "buy.json"}}
	w.must(w.StartUnattended(chatID, schedule, flow))
	w.answer(events.AllowOnce)
	w.answer(events.AllowOnce)
	w.expect(events.Waiting)
	w.restart("second")
	return w
}

const fillName = `{"id": "fill", "tool": "fill_form", "args": {"fields": [{"text": "Name", "value": "Ada"}]}}`

func TestAParkedWorkflowGoesOnAfterTheBrowserRestarts(t *testing.T) {
	w := parkedAtBuy(t, fillName)
	// The purchase, and then the two steps that bring its page back. It is not asked about again.
	for range 3 {
		w.answer(events.AllowOnce)
	}
	if w.expect(events.Done); w.timesRan(catalog.InteractElement) != 1 || w.timesRan(catalog.FillForm) != 2 {
		t.Errorf("it ran %+v", w.ran)
	}
}

func TestAParkedWorkflowIsNotBegunAgainOnceDeniedStoppedOrPartlyDone(t *testing.T) {
	denied := parkedAtBuy(t, fillName)
	denied.answer(events.Deny)
	if outcome := denied.expect(events.Errored).Passes[0].Ended.Outcome; outcome != events.Refused || len(denied.ran) != 2 {
		t.Errorf("denied, it is %s and ran %+v", outcome, denied.ran)
	}
	stopped := parkedAtBuy(t, fillName)
	stopped.must(stopped.Stop(chatID))
	stopped.expect(events.Stopped)

	partly := parkedAtBuy(t, `{"id": "log", "tool": "agent_file", "args": {"action": "write", "path": "log.txt", "content": "x"}}`)
	partly.answer(events.AllowOnce)
	if outcome := partly.expect(events.Errored).Passes[0].Ended.Outcome; outcome != events.Unknown || len(partly.ran) != 1 {
		t.Errorf("partly done, it is %s and ran %+v", outcome, partly.ran)
	}
}
