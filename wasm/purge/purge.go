// Package purge removes all that chats have left, in the core's records and in the browser.
//
// Each step can be done again, and a journal goes only after what it leads to. So a worker that finds a chat's line marked
// starts from the top, however far the last one got.
package purge

import (
	"slices"

	"github.com/tidwall/gjson"

	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/search"
	"outrigger/wasm/store"
)

const (
	// batchEvents bounds how much is in memory at a time, while sparing each short chat a commit of its own.
	batchEvents = 5000
	// titleRunes is more than a group of tabs shows.
	titleRunes = 60
)

// Browser holds what is not among the core's records.
type Browser interface {
	Typed() (wire.Typed, error)
	RemoveTraces(wire.Traces) error
}

// Chats deletes chats, but for their lines in the list. staying are all the others, the latest first.
func Chats(s store.Store, browser Browser, ids, staying []string) error {
	typed, err := browser.Typed()
	if err != nil {
		return err
	}
	// An input that names no chat is kept only for a chat that stays.
	if typed.Inputs, err = inNone(s, staying, typed.Inputs, asMessage); err != nil {
		return err
	}
	var batch []journal.Remains
	size := 0
	for i, id := range ids {
		remains, err := journal.ReadRemains(s, id)
		if err != nil {
			return err
		}
		if batch, size = append(batch, remains), size+len(remains.Events); size >= batchEvents || i == len(ids)-1 {
			if err := remove(s, browser, batch, typed, staying); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	return nil
}

func remove(s store.Store, browser Browser, batch []journal.Remains, typed wire.Typed, staying []string) (err error) {
	var traces wire.Traces
	var texts [][]byte
	var gone []store.Record
	for _, remains := range batch {
		trace(&traces, remains)
		texts, gone = append(texts, remains.Texts...), append(gone, remains.Removal()...)
	}
	traces.Typed = wire.Typed{Inputs: typed.Inputs, Searches: search.Touching(typed.Searches, texts)}
	if traces.Files, err = journal.FilesOnlyOf(s, batch); err != nil {
		return err
	}
	if traces.Prototypes, err = inNone(s, staying, traces.Prototypes, asPrototypeCard); err != nil {
		return err
	}
	if err := browser.RemoveTraces(traces); err != nil {
		return err
	}
	return s.Commit(gone...)
}

// trace adds what a chat's events name.
func trace(traces *wire.Traces, remains journal.Remains) {
	traces.Chats = append(traces.Chats, remains.ID)
	first := true
	for _, event := range remains.Events {
		switch {
		case event.Titled != nil:
			traces.Titles = append(traces.Titles, event.Titled.Title)
		case event.Message != nil && first:
			traces.Titles, first = append(traces.Titles, chat.Clip(event.Message.Text, titleRunes), event.Message.Skill), false
		case event.Result != nil && event.Result.Card != nil && event.Result.Card.Kind == prototypeCard:
			if id := gjson.ParseBytes(event.Result.Card.Data).Str; !slices.Contains(traces.Prototypes, id) {
				traces.Prototypes = append(traces.Prototypes, id)
			}
		}
	}
}
