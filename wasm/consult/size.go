package consult

import (
	"outrigger/shared/events"
	"outrigger/wasm/llm"
)

// What a provider adds around our text, in tokens, on the high side.
const (
	MessageTokens = 8
	CallTokens    = 16
	ImageTokens   = 1600
)

// Measure is a way to size Text: its bytes, or its exact tokens.
type Measure func(string) int

// InBytes bounds tokens from above, with no need of the vocabulary.
func InBytes(text string) int { return len(text) }

// PrefixSize is that of the part of a request that comes before its messages.
func PrefixSize(system string, tools []llm.Tool, size Measure) int {
	total := MessageTokens + size(system)
	for _, tool := range tools {
		total += CallTokens + size(tool.Name) + size(tool.Description) + size(string(tool.Schema))
	}
	return total
}

func messageSize(text string, calls []events.Call, size Measure) int {
	total := size(text)
	for _, call := range calls {
		total += size(call.Tool) + size(call.Args)
	}
	return total
}

// RequestSize is that of a whole request.
func RequestSize(request llm.Request, size Measure) int {
	total := PrefixSize(request.System, request.Tools, size)
	for _, message := range request.Messages {
		total += MessageTokens + messageSize(message.Text, message.Calls, size) + len(message.Images)*ImageTokens
	}
	return total
}
