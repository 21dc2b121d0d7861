package mask

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// exactDigits is as many as a JavaScript number is sure to keep.
const exactDigits = 15

// isData reports whether a text is a JSON object or array, or has one on each line.
func isData(text string) bool {
	holds := func(text string) bool {
		text = strings.TrimSpace(text)
		return text != "" && among("{[", text[0]) && json.Valid([]byte(text))
	}
	if text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")); holds(text) {
		return true
	}
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" && !holds(line) {
			return false
		}
	}
	return text != ""
}

// Parsable keeps JSON sound once it is masked, for a script that parses it: a masked number becomes a string.
func Parsable(original, masked string) string {
	if masked == original || !isData(original) {
		return masked
	}
	var out strings.Builder
	kept, read := 0, 0
	for found := range placeholders(masked) {
		for ; read < found.from; read++ {
			if masked[read] == '"' {
				read = endOfString(masked, read)
			}
		}
		if read > found.from {
			continue // it is in a string
		}
		from := skipBack(masked, found.from, inNumber)
		read = skip(masked, found.to, inNumber)
		out.WriteString(masked[kept:max(from, kept)] + `"` + masked[max(from, kept):read] + `"`)
		kept = read
	}
	return out.String() + masked[kept:]
}

// Numbers tells which values of which fields were read as numbers, and never as strings.
type Numbers map[[2]string]bool

// Note takes in a JSON value, and the JSON in its strings.
func (n Numbers) Note(value string) {
	replaceScalars(value, func(name, raw string) string {
		if raw[0] != '"' {
			if _, seen := n[[2]string{name, raw}]; !seen {
				n[[2]string{name, raw}] = true
			}
		} else if text := gjson.Parse(raw).Str; skip(text, 0, inNumber) == len(text) {
			n[[2]string{name, text}] = false
		} else if isData(text) {
			n.Note(text)
		}
		return raw
	})
}

// RestoreJSON puts the values back in a JSON value and in the JSON that its strings hold. What was a number is one again.
func (v *Vault) RestoreJSON(value string, numbers Numbers) string {
	return replaceScalars(value, func(name, raw string) string {
		text := gjson.Parse(raw).Str
		if !Holds(text) {
			return raw
		}
		if isData(text) {
			text = v.withNumbers(text, numbers)
		}
		if text = v.Restore(text); len(text) <= exactDigits && numbers[[2]string{name, text}] {
			return text
		}
		return string(quote(text))
	})
}

// withNumbers undoes Parsable.
func (v *Vault) withNumbers(text string, numbers Numbers) string {
	return replaceScalars(text, func(name, raw string) string {
		if !Holds(raw) {
			return raw
		}
		if number := v.Restore(strings.Trim(raw, `"`)); numbers[[2]string{name, number}] {
			return number
		}
		return raw
	})
}
