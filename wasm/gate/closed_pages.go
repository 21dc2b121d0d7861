package gate

import (
	"outrigger/shared/events"
	"outrigger/shared/settings"
)

// RefuseClosed tells the user why a page that they chose cannot be used, if it cannot.
func RefuseClosed(locks settings.Locks, address string) error {
	if Closed(locks, address) {
		return ClosedProblem(locks, address)
	}
	return nil
}

// Shown returns a tab as a model may know it: of a closed page, not even the title.
func Shown(locks settings.Locks, tab *events.Tab) *events.Tab {
	if tab == nil || !Closed(locks, tab.URL) {
		return tab
	}
	return &events.Tab{ID: tab.ID, Title: "(a page that the organisation's policy does not allow)"}
}
