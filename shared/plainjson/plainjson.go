// Package plainjson encodes data that cannot fail to encode: what came from JSON, or is made of strings, numbers, lists and maps.
package plainjson

import "encoding/json"

// Of returns the JSON of plain data.
func Of(data any) json.RawMessage {
	encoded, _ := json.Marshal(data)
	return encoded
}
