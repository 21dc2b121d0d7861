package scripts

import (
	"bytes"
	"encoding/json"

	"github.com/tidwall/gjson"

	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/mask"
)

// A script is a model's own code, and could spell a value in a way that no mask finds. So with masking on it sees what the
// model would see, and the values come back only in the files that it writes and where the gate puts them.

func (p *play) masked(text string, call *chat.Call) string {
	if !p.r.Settings().Masking {
		return text
	}
	return mask.Parsable(text, p.r.Vault().Mask(text, call.ResultSeq))
}

func (p *play) maskedValue(call *chat.Call) (json.RawMessage, error) {
	if call.Result.ValueID != "" {
		return nil, endWith("Masking was switched on while it ran, so it could not go on.")
	}
	return mapTexts(call.Result.Value, func(text string) string { return p.masked(text, call) }), nil
}

// mapTexts changes each key, string and number of a JSON value, and keeps their order. A number that changes becomes a string.
func mapTexts(value []byte, change func(string) string) []byte {
	var out bytes.Buffer
	var write func(gjson.Result)
	write = func(part gjson.Result) {
		if part.Type != gjson.JSON {
			text := part.Raw
			if part.Type == gjson.String {
				text = part.Str
			}
			if changed := change(text); changed != text {
				out.Write(plainjson.Of(changed))
			} else {
				out.WriteString(part.Raw)
			}
			return
		}
		brackets, comma := "[]", ""
		if part.IsObject() {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for key, inner := range part.ForEach {
			out.WriteString(comma)
			if comma = ","; part.IsObject() {
				write(key)
				out.WriteByte(':')
			}
			write(inner)
		}
		out.WriteByte(brackets[1])
	}
	write(gjson.ParseBytes(value))
	return out.Bytes()
}
