package journal

import (
	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

// tailFormat must be raised when a transcript's items change, or an upgrade would show the old ones.
const tailFormat = 2

// Tail is the end of a long chat's transcript, kept so that opening the chat need not read its journal.
// It is only a cache: it is out of date once the journal has an event after Seq.
type Tail struct {
	Format int `json:"format"`
	Seq    int `json:"seq"`
	// From is the first event that Update covers.
	From   int             `json:"from"`
	Update wire.ChatUpdate `json:"update"`
}

// Record returns the record that stores the tail.
func (t Tail) Record() store.Record {
	t.Format = tailFormat
	return store.JSON(tailKey(t.Update.Chat), t)
}

// ReadTail returns a chat's tail, or nil if it has none that is up to date.
func ReadTail(s store.Store, id string) *Tail {
	var tail *Tail
	if store.Load(s, tailKey(id), tailFormat, &tail) != nil || tail == nil || tail.Format != tailFormat {
		return nil
	}
	next := eventKey(id, tail.Seq+1)
	if later, err := s.Read(next, next); err != nil || len(later) > 0 {
		return nil
	}
	return tail
}
