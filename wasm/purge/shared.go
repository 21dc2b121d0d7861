package purge

import (
	"bytes"
	"encoding/json"
	"slices"

	"outrigger/shared/events"
	"outrigger/wasm/journal"
	"outrigger/wasm/store"
)

// prototypeCard is the kind of card by which preview_ui shows a prototype. Its data is the ID.
const prototypeCard = "prototype"

func encoded(value any) []byte {
	data, _ := json.Marshal(value) // plain data
	return data
}

func asMessage(text string) []byte { return append([]byte(`"text":`), encoded(text)...) }

func asPrototypeCard(id string) []byte {
	return encoded(events.Card{Kind: prototypeCard, Data: encoded(id)})
}

// inNone returns the things that none of the chats holds, where spell gives a thing as a stored event would have it.
// Nothing lists a thing's chats, so this reads journals until it has found each.
func inNone(s store.Store, chats, things []string, spell func(string) []byte) ([]string, error) {
	missing := slices.Clone(things)
	for _, id := range chats {
		if len(missing) == 0 {
			break
		}
		stored, err := journal.Stored(s, id)
		if err != nil {
			return nil, err
		}
		all := bytes.Join(stored, nil)
		missing = slices.DeleteFunc(missing, func(thing string) bool { return bytes.Contains(all, spell(thing)) })
	}
	return missing, nil
}
