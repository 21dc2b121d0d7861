package chat

import (
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"

	"outrigger/shared/plainjson"
)

const (
	// maxRepeatedBytes of arguments go back to the model in any window. Merely counting the tokens of more takes seconds.
	maxRepeatedBytes = 200_000
	// stubBytes of short arguments stay in a stub, to tell which call it was.
	stubBytes = 200
)

// ArgsID names the call's arguments in a Compacted event.
func (c *Call) ArgsID() string { return "#args/" + c.ID }

// ArgsInHistory are the arguments as the model gets them back.
func (c *Call) ArgsInHistory() string {
	switch {
	case c.stub != "":
		return c.stub
	case c.CutOff || len(c.Args) > maxRepeatedBytes:
		return c.Stub()
	default:
		return c.Args
	}
}

// Stub is a short JSON object in place of the arguments. A long value goes together with its name, so that a model
// which copies the call cannot write a placeholder in earnest.
func (c *Call) Stub() string {
	stub, room := map[string]any{}, stubBytes
	gjson.Parse(c.Args).ForEach(func(name, value gjson.Result) bool {
		if size := len(name.Str) + len(value.Raw); name.Str != "" && size <= room && gjson.Valid(value.Raw) {
			stub[name.Str], room = json.RawMessage(value.Raw), room-size
		}
		return true
	})
	stub["not_repeated"] = fmt.Sprintf("The rest of the %d bytes that you sent is left out of the history.", len(c.Args))
	return string(plainjson.Of(stub))
}
