package app

import (
	"outrigger/shared/events"
	"outrigger/wasm/session"
	"outrigger/wasm/transfer"
)

// Reunite reports whether a chat has all the messages of its copy in a file. If so, it takes that copy's newer title and
// bookmarks, leaves the bin, and returns the events that say so.
func (e *Engine) Reunite(id string, file transfer.Chat) (filing []events.Event, whole bool, err error) {
	err = e.With(id, func(s *session.Chat) error {
		if filing, whole = transfer.Reunite(s.State(), e.Passwords(s.State()), file); whole && s.State().Shelf == events.Deleted {
			shelf := events.Listed
			if file.Archived() {
				shelf = events.Archived
			}
			filing = append(filing, events.Event{Shelved: &events.Shelved{Shelf: shelf}})
		}
		if filing == nil {
			return nil
		}
		return s.Commit(filing...)
	})
	return filing, whole, err
}
