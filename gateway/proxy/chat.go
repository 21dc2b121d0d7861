package proxy

import (
	"cmp"
	"strconv"

	"github.com/tidwall/gjson"
)

// chatCompletions is OpenAI's Chat Completions, as its many imitators speak it.
type chatCompletions struct{}

func (chatCompletions) path() string { return "chat/completions" }

func (chatCompletions) check(gjson.Result) error { return nil }

func (chatCompletions) endsWithDone() bool { return true }

func (chatCompletions) frame(stream []byte, event gjson.Result) []byte {
	return appendData(stream, event.Raw)
}

func (chatCompletions) read(event gjson.Result) reading {
	if isFailure(event) {
		return reading{failure: event.Raw}
	}
	found := reading{inputTokens: event.Get("usage.prompt_tokens").Int(), outputTokens: event.Get("usage.completion_tokens").Int()}
	for _, choice := range event.Get("choices").Array() {
		found.finished = found.finished || choice.Get("finish_reason").Str != ""
		for _, piece := range piecesOf(choice) {
			if piece.text != "" {
				piece.strand = cmp.Or(choice.Get("index").Raw, "0") + piece.strand
				found.pieces = append(found.pieces, piece)
			}
		}
	}
	return found
}

func piecesOf(choice gjson.Result) []piece {
	delta := choice.Get("delta")
	if !delta.IsObject() {
		delta = choice.Get("message")
	}
	var pieces []piece
	for _, field := range []string{"reasoning_content", "reasoning", "refusal"} {
		pieces = append(pieces, piece{strand: field, label: "[" + field + "] ", text: delta.Get(field).Str})
	}
	for _, detail := range delta.Get("reasoning_details").Array() {
		pieces = append(pieces, piece{strand: "details", label: "[reasoning] ", text: detail.Get("text").Str + detail.Get("summary").Str})
	}
	for _, block := range delta.Get("thinking_blocks").Array() {
		pieces = append(pieces, piece{strand: "blocks", label: "[reasoning] ", text: block.Get("thinking").Str})
	}
	for _, part := range delta.Get("content").Array() {
		if !part.IsObject() {
			pieces = append(pieces, piece{text: part.Str})
			continue
		}
		for _, thought := range part.Get("thinking.#.text").Array() {
			pieces = append(pieces, piece{strand: "thinking", label: "[reasoning] ", text: thought.Str})
		}
		pieces = append(pieces, piece{text: part.Get("text").Str})
	}
	for i, call := range delta.Get("tool_calls").Array() {
		name, text := "call "+cmp.Or(call.Get("index").Raw, strconv.Itoa(i)), call.Get("function.name").Str
		if text != "" {
			text += " "
		}
		pieces = append(pieces, piece{strand: name, label: "[call] ", text: text + call.Get("function.arguments").String(), isJSON: true})
	}
	return pieces
}
