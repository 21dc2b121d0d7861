package chat

import (
	"fmt"

	"outrigger/shared/events"
	"outrigger/shared/lazy"
)

// UndoPrefix and a change's ID name the call that takes it back.
const UndoPrefix = "undo_"

var (
	usableCallID = lazy.Regexp(`^\w[\w.:-]{0,127}$`)
	// ownCallID matches the IDs that the core makes up, which a model may imitate.
	ownCallID = lazy.Regexp(`^(step\d|` + UndoPrefix + `)`)
)

// WithUniqueIDs replaces the IDs that a provider left out or used before.
func (s *State) WithUniqueIDs(calls []events.Call) []events.Call {
	seen := map[string]bool{}
	for i, call := range calls {
		if !usableCallID().MatchString(call.ID) || ownCallID().MatchString(call.ID) || seen[call.ID] || s.Calls[call.ID] != nil {
			calls[i].ID = s.NewCallID(i)
		}
		seen[calls[i].ID] = true
	}
	return calls
}

// NewCallID names the call at that index in the next event.
func (s *State) NewCallID(index int) string { return fmt.Sprintf("step%d_%d", len(s.Events)+1, index) }
