package agent

import (
	"outrigger/shared/events"
	"outrigger/wasm/gate"
)

// closes reports whether the policy or the build keeps Outrigger from an address.
func (e *Engine) closes(address string) bool { return gate.Closed(e.Config.Settings().Locks, address) }

// refuseClosed tells the user why a page that they chose cannot be used, if it cannot.
func (e *Engine) refuseClosed(address string) error {
	if e.closes(address) {
		return gate.ClosedProblem(e.Config.Settings().Locks, address)
	}
	return nil
}

// shown returns a tab as a model may know it: of a closed page, not even the title.
func (e *Engine) shown(tab *events.Tab) *events.Tab {
	if tab == nil || !e.closes(tab.URL) {
		return tab
	}
	return &events.Tab{ID: tab.ID, Title: "(a page that the organisation's policy does not allow)"}
}
