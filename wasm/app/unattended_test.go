package app

import (
	"context"
	"errors"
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
	for range 2 {
		w.restart("first")
		w.must(w.StartUnattended(chatID, scheduled(settings.Auto), nil))
		if state := w.expect(events.Done); len(state.Approvals) != 0 || len(state.Messages) != 1 {
			t.Fatalf("it asked %d times, and started %d", len(state.Approvals), len(state.Messages))
		}
	}
	if len(w.ran) != 1 || strings.Contains(string(w.ran[0].Args), "active") {
		t.Errorf("it ran %+v", w.ran)
	}
	w.told("bank.example was not saved with the schedule", "only in tabs that it opened", "nobody is there to answer")
}

func TestTheStricterModeHoldsForAnUnattendedRun(t *testing.T) {
	for saved, current := range map[settings.Mode]settings.Mode{settings.Ask: settings.Auto, settings.ReadOnly: settings.Auto, settings.Auto: settings.Ask} {
		w := newWorld(t, func(s *settings.Settings) { s.Mode = current })
		w.script(calls(`manage_tab {"action":"open","url":"` + shopURL + `"}`))
		w.must(w.StartUnattended(chatID, scheduled(saved), nil))
		if w.expect(events.Done); len(w.ran) != 0 {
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
