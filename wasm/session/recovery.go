package session

import (
	"errors"

	"outrigger/shared/events"
	"outrigger/wasm/journal"
)

// MaxRestarts ends a run that brings the worker down again and again without getting anywhere.
const MaxRestarts = 10

// Recover continues the runs that the last worker left, and marks as interrupted those of an earlier browser process.
// A parked run stays as it is until it is answered.
func (all *Chats) Recover() error {
	chats, err := journal.List(all.Store)
	// With nothing to take up, this clears the last worker's alarm.
	defer all.Hold()()
	for _, info := range chats {
		if info.Status == events.Running || info.Status == events.Waiting || info.Status == events.Paused {
			err = errors.Join(err, all.With(info.ID, (*Chat).takeUp))
		}
	}
	return err
}

func (c *Chat) takeUp() error {
	if !c.State().Run.Active || c.Running() || c.Asleep() {
		return nil
	}
	switch noted := c.notedEnding(); {
	case noted != "":
		c.end(&events.Ended{Status: noted})
		return nil
	case c.State().Run.StopAsked:
		return c.Commit(events.Event{Ended: &events.Ended{Status: events.Stopped}})
	case c.State().Run.Session != c.Session() || c.State().Run.Restarts >= MaxRestarts && c.State().Status() == events.Running:
		return c.Commit(events.Event{Ended: &events.Ended{Status: events.Interrupted}})
	default:
		return c.Start(events.Event{Started: &events.Started{Cause: events.ByRestart, Session: c.Session()}})
	}
}
