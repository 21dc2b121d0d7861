// Package session keeps the chats that are open in this worker: each one's journal, its lock, and the life of its run.
// It starts, stops and recovers runs without knowing what they do.
package session

import (
	"context"
	"sync"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/store"
)

// Worker is what a run needs of the service worker.
type Worker interface {
	// SetBusy keeps the worker alive, and has it woken if it is stopped.
	SetBusy(busy bool)
	// NoteEnding keeps a line for a chat in the browser's memory, which outlives the worker and needs no room on disk.
	NoteEnding(chat, note string)
	NotedEnding(chat string) string
}

// Observer is told what happens in chats. It is called with the chat locked, and must not call back.
type Observer interface {
	Appended(state *chat.State, added []events.Event)
	// Stalled reports a run that had to end without being able to record so.
	Stalled(state *chat.State, problem *i18n.Problem)
}

// Runner does the work of runs.
type Runner interface {
	// Run returns when the chat's run has finished or cannot go on.
	Run(ctx context.Context, c *Chat) error
	// Release lets go of what a run held, once its end is recorded.
	Release(c *Chat)
	// Park lets go of what a run can do without while it only waits for the user.
	Park(c *Chat)
}

// Chats runs any number of chats at once.
type Chats struct {
	Store    store.Store
	Worker   Worker
	Observer Observer
	Runner   Runner
	// Session identifies this browser process.
	Session string

	open openChats
	// purging holds the IDs of the chats that are being deleted for good.
	purging sync.Map

	mu    sync.Mutex
	holds int
}

// With calls use with the chat loaded and locked. The Chat is void once use returns.
func (all *Chats) With(id string, use func(*Chat) error) error {
	open, letGo := all.open.take(all, id)
	defer letGo()
	return open.enter(func(c *Chat) (err error) {
		if open.purged || all.IsPurging(id) {
			return ErrGone
		}
		if open.journal == nil {
			if open.journal, err = journal.Open(all.Store, id); err != nil {
				return err
			}
		}
		// Any other event would show the dead run as running again.
		if open.stalled {
			_ = c.CloseStalled() // if there is still no room, a commit in use says so
		}
		return use(c)
	})
}

// Inspect calls look with the chat locked, so that no event comes between it and the Observer.
func (all *Chats) Inspect(id string, look func(*chat.State)) error {
	return all.With(id, func(c *Chat) error {
		err := c.CloseStalled()
		look(c.State())
		// The chat can be read all the same, but its journal says that it is running.
		if err != nil {
			all.Observer.Stalled(c.State(), i18n.AsProblem(err))
		}
		return nil
	})
}

// Hold keeps the worker alive until release is called.
func (all *Chats) Hold() (release func()) {
	all.addHolds(1)
	return func() { all.addHolds(-1) }
}

func (all *Chats) addHolds(change int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	wasBusy := all.holds > 0
	if all.holds += change; wasBusy != (all.holds > 0) {
		all.Worker.SetBusy(!wasBusy)
	}
}
