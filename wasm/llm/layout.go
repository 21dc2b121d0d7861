package llm

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
)

// slot is one part of a reply whose parts must go back in their order. Only reasoning is
// stored here: text and calls are the Message's, whose caller may have changed them.
type slot struct {
	Reasoning json.RawMessage `json:"reasoning,omitempty"`
	// Text is how many bytes of the message's text go here, and Phase is OpenAI's label for them.
	Text  int    `json:"text,omitempty"`
	Phase string `json:"phase,omitempty"`
	Call  bool   `json:"call,omitempty"`
}

// layoutToKeep returns the slots, or nil when the message alone says as much.
func layoutToKeep(slots []slot) any {
	if slices.ContainsFunc(slots, func(s slot) bool { return s.Reasoning != nil || s.Phase != "" }) {
		return slots
	}
	return nil
}

// replay lists an assistant message's parts in the order of its layout, which may be absent.
func replay(message *Message, layout gjson.Result, text func(text, phase string) any, call func(events.Call) any) []any {
	slots, unsentText, unsentCalls := layout.Array(), message.Text, message.Calls
	laidOut := 0
	for _, slot := range slots {
		laidOut += count(slot, "text")
	}
	// Reasoning waits for a part that follows it: servers refuse it at the end.
	var parts, reasoning []any
	add := func(part any) { parts, reasoning = append(append(parts, reasoning...), part), nil }
	addText := func(length int, phase string) {
		if strings.TrimSpace(unsentText[:length]) != "" {
			add(text(unsentText[:length], phase))
		}
		unsentText = unsentText[length:]
	}
	for _, slot := range slots {
		switch kept := slot.Get("reasoning"); {
		case kept.IsObject():
			reasoning = append(reasoning, raw(kept))
		case laidOut != len(message.Text):
			addText(len(unsentText), slot.Get("phase").Str)
		default:
			addText(count(slot, "text"), slot.Get("phase").Str)
		}
		if slot.Get("call").Bool() && len(unsentCalls) > 0 {
			add(call(unsentCalls[0]))
			unsentCalls = unsentCalls[1:]
		}
	}
	addText(len(unsentText), "")
	for _, unsent := range unsentCalls {
		add(call(unsent))
	}
	if len(parts) == 0 {
		return []any{text(orBlank(""), "")}
	}
	return parts
}
