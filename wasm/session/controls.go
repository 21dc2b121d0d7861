package session

import (
	"context"
	"errors"

	"outrigger/shared/events"
	"outrigger/wasm/journal"
)

// Stop ends the chat's run, and returns once it has ended.
func (all *Chats) Stop(chat string) error {
	return all.With(chat, func(c *Chat) error {
		if c.Asleep() {
			return c.Commit(events.Event{Ended: &events.Ended{Status: events.Stopped}})
		}
		if !c.Running() {
			return c.CloseStalled()
		}
		c.Cancel(errStopped)
		// Recorded, so that a worker that dies before the run has wound down does not resume it.
		err := c.Commit(events.Event{StopAsked: &events.Mark{}})
		if err != nil {
			c.noteEnding(events.Stopped)
		}
		c.AwaitStop()
		return err
	})
}

// StopAll ends every run, so that none leaves a tab or a request held.
func (all *Chats) StopAll() error {
	chats, err := journal.List(all.Store)
	for _, info := range chats {
		if info.Status == events.Running || info.Status == events.Waiting || info.Status == events.Paused {
			err = errors.Join(err, all.Stop(info.ID))
		}
	}
	return err
}

// AwaitStop waits for a run that is being stopped to wind down.
func (c *Chat) AwaitStop() {
	c.Await(context.Background(), func() bool { return !c.Running() || !c.State().Run.StopAsked })
}

// TakeOver pauses a run before its next call, and lets go of its tabs.
func (all *Chats) TakeOver(chat string) error {
	return all.With(chat, func(c *Chat) error {
		if !c.Running() || c.State().Run.Paused {
			return nil
		}
		return c.Commit(events.Event{TakenOver: &events.Mark{}})
	})
}

// HandBack lets a paused run go on.
func (all *Chats) HandBack(chat string) error {
	return all.With(chat, func(c *Chat) error {
		if c.State().Status() != events.Paused {
			return nil
		}
		return c.Commit(events.Event{HandedBack: &events.Mark{}})
	})
}
