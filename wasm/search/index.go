package search

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

const contextRunes = 30

// Index is a Store that keeps the text records in memory from the first search on.
type Index struct {
	store.Store
	mu sync.Mutex
	// chats holds each chat's blocks in order. It is nil until the first search.
	chats map[string][]*block
}

// Commit implements store.Store.
func (x *Index) Commit(records ...store.Record) error {
	if !slices.ContainsFunc(records, func(record store.Record) bool { return strings.HasPrefix(record.Key, keyPrefix) }) {
		return x.Store.Commit(records...)
	}
	// Under the lock, an upgrade cannot write an older text over this one.
	x.mu.Lock()
	defer x.mu.Unlock()
	if err := x.Store.Commit(records...); err != nil {
		return err
	}
	for _, record := range records {
		if x.chats == nil || !strings.HasPrefix(record.Key, keyPrefix) {
			continue
		}
		chat := chatOf(record.Key)
		if record.Whole {
			delete(x.chats, chat)
			continue
		}
		blocks := slices.DeleteFunc(slices.Clone(x.chats[chat]), func(b *block) bool { return b.key == record.Key })
		if record.Value != nil {
			blocks = append(blocks, unpack(record.Value))
		}
		slices.SortFunc(blocks, func(a, b *block) int { return strings.Compare(a.key, b.key) })
		x.chats[chat] = blocks
	}
	return nil
}

func chatOf(key string) string { return path.Base(path.Dir(key)) }

// blocksOf returns a chat's blocks. The first chat of the first search is read alone, so that its hits show at once.
func (x *Index) blocksOf(chat string, alone bool) ([]*block, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.chats != nil {
		x.chats[chat] = x.upgraded(chat, x.chats[chat])
		return x.chats[chat], nil
	}
	prefix := keyPrefix
	if alone {
		prefix += chat + "/"
	}
	records, err := x.Read(prefix, prefix+"\uffff")
	if err != nil {
		return nil, err
	}
	chats := map[string][]*block{}
	for _, record := range records {
		if record[0] > blockFormat {
			return nil, store.ErrNewer
		}
		b := unpack(record)
		chats[chatOf(b.key)] = append(chats[chatOf(b.key)], b)
	}
	if chats[chat] = x.upgraded(chat, chats[chat]); !alone {
		x.chats = chats
	}
	return chats[chat], nil
}

// Find searches the chats that are not deleted: the request's own first, then the latest first. It gives
// found each chat's hits, up to limit in all, and stops if that returns false. It returns the number of matches.
func (x *Index) Find(request wire.Search, chats []wire.ChatInfo, limit int, found func([]wire.Hit) bool) (int, error) {
	query, err := Parse(request.Query)
	if err != nil || len(query) == 0 && !request.Bookmarks {
		return 0, err
	}
	chats = slices.DeleteFunc(slices.Clone(chats), func(info wire.ChatInfo) bool {
		return info.Shelf == events.Deleted || request.OnlyChat && info.ID != request.Chat || request.Bookmarks && len(info.Pins) == 0
	})
	slices.SortFunc(chats, func(a, b wire.ChatInfo) int {
		return cmp.Or(cmp.Compare(b.UpdatedAt, a.UpdatedAt), strings.Compare(a.ID, b.ID))
	})
	if own := slices.IndexFunc(chats, func(info wire.ChatInfo) bool { return info.ID == request.Chat }); own > 0 {
		chats = slices.Concat(chats[own:own+1], chats[:own], chats[own+1:])
	}
	if request.Bookmarks {
		chats = topsFirst(chats)
	}
	total := 0
	for _, info := range chats {
		blocks, err := x.blocksOf(info.ID, info.ID == request.Chat)
		if err != nil {
			return total, err
		}
		var hits []wire.Hit
		before := total
		for _, b := range slices.Backward(blocks) {
			if !query.mayMatch(b.folded) {
				continue
			}
			for _, m := range slices.Backward(b.messages) {
				start, end, ok := query.firstMatch(b.folded[m.start:m.end])
				if !ok || request.Bookmarks && !slices.Contains(info.Pins, m.seq) {
					continue
				}
				if total++; total <= limit {
					hits = append(hits, hitIn(b.text[m.start:m.end], start, end, wire.ItemRef{Chat: info.ID, Item: strconv.Itoa(m.seq)}, m.fromUser))
				}
			}
		}
		// A chat with a hit is listed under its title already.
		if start, end, ok := query.firstMatch(fold([]byte(info.Title))); ok && total == before && !request.Bookmarks {
			if total++; total <= limit {
				hits = append(hits, hitIn([]byte(info.Title), start, end, wire.ItemRef{Chat: info.ID}, false))
			}
		}
		if hits != nil && !found(hits) {
			break
		}
	}
	return total, nil
}

// topsFirst lists a chat once for its pinned bookmarks and once for the rest, so that no limit cuts off a pinned one.
func topsFirst(chats []wire.ChatInfo) []wire.ChatInfo {
	var tops, rest []wire.ChatInfo
	for _, info := range chats {
		if len(info.Tops) > 0 {
			tops = append(tops, wire.ChatInfo{ID: info.ID, Pins: info.Tops})
		}
		info.Pins = slices.DeleteFunc(slices.Clone(info.Pins), func(seq int) bool { return slices.Contains(info.Tops, seq) })
		rest = append(rest, info)
	}
	return append(tops, rest...)
}

func hitIn(text []byte, start, end int, ref wire.ItemRef, fromUser bool) wire.Hit {
	from, to, after := start, end, contextRunes
	if start == end {
		// A bookmark has no match to show, only its beginning.
		after *= 4
	}
	for range contextRunes {
		_, size := utf8.DecodeLastRune(text[:from])
		from -= size
	}
	for range after {
		_, size := utf8.DecodeRune(text[to:])
		to += size
	}
	hit := wire.Hit{Message: ref, FromUser: fromUser, Before: string(text[from:start]), Match: string(text[start:end]), After: string(text[end:to])}
	if from > 0 {
		hit.Before = "…" + hit.Before
	}
	if to < len(text) {
		hit.After += "…"
	}
	return hit
}
