package llm

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// ObjectIn returns the JSON object in a reply, which models like to wrap in prose or a code fence.
// If there is none, nothing exists in the result.
func ObjectIn(reply string) gjson.Result {
	var object json.RawMessage
	if start := strings.IndexByte(reply, '{'); start >= 0 {
		_ = json.NewDecoder(strings.NewReader(reply[start:])).Decode(&object) // object stays empty
	}
	return gjson.ParseBytes(object)
}
