package search

import (
	"bytes"
	"testing"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

// FuzzQuery holds that a match lies within the text, and that the quick test never rules one out.
func FuzzQuery(f *testing.F) {
	f.Add("FERRY & 06:40 | 半价", "The ferry leaves at 06:40")
	f.Add("İ｜＆ẞ", "\xe3İẞ")
	f.Fuzz(func(t *testing.T, typed, text string) {
		query, err := Parse(typed)
		if err != nil {
			return
		}
		folded := fold([]byte(text))
		start, end, found := query.firstMatch(folded)
		if len(folded) != len(text) || found && (start > end || end > len(text) || !query.mayMatch(folded)) {
			t.Errorf("%q matches %q from %d to %d", typed, text, start, end)
		}
	})
}

// FuzzBlock holds that messages come out of a block as they went in, each folded as it would be alone.
func FuzzBlock(f *testing.F) {
	f.Add("İstanbul \xe3", "\x80半价 ẞ")
	f.Fuzz(func(t *testing.T, first, second string) {
		state := chat.Replay("chat", []events.Event{{Seq: 1, Message: &events.Message{ID: "a", Text: first}}, {Seq: 2, Message: &events.Message{ID: "b", Text: second}}})
		var got string
		for _, record := range Records(state, state.Events) {
			b := unpack(record.Value)
			for _, m := range b.messages {
				if got += string(b.text[m.start:m.end]); !bytes.Equal(b.folded[m.start:m.end], fold([]byte(textOf(state, m.seq)))) {
					t.Errorf("message %d is folded as %q", m.seq, b.folded[m.start:m.end])
				}
			}
		}
		if got != oneLine(first+" ")+oneLine(second+" ") {
			t.Errorf("got %q", got)
		}
	})
}
