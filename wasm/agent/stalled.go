package agent

import (
	"cmp"
	"fmt"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// A run that ends while storage is full stays open in its journal, where the next worker would take it up.
// So its ending is noted in the browser's memory until there is room. A new browser process takes up no run anyway.

// end records the end of the run, or else tells the pages why it could not.
func (s *session) end(ended *events.Ended) {
	err := s.commit(events.Event{Ended: ended})
	if s.stalled = err != nil; s.stalled {
		s.noteEnding(ended.Status)
		s.engine.Observer.Stalled(s.State, i18n.AsProblem(err))
	}
}

// closeStalled records the end of a run that could not record it at the time.
func (s *session) closeStalled() error {
	if !s.Run.Active || s.cancel != nil {
		return nil
	}
	return s.commit(events.Event{Ended: &events.Ended{Status: cmp.Or(s.notedEnding(), events.Interrupted)}})
}

// runMark tells the run from every other in a chat of this ID.
func (s *session) runMark() string { return fmt.Sprintf("%d@%d:", s.Run.Seq, s.Run.StartedAt) }

func (s *session) noteEnding(status events.Status) {
	// By the time that it can be recorded, "storage is full" is no longer true.
	if status == events.Errored {
		status = events.Interrupted
	}
	s.engine.Browser.NoteEnding(s.ID, s.runMark()+string(status))
}

// notedEnding returns "" unless the latest run has one.
func (s *session) notedEnding() events.Status {
	if status, ok := strings.CutPrefix(s.engine.Browser.NotedEnding(s.ID), s.runMark()); ok {
		return events.Status(status)
	}
	return ""
}
