package session

import (
	"context"
	"slices"
	"sync"

	"outrigger/shared/broadcast"
	"outrigger/wasm/journal"
)

// keptChats is how many of the chats used last stay in memory when nothing is working on them.
const keptChats = 8

// openChats holds each chat at most once, with the one used last at the end.
type openChats struct {
	mu      sync.Mutex
	entries []*openChat
}

type openChat struct {
	id  string
	all *Chats
	// users is guarded by the list's lock, and all that follows mu by that.
	users int

	mu      sync.Mutex
	journal *journal.Journal
	// cancel is set while a run's goroutine lives.
	cancel context.CancelCauseFunc
	// stalled is set if the latest run could not record its end.
	stalled bool
	// purged is set once the chat is being deleted for good, for whoever still holds it.
	purged bool
	// changed is raised at each commit, and when the run's goroutine ends.
	changed broadcast.Signal
	memory  Memory
	parking parking
}

// take returns the chat, which stays open until letGo is called.
func (o *openChats) take(all *Chats, id string) (entry *openChat, letGo func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if at := slices.IndexFunc(o.entries, func(open *openChat) bool { return open.id == id }); at >= 0 {
		entry = o.entries[at]
		o.entries = slices.Delete(o.entries, at, at+1)
	} else {
		entry = &openChat{id: id, all: all, memory: Memory{}}
	}
	entry.users++
	o.entries = append(o.entries, entry)
	older := max(len(o.entries)-keptChats, 0)
	o.entries = append(slices.DeleteFunc(o.entries[:older], (*openChat).isIdle), o.entries[older:]...)
	return entry, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		entry.users--
	}
}

// isIdle reports whether the journal holds all that the open chat does.
func (open *openChat) isIdle() bool {
	if open.users > 0 || !open.mu.TryLock() {
		return false
	}
	defer open.mu.Unlock()
	return open.journal == nil || open.cancel == nil && !open.journal.Run.Active
}

// Forget has a chat read afresh, after it was written from outside.
func (all *Chats) Forget(id string) {
	all.open.mu.Lock()
	defer all.open.mu.Unlock()
	all.open.entries = slices.DeleteFunc(all.open.entries, func(open *openChat) bool { return open.id == id })
}
