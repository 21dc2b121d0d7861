package recording

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

var (
	// recordKey is a number, a code such as INV-1042, a UUID or a hash, with any extension after it.
	recordKey = lazy.Regexp(`^(\d+|[A-Z]{1,6}-?\d[\d-]*|[A-Za-z]{1,6}-\d{2,}|[\da-f]{8}-[\da-f-]{27}|[\da-f]{16,})(\.\w+)?$`)
	// plural names a list, such as issues, even if the message has the word.
	plural  = lazy.Regexp(`^[a-z]{3,}[^su]s$`)
	keyName = lazy.Regexp(`(^|_|-)(id|no|number|key)$|[a-z]Id$`)
	// pageWords name what is done with a record, and never the record.
	pageWords = strings.Fields("new add create edit change update delete remove view show list search settings details import export index admin")
)

// address makes parameters of the records that a path names, and of the query's values that the user gave.
func (v *values) address(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return workflow.Literal(address)
	}
	end := strings.Index(address, parsed.Host) + len(parsed.Host)
	rest, fragment, hasFragment := strings.Cut(address[end:], "#")
	template := workflow.Literal(address[:end]) + v.route(rest)
	switch {
	case strings.HasPrefix(fragment, "/"):
		return template + "#" + v.route(fragment)
	case hasFragment:
		return template + "#" + workflow.Literal(fragment)
	default:
		return template
	}
}

func (v *values) route(route string) string {
	path, query, hasQuery := strings.Cut(route, "?")
	segments := strings.Split(path, "/")
	for i := len(segments) - 1; i > 0; i-- {
		segments[i] = v.segment(segments[i-1], segments[i])
	}
	if path = strings.Join(segments, "/"); !hasQuery {
		return path
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		key, encoded, _ := strings.Cut(pair, "=")
		switch value, err := url.QueryUnescape(encoded); {
		case err != nil || value == "":
			pairs[i] = workflow.Literal(pair)
		case keyName().MatchString(key):
			pairs[i] = workflow.Literal(key) + "=" + v.record(key, value, true)
		case slices.Contains(v.secrets, value) || v.wasSaid(value) && !strings.Contains(v.said, pair) || searching().MatchString(key) && !strings.Contains(value, "="):
			s := setting{value: value}
			s.target.Name, s.field.Required = key, true
			pairs[i] = workflow.Literal(key) + "=" + v.typed(s)
		default:
			pairs[i] = workflow.Literal(pair)
		}
	}
	return path + "?" + strings.Join(pairs, "&")
}

func (v *values) segment(before, encoded string) string {
	value, err := url.PathUnescape(encoded)
	label := "record"
	if hasLetter().MatchString(before) && !slices.Contains(pageWords, before) {
		label = singular(before)
	}
	_, isKnown := v.find(func(k knownValue) bool { return k.value == value && len(value) >= leastBytes })
	switch key := recordKey().FindStringSubmatch(value); {
	case err != nil || value == "" || slices.Contains(pageWords, value):
	case key != nil:
		return v.record(label, key[1], true) + key[2]
	case isKnown:
		return v.record(label, value, true)
	case plural().MatchString(value):
	// An address that the user wrote out says nothing of its parts.
	case workflow.PhraseAt(v.said, value) >= 0 && !strings.Contains(v.said, "/"+encoded) && (strings.ContainsAny(value, "-_ @0123456789") || label != before && label != "record"):
		return v.record(label, value, strings.HasSuffix(before, "s"))
	}
	return workflow.Literal(encoded)
}

func singular(word string) string {
	switch {
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"):
		return word
	default:
		return strings.TrimSuffix(word, "s")
	}
}

// record returns the tag for a value that names a record. One that may be a fixed part of the site keeps it as its default.
func (v *values) record(label, value string, sure bool) string {
	if same, ok := v.find(func(k knownValue) bool {
		return k.value == value && !v.isSecret(k) && (len(value) >= leastBytes || k.names && k.name == workflow.Slug(label) || strings.HasPrefix(k.name, "step."))
	}); ok {
		return v.require(same)
	}
	p := wire.Parameter{Example: value, Required: true}
	if !sure {
		p.Default = value
	}
	return v.declare(cmp.Or(label, "item"), p, true).tag()
}
