package audit

import (
	"slices"

	"github.com/tidwall/gjson"

	"outrigger/wasm/store"
)

// ForgetBodies deletes the bodies of the chats' requests.
func (t *Trail) ForgetBodies(chats []string) error {
	var gone []store.Record
	for _, chat := range chats {
		gone = append(gone, store.Without(bodyPrefix+chat+"/"))
	}
	return t.deleteBodies(gone...)
}

// ClearBodies deletes every body. The entries stay.
func (t *Trail) ClearBodies() error { return t.deleteBodies(store.Without(bodyPrefix)) }

// Clear deletes the whole trail.
func (t *Trail) Clear() error {
	t.noted.take()
	return t.deleteBodies(store.Without(bodyPrefix), store.Without(entryPrefix))
}

// deleteBodies has the next request stored whole, as what it would build on may be gone.
func (t *Trail) deleteBodies(gone ...store.Record) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latest = nil
	return t.Store.Commit(gone...)
}

// ForgetEntries deletes the chats' entries, with those that still wait for a commit.
func (t *Trail) ForgetEntries(chats []string) error {
	going := map[string]bool{}
	for _, chat := range chats {
		going[chat] = true
	}
	goes := func(entry []byte) bool { return going[gjson.GetBytes(entry, "chat").Str] }
	t.noted.add(slices.DeleteFunc(t.noted.take(), func(record store.Record) bool { return goes(record.Value) })...)
	entries, err := t.Store.Read(entryPrefix, entryPrefix+"\uffff")
	var gone []store.Record
	for _, entry := range entries {
		if goes(entry) {
			gone = append(gone, store.Record{Key: entryPrefix + gjson.GetBytes(entry, "at").Str})
		}
	}
	if err != nil || gone == nil {
		return err
	}
	return t.Store.Commit(gone...)
}
