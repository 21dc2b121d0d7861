package search

import (
	"strings"

	"outrigger/wasm/chat"
	"outrigger/wasm/markdown"
)

// textOf returns a message as the transcript shows it, with its files' names, or "" for any other event.
func textOf(state *chat.State, seq int) string {
	if seq < 1 || seq > len(state.Events) || state.Rewound(seq) {
		return ""
	}
	if message := state.Events[seq-1].Message; message != nil {
		parts := []string{message.Text, message.Selection}
		for _, file := range message.Attachments {
			parts = append(parts, file.Name)
		}
		return oneLine(strings.Join(parts, " "))
	}
	said := state.Said(seq)
	if said == "" {
		return ""
	}
	round := state.Replies[seq]
	if round.Searchable == "" {
		round.Searchable = oneLine(markdown.Plain(said))
	}
	return round.Searchable
}

// oneLine lets a phrase match however it is spaced.
func oneLine(text string) string {
	// A list of the words would be several times the size of the text.
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}
