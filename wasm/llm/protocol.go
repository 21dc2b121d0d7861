package llm

import (
	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

// protocol is all that differs between the providers' APIs. Retries and diagnoses are shared.
type protocol interface {
	// path follows the base URL.
	path() string
	authorize(header http.Header, to target)
	// open returns the body up to where its first message goes.
	open(request Request, d dialect, stream bool) []byte
	encode(message *Message, d dialect) encoding
	// join appends the messages to an opened body, which "]}" then closes.
	join(body []byte, messages []*encoding) []byte
	parser(out *draft) parser
}

// parser reads one response, streamed or plain, into a draft.
type parser interface {
	event(data gjson.Result) error
	// whole fails with errForeign when the body is not of this protocol.
	whole(body gjson.Result) error
	// native completes the draft, and returns what must be sent back with it, or nil.
	native() any
}

var protocols = map[settings.API]protocol{
	settings.ChatCompletions: chatProtocol{},
	settings.Responses:       responsesProtocol{},
	settings.Messages:        messagesProtocol{},
	ollamaAPI:                ollamaProtocol{},
}

// dialect is everything about a server that the bytes of a request depend on.
type dialect struct {
	api   settings.API
	model string
	// source marks the Native data that this server and model can read.
	source string
	quirks quirk
	// numbering is the place of one message's calls in the request, where their IDs depend on it.
	numbering
}

func (d dialect) has(q quirk) bool { return d.quirks&q != 0 }

func (d dialect) limitsOutput() bool { return d.has(needsMaxTokens) && !d.has(refusesMaxTokens) }

// nativeOf returns the message's Native data if this model made it.
func (d dialect) nativeOf(message *Message) gjson.Result {
	if message.Native == nil || message.Native.Source != d.source || d.has(refusesNative) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(message.Native.Data)
}
