package session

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
func (c *Chat) end(ended *events.Ended) {
	err := c.Commit(events.Event{Ended: ended})
	if c.open.stalled = err != nil; c.open.stalled {
		c.noteEnding(ended.Status)
		c.open.all.Observer.Stalled(c.State(), i18n.AsProblem(err))
	}
}

// CloseStalled records the end of a run that could not record it at the time.
func (c *Chat) CloseStalled() error {
	if !c.State().Run.Active || c.Running() || c.Asleep() {
		return nil
	}
	return c.Commit(events.Event{Ended: &events.Ended{Status: cmp.Or(c.notedEnding(), events.Interrupted)}})
}

// runMark tells the run from every other in a chat of this ID.
func (c *Chat) runMark() string {
	return fmt.Sprintf("%d@%d:", c.State().Run.Seq, c.State().Run.StartedAt)
}

func (c *Chat) noteEnding(status events.Status) {
	// By the time that it can be recorded, "storage is full" is no longer true.
	if status == events.Errored {
		status = events.Interrupted
	}
	c.open.all.Worker.NoteEnding(c.State().ID, c.runMark()+string(status))
}

// notedEnding returns "" unless the latest run has one.
func (c *Chat) notedEnding() events.Status {
	if status, ok := strings.CutPrefix(c.open.all.Worker.NotedEnding(c.State().ID), c.runMark()); ok {
		return events.Status(status)
	}
	return ""
}
