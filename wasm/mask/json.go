package mask

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// InJSON changes the strings and numbers of a JSON text, and leaves every other byte as it is. change is given
// each with the name of the field that holds it. Text that is no JSON is changed whole.
func InJSON(text string, change func(name, value string) string) string {
	if !json.Valid([]byte(text)) {
		return change("", text)
	}
	return replaceScalars(text, func(name, raw string) string {
		if name == asKey {
			name = ""
		}
		value := raw
		if raw[0] == '"' {
			value = gjson.Parse(raw).Str
		}
		if changed := change(name, value); changed != value {
			return string(quote(changed))
		}
		return raw
	})
}

// asKey is the name given with a field's own name.
const asKey = "\x00"

// replaceScalars changes each string and number of sound JSON, as it is written.
func replaceScalars(text string, change func(name, raw string) string) string {
	var out strings.Builder
	name, kept := "", 0
	for at := 0; at < len(text); at++ {
		from := at
		switch {
		case text[at] == '"':
			at = endOfString(text, at)
		case isDigit(text[at]) || text[at] == '-':
			at = skip(text, at, inNumber) - 1
		default:
			continue
		}
		raw, holder := text[from:at+1], name
		if byteAt(text, skip(text, at+1, func(c byte) bool { return c <= ' ' })) == ':' {
			name, holder = gjson.Parse(raw).Str, asKey
		}
		if changed := change(holder, raw); changed != raw {
			out.WriteString(text[kept:from])
			out.WriteString(changed)
			kept = at + 1
		}
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

func inNumber(c byte) bool { return isDigit(c) || among("+-.eE", c) }

// endOfString returns the place of the quote that closes the one at a place, or that of the last byte.
func endOfString(text string, at int) int {
	for at++; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return min(at, len(text)-1)
}

func quote(text string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return bytes.TrimSpace(out.Bytes())
}
