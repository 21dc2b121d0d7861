package proxy

import (
	"github.com/tidwall/gjson"
)

// protocol is all that differs between the APIs that generate answers. Limits, filter and record are shared.
type protocol interface {
	// path follows the base URL, at the gateway and at the model's server.
	path() string
	// check refuses a request that would get round the gateway.
	check(request gjson.Result) error
	// read says what a streamed event or a whole reply holds.
	read(event gjson.Result) reading
	// frame writes an event as it goes to the caller.
	frame(stream []byte, event gjson.Result) []byte
	// endsWithDone is true where [DONE] closes a stream, and not the model's last event.
	endsWithDone() bool
}

type reading struct {
	pieces                    []piece
	inputTokens, outputTokens int64
	// finished means that the model has ended its turn.
	finished bool
	// failure is the body of an error that the model's server sent as if it were an answer.
	failure string
}

type piece struct {
	// strand names it within the answer, and label in the record.
	strand, label, text string
	isJSON              bool
	// whole marks a text that is given in full, and may have been streamed before.
	whole bool
}

func isFailure(reply gjson.Result) bool {
	reported := reply.Get("error")
	return reported.Str != "" || reported.Get("message").Exists() || reply.Get("object").Str == "error"
}

func appendData(stream []byte, data string) []byte {
	return append(append(append(stream, "data: "...), data...), "\n\n"...)
}
