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
	var out strings.Builder
	name, kept := "", 0
	for at := 0; at < len(text); at++ {
		from := at
		switch {
		case text[at] == '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case isDigit(text[at]) || text[at] == '-':
			at = skip(text, at, func(c byte) bool { return isDigit(c) || among("+-.eE", c) }) - 1
		default:
			continue
		}
		value, holder := text[from:at+1], name
		if text[from] == '"' {
			value = gjson.Parse(value).Str
		}
		if byteAt(text, skip(text, at+1, func(c byte) bool { return c <= ' ' })) == ':' {
			name, holder = value, ""
		}
		if changed := change(holder, value); changed != value {
			out.WriteString(text[kept:from])
			out.Write(quote(changed))
			kept = at + 1
		}
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

func quote(text string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return bytes.TrimSpace(out.Bytes())
}
