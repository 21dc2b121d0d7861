package agent

import (
	"slices"
	"sync"

	"outrigger/wasm/journal"
)

// keptChats is how many of the chats used last stay in memory when nothing is working on them.
const keptChats = 8

// openChats holds at most one session for each chat, with the one used last at the end.
type openChats struct {
	mu      sync.Mutex
	entries []*openChat
}

type openChat struct {
	id      string
	session *session
	users   int
}

// take returns the chat's session, which stays open until letGo is called.
func (o *openChats) take(e *Engine, id string) (_ *session, letGo func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	var entry *openChat
	if at := slices.IndexFunc(o.entries, func(open *openChat) bool { return open.id == id }); at >= 0 {
		entry = o.entries[at]
		o.entries = slices.Delete(o.entries, at, at+1)
	} else {
		entry = &openChat{id: id, session: newSession(e)}
	}
	entry.users++
	o.entries = append(o.entries, entry)
	older := max(len(o.entries)-keptChats, 0)
	o.entries = append(slices.DeleteFunc(o.entries[:older], (*openChat).isIdle), o.entries[older:]...)
	return entry.session, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		entry.users--
	}
}

// isIdle reports whether the journal holds all that the session does.
func (c *openChat) isIdle() bool {
	s := c.session
	if c.users > 0 || !s.mu.TryLock() {
		return false
	}
	defer s.mu.Unlock()
	return s.Journal == nil || s.cancel == nil && !s.Run.Active
}

// with calls use with the chat loaded and locked.
func (e *Engine) with(id string, use func(*session) error) error {
	s, letGo := e.open.take(e, id)
	defer letGo()
	s.mu.Lock()
	defer s.mu.Unlock()
	return Survive(func() (err error) {
		if s.Journal == nil {
			if s.Journal, err = journal.Open(e.Store, id); err != nil {
				return err
			}
		}
		// Any other event would show the dead run as running again.
		if s.stalled {
			_ = s.closeStalled() // if there is still no room, a commit in use says so
		}
		return use(s)
	})
}

// Forget makes the engine read a chat afresh, after it was written from outside.
func (e *Engine) Forget(id string) {
	e.open.mu.Lock()
	defer e.open.mu.Unlock()
	e.open.entries = slices.DeleteFunc(e.open.entries, func(open *openChat) bool { return open.id == id })
}
