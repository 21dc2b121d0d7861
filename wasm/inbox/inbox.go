// Package inbox keeps the news of what ran while nobody was there. Runs that wait are not kept here: their journals say so.
package inbox

import (
	"cmp"
	"slices"
	"sync"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

const (
	key     = "inbox"
	version = 1

	// MaxEntries and the limits on an entry bound the record, which is stored whole.
	MaxEntries = 200
	maxValues  = 20
	maxRunes   = 500
)

// Box is the stored list. It takes no other lock while it holds its own, so anyone may post.
type Box struct {
	Store store.Store
	// Changed is called after each change, on a goroutine of its own.
	Changed func()

	mu sync.Mutex
}

type stored struct {
	Version int               `json:"version"`
	List    []wire.InboxEntry `json:"list"`
}

// List returns the entries, newest first.
func (b *Box) List() ([]wire.InboxEntry, error) {
	all := stored{List: []wire.InboxEntry{}}
	err := store.Load(b.Store, key, version, &all)
	return all.List, err
}

// Unread counts the entries that have not been read.
func (b *Box) Unread() (int, error) {
	list, err := b.List()
	return len(slices.DeleteFunc(list, isRead)), err
}

// Post puts an entry at the top, in place of any with its ID, and cuts long texts short. The same news again changes nothing.
func (b *Box) Post(entry wire.InboxEntry) error {
	entry.Title, entry.Message = clipText(entry.Title), clipText(entry.Message)
	entry.Values = slices.Clone(entry.Values[:min(len(entry.Values), maxValues)])
	for i, value := range entry.Values {
		entry.Values[i] = wire.EntryValue{Name: clipText(value.Name), Value: clip(value.Value)}
	}
	return b.change(func(list []wire.InboxEntry) []wire.InboxEntry {
		if at := slices.IndexFunc(list, among(entry.ID)); at >= 0 && list[at].Message == entry.Message && slices.Equal(list[at].Values, entry.Values) {
			return list
		}
		list = slices.Insert(slices.DeleteFunc(list, among(entry.ID)), 0, entry)
		if len(list) <= MaxEntries {
			return list
		}
		at := leastMissed(list)
		return slices.Delete(list, at, at+1)
	})
}

// leastMissed picks the entry to drop, so that a schedule which succeeds every minute does not push out an unread failure.
func leastMissed(list []wire.InboxEntry) int {
	for _, goes := range []func(wire.InboxEntry) bool{isRead, func(entry wire.InboxEntry) bool { return entry.Kind == wire.EntryDone }} {
		for at := len(list) - 1; at > 0; at-- {
			if goes(list[at]) {
				return at
			}
		}
	}
	return len(list) - 1
}

// MarkRead marks entries as read.
func (b *Box) MarkRead(named wire.EntryIDs) error {
	return b.change(func(list []wire.InboxEntry) []wire.InboxEntry {
		for i, entry := range list {
			list[i].Read = entry.Read || among(named.IDs...)(entry)
		}
		return list
	})
}

// Clear removes entries.
func (b *Box) Clear(named wire.EntryIDs) error { return b.Remove(among(named.IDs...)) }

// Restore puts cleared entries back in their places, as far as there is room.
func (b *Box) Restore(entries []wire.InboxEntry) error {
	return b.change(func(list []wire.InboxEntry) []wire.InboxEntry {
		for _, entry := range entries {
			if len(list) < MaxEntries && !slices.ContainsFunc(list, among(entry.ID)) {
				list = append(list, entry)
			}
		}
		slices.SortStableFunc(list, func(a, b wire.InboxEntry) int { return cmp.Compare(b.At, a.At) })
		return list
	})
}

// Remove removes the entries that match.
func (b *Box) Remove(matches func(wire.InboxEntry) bool) error {
	return b.change(func(list []wire.InboxEntry) []wire.InboxEntry { return slices.DeleteFunc(list, matches) })
}

func (b *Box) change(edit func([]wire.InboxEntry) []wire.InboxEntry) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	list, err := b.List()
	if err != nil {
		return err
	}
	before := store.JSON(key, stored{version, list})
	after := store.JSON(key, stored{version, edit(list)})
	if slices.Equal(after.Value, before.Value) {
		return nil
	}
	if err := b.Store.Commit(after); err != nil {
		return store.Unwritable(err)
	}
	go b.Changed()
	return nil
}

func isRead(entry wire.InboxEntry) bool { return entry.Read }

func among(ids ...string) func(wire.InboxEntry) bool {
	return func(entry wire.InboxEntry) bool { return slices.Contains(ids, entry.ID) }
}

func clipText(text i18n.Text) i18n.Text { return i18n.T(clip(text.En), clip(text.Zh)) }

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return text
}
