package journal

import (
	"encoding/json"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/search"
	"outrigger/wasm/store"
)

// PurgingLine replaces a chat's line in the list with one that only says that the chat must go.
func PurgingLine(id string) store.Record {
	return store.JSON("chat/"+id, wire.ChatInfo{ID: id, Shelf: events.Deleted, Purging: true})
}

// NoLine deletes a chat's line.
func NoLine(id string) store.Record { return store.Record{Key: "chat/" + id} }

// Stored returns a chat's events as JSON.
func Stored(s store.Store, id string) ([][]byte, error) {
	return s.Read("event/"+id+"/", "event/"+id+"/\uffff")
}

// Remains are a chat as far as deleting it must know. Unlike Open, reading them refuses no event: a damaged chat can go too.
type Remains struct {
	ID     string
	Events []events.Event
	// Texts are all that was said and found in it, as it is stored and as it is searched.
	Texts [][]byte
	Files []string
}

// ReadRemains reads what is left of a chat.
func ReadRemains(s store.Store, id string) (Remains, error) {
	remains := Remains{ID: id}
	stored, err := Stored(s, id)
	if err != nil {
		return remains, err
	}
	for _, value := range stored {
		var event events.Event
		_ = json.Unmarshal(value, &event) // whatever fields could be read will do
		remains.Events, remains.Files = append(remains.Events, event), append(remains.Files, filesOf(event)...)
		// The system prompt and the tools are in every chat.
		if event.Offered == nil && event.Briefed == nil {
			remains.Texts = append(remains.Texts, value)
		}
	}
	slices.Sort(remains.Files)
	blocks, err := s.Read(search.Prefix(id), search.Prefix(id)+"\uffff")
	remains.Files, remains.Texts = slices.Compact(remains.Files), append(remains.Texts, blocks...)
	return remains, err
}

// Removal returns the records that delete the chat, but for its line and what it added to each day's usage.
func (r Remains) Removal() []store.Record {
	gone := []store.Record{store.Without("event/" + r.ID + "/"), store.Without(search.Prefix(r.ID)), {Key: tailKey(r.ID)}}
	for _, file := range r.Files {
		gone = append(gone, store.Record{Key: usersOf(file) + r.ID})
	}
	return gone
}

// FilesOnlyOf returns the files that no chat but these refers to.
func FilesOnlyOf(s store.Store, chats []Remains) (only []string, _ error) {
	going := map[string]int{}
	for _, chat := range chats {
		for _, file := range chat.Files {
			going[file]++
		}
	}
	for file, count := range going {
		users, err := store.List[bool](s, usersOf(file))
		if err != nil {
			return nil, err
		}
		if len(users) <= count {
			only = append(only, file)
		}
	}
	return only, nil
}
