package search

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/store"
)

const (
	keyPrefix = "text/"
	// blockEvents is how many events' messages share a record. Each new message rewrites its record.
	blockEvents = 256
	// blockFormat 1 held Markdown as it was written, and no file's name.
	blockFormat = 2
)

// block is the messages of one record: "text/<chat>/<number>". Its bytes are the format, the
// length and bytes of the key, and then for each message twice its Seq (plus one for the
// user's), its length and its text. Numbers are unsigned varints.
type block struct {
	key          string
	text, folded []byte
	messages     []message
}

type message struct {
	seq, start, end int
	fromUser        bool
}

// Records returns the text records that the events, which the state holds already, have changed.
func Records(state *chat.State, added []events.Event) []store.Record {
	changed := map[int]bool{}
	for _, event := range added {
		if from := state.Redrawn[event.Seq]; from > 0 {
			for seq := from; seq < event.Seq; seq++ {
				changed[seq/blockEvents] = true
			}
		} else if textOf(state, event.Seq) != "" {
			changed[event.Seq/blockEvents] = true
		}
	}
	var records []store.Record
	for _, number := range slices.Sorted(maps.Keys(changed)) {
		key := fmt.Sprintf("%s%s/%06d", keyPrefix, state.ID, number)
		packed := appendText([]byte{blockFormat}, key)
		for seq := number * blockEvents; seq < (number+1)*blockEvents; seq++ {
			if text := textOf(state, seq); text != "" {
				tag := uint64(2 * seq)
				if state.Events[seq-1].Message != nil {
					tag++
				}
				packed = appendText(binary.AppendUvarint(packed, tag), text)
			}
		}
		records = append(records, store.Record{Key: key, Value: packed})
	}
	return records
}

// Prefix starts the keys of a chat's text records.
func Prefix(chat string) string { return keyPrefix + chat + "/" }

func appendText(packed []byte, text string) []byte {
	return append(binary.AppendUvarint(packed, uint64(len(text))), text...)
}

func unpack(packed []byte) *block {
	at := 1
	number := func() int {
		value, size := binary.Uvarint(packed[at:])
		at += size
		return int(value)
	}
	length := number()
	b := &block{key: string(packed[at : at+length]), text: packed, folded: bytes.Clone(packed)}
	for at += length; at < len(packed); at += length {
		header := at
		tag := number()
		length = number()
		// Read as text, a header could swallow the start of the message.
		clear(b.folded[header:at])
		b.messages = append(b.messages, message{seq: tag / 2, fromUser: tag%2 == 1, start: at, end: at + length})
	}
	fold(b.folded)
	return b
}
