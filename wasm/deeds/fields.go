package deeds

import (
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxNesting is how deep JSON is taken apart. What lies deeper counts as one value.
const maxNesting = 12

type field struct{ name, value string }

// fieldsOf takes a body apart. One of an unknown form is a single field with no name.
func fieldsOf(body, contentType string) []field {
	media, parameters, _ := mime.ParseMediaType(contentType) // pages send JSON under any type, or none
	switch start := strings.TrimSpace(body); {
	case start == "":
		return nil
	case (start[0] == '{' || start[0] == '[') && gjson.Valid(body):
		return inJSON(nil, "", gjson.Parse(body), 0)
	case media == "multipart/form-data":
		return inParts(body, parameters["boundary"])
	case media == "application/x-www-form-urlencoded":
		return inQuery(body)
	default:
		return []field{{value: body}}
	}
}

func inQuery(query string) (fields []field) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return []field{{value: query}}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		for _, value := range values[name] {
			fields = append(fields, field{name, value})
		}
	}
	return fields
}

func inJSON(fields []field, path string, value gjson.Result, depth int) []field {
	if value.Type != gjson.JSON || depth == maxNesting {
		return append(fields, field{path, value.String()})
	}
	for key, inner := range value.ForEach {
		fields = inJSON(fields, strings.TrimPrefix(path+"."+key.String(), "."), inner, depth+1)
	}
	return fields
}

// inParts reads as far as the body goes, which may be cut short.
func inParts(body, boundary string) (fields []field) {
	for parts := multipart.NewReader(strings.NewReader(body), boundary); ; {
		part, err := parts.NextPart()
		if err != nil {
			return fields
		}
		value := part.FileName()
		if value == "" {
			text, _ := io.ReadAll(part)
			value = string(text)
		}
		fields = append(fields, field{part.FormName(), value})
	}
}

// holdsAny reports whether the last part of a field's name has one of the words, whatever its case and its separators.
func (f field) holdsAny(words ...string) bool {
	name := strings.ToLower(f.name[strings.LastIndexByte(f.name, '.')+1:])
	name = strings.NewReplacer("_", "", "-", "").Replace(name)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// isVolatile reports whether a page would give the field another value each time that the same thing is asked for.
func (f field) isVolatile() bool {
	return slices.Contains([]string{"_", "_t", "_ts", "ts"}, f.name) || f.holdsAny(
		"csrf", "xsrf", "token", "nonce", "idempoten", "timestamp", "requestid", "traceid", "correlationid", "mutationid",
		"viewstate", "eventvalidation", "captcha", "formbuildid", "formkey",
	)
}

// isSecret keeps a field out of the journal, even as part of a hash, from which a short one could be found again.
func (f field) isSecret() bool {
	return f.holdsAny("password", "passwd", "pwd", "passcode", "passphrase", "secret", "otp", "cvv", "cvc", "securitycode") ||
		strings.EqualFold(f.name, "pin") || strings.EqualFold(f.name, "pass")
}
