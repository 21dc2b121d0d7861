// Package unattended has the terms of a scheduled run, whichever driver it has: it keeps to what was saved with its
// schedule, stays out of the user's sight, and waits for them where it needs more.
package unattended

import (
	"maps"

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
		Patient: true,
	}}
}

// keptTo narrows a gate to a schedule's terms and the answers given in this chat. Settings that have become stricter since still count.
func keptTo(terms *events.Unattended, usual gate.Gate) gate.Gate {
	kept := usual
	kept.Always, kept.Chat = nil, maps.Clone(usual.Chat)
	kept.ConfirmSensitive, kept.ConfirmConsequential = usual.ConfirmSensitive || terms.ConfirmSensitive, terms.RefuseConsequential
	if terms.Mode == settings.ReadOnly || usual.Mode == settings.Auto {
		kept.Mode = terms.Mode
	}
	for _, scope := range terms.Scopes {
		kept.Chat[events.Need{Kind: events.NeedScope, Scope: scope}] = true
		// What it reads may go to the schedule's own sites. Any other site asks.
		for _, source := range usual.Private {
			kept.Chat[events.Need{Kind: events.NeedFlow, From: source, Scope: scope}] = true
		}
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
