// Package unattended has the terms of a scheduled run, whichever driver it has: it keeps to what was saved with its
// schedule, stays out of the user's sight, and never asks.
package unattended

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

// TermsOf returns none for a run that the user started.
func TermsOf(latest chat.Run) []run.Terms {
	if latest.Unattended == nil {
		return nil
	}
	return []run.Terms{{
		Check:   keepInBackground,
		Gate:    func(_ run.Handle, _ *chat.Call, usual gate.Gate) gate.Gate { return keptTo(latest.Unattended, usual) },
		Unasked: refusedUnattended,
	}}
}

// keptTo narrows a gate to a schedule's terms. Settings that have become stricter since still count.
func keptTo(terms *events.Unattended, usual gate.Gate) gate.Gate {
	kept := gate.Gate{Mode: usual.Mode, ConfirmSensitive: usual.ConfirmSensitive || terms.ConfirmSensitive, Chat: map[events.Need]bool{}, Locks: usual.Locks}
	kept.ConfirmConsequential = terms.RefuseConsequential
	if terms.Mode == settings.ReadOnly || usual.Mode == settings.Auto {
		kept.Mode = terms.Mode
	}
	for _, scope := range terms.Scopes {
		kept.Chat[events.Need{Kind: events.NeedScope, Scope: scope}] = true
	}
	return kept
}

// keepInBackground keeps an unattended run out of the user's tabs, and out of their sight.
func keepInBackground(r run.Handle, a *run.Attempt) error {
	if a.Tab != nil && !r.State().OwnTabs[a.Tab.ID] {
		return run.Refusal("a scheduled run works only in tabs that it opened.")
	}
	if a.Tool.Name == catalog.ManageTab {
		delete(a.Args, "active")
	}
	return nil
}

func refusedUnattended(asked events.Asked) error {
	if asked.Question != nil {
		return run.Refusal("nobody is there to answer in a scheduled run.")
	}
	what := "this needs approval"
	if len(asked.Needs) > 0 && asked.Needs[0].Kind == events.NeedScope {
		what = asked.Needs[0].Scope + " was not saved with the schedule"
	} else if slices.ContainsFunc(asked.Needs, func(need events.Need) bool { return need.Kind == events.NeedConsequence }) {
		what = "this cannot be taken back, the schedule was saved without leave for such actions"
	}
	return run.Refusal("%s, and a scheduled run cannot ask. It was not run.", what)
}
