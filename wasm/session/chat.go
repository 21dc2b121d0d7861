package session

import (
	"time"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

// State is what the journal adds up to. A failed commit replaces it, so ask again after one.
func (c *Chat) State() *chat.State { return c.held().journal.State }

// Commit stores events and tells the pages. A panic in either is an error, so that the run can still be ended.
func (c *Chat) Commit(added ...events.Event) error {
	open := c.held()
	if open.purged {
		return ErrGone
	}
	err := Survive(func() error {
		stored, err := open.journal.Append(time.Now(), added)
		if err == nil {
			open.all.Observer.Appended(c.State(), stored)
		}
		return err
	})
	// The state was rebuilt, so what the run holds of it is out of date.
	if err != nil {
		c.Cancel(err)
	}
	open.changed.Raise()
	return err
}

// Memory lasts while the chat is open in this worker.
func (c *Chat) Memory() Memory { return c.held().memory }

// Memory holds a value of each type that is asked for. It goes with the worker, so whatever is in it must be able to be had again.
type Memory map[any]any

// Kept returns the memory's value of that type, which starts as zero.
func Kept[T any](memory Memory) *T {
	key := (*T)(nil)
	if memory[key] == nil {
		memory[key] = new(T)
	}
	return memory[key].(*T)
}
