package llm

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// object is marshalled with sorted keys, so equal objects have equal bytes.
type object = map[string]any

// encoding is a message as one dialect writes it.
type encoding struct {
	// of tells a message from a changed copy of it.
	of      *Message
	dialect dialect
	// items and deferred are comma-separated JSON values. Deferred ones go after the run of tool messages.
	items, deferred []byte
	// bridge goes after a run of tool messages that this one ends, if the user speaks next.
	bridge []byte
}

func (m *Message) encoded(d dialect) *encoding {
	if cached, ok := m.cached.Load().(*encoding); ok && cached.of == m {
		if cached.dialect.source == d.source {
			// Reasoning that was refused once stays out, so that reasoning made since then is valid.
			d.quirks |= cached.dialect.quirks & refusesNative
		}
		if cached.dialect == d {
			return cached
		}
	}
	fresh := protocols[d.api].encode(m, d)
	fresh.of, fresh.dialect = m, d
	m.cached.Store(&fresh)
	return &fresh
}

// buildBody puts the messages last, so that a request starts with the one before and providers' caches hit.
func buildBody(request Request, d dialect, stream bool) []byte {
	const punctuation = 40
	messages, size := make([]*encoding, len(request.Messages)), punctuation
	var calls callCounter
	for i, message := range request.Messages {
		if d.numbersCalls() {
			d.numbering = calls.place(message)
		}
		messages[i] = message.encoded(d)
		size += len(messages[i].items) + len(messages[i].deferred) + punctuation
	}
	api := protocols[d.api]
	body := slices.Grow(api.open(request, d, stream), size)
	return append(api.join(body, messages), "]}"...)
}

// commonFields returns the fields that every protocol names alike.
func commonFields(request Request, d dialect, stream bool, declare func(Tool) any) object {
	fields := object{"model": d.model, "stream": stream}
	if request.Temperature != nil && !d.has(refusesTemperature) {
		fields["temperature"] = *request.Temperature
	}
	if len(request.Tools) > 0 {
		tools := make([]any, len(request.Tools))
		for i, tool := range request.Tools {
			tools[i] = declare(tool)
		}
		fields["tools"] = tools
	}
	return fields
}

// openList writes fields as an object that is left open inside a last field, the list called name.
func openList(fields object, name string) []byte {
	body := marshal(fields)
	return append(body[:len(body)-1], `,"`+name+`":[`...)
}

// appendItems adds comma-separated values to an open list.
func appendItems(list, items []byte) []byte {
	if len(items) > 0 && len(list) > 0 && list[len(list)-1] != '[' {
		list = append(list, ',')
	}
	return append(list, items...)
}

// joinInOrder lists the messages, and holds deferred items back until a run of tool messages ends.
func joinInOrder(body []byte, messages []*encoding) []byte {
	runStart := 0
	for i, message := range messages {
		body = appendItems(body, message.items)
		if i+1 < len(messages) && messages[i+1].of.Role == ToolRole {
			continue
		}
		run := messages[runStart : i+1]
		if i+1 < len(messages) && messages[i+1].of.Role == User || slices.ContainsFunc(run, func(e *encoding) bool { return e.deferred != nil }) {
			body = appendItems(body, message.bridge)
		}
		for _, earlier := range run {
			body = appendItems(body, earlier.deferred)
		}
		runStart = i + 1
	}
	return body
}

// marshal encodes values, separated by commas. Raw JSON in them has been validated, so it cannot fail.
func marshal(values ...any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i, value := range values {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(value); err != nil {
			panic(err)
		}
		out.Truncate(out.Len() - len("\n"))
	}
	return out.Bytes()
}

func raw(value gjson.Result) json.RawMessage { return json.RawMessage(value.Raw) }

func (i Image) dataURL() string {
	return "data:" + i.Type + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}

// orBlank stands in for empty text, which strict servers refuse.
func orBlank(text string) string {
	if strings.TrimSpace(text) == "" {
		return "(empty)"
	}
	return text
}

func isObject(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text))
}

// safeArgs wraps arguments that are no JSON object. Sent back bare, they would fail every later request.
func safeArgs(args string) string {
	const maxDepth = 100
	switch {
	case strings.TrimSpace(args) == "":
		return "{}"
	case isObject(args) && depth(args) <= maxDepth:
		return args
	}
	return string(marshal(object{"invalid_arguments": args}))
}

// depth is how deeply valid JSON nests.
func depth(text string) (deepest int) {
	level, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '{' || c == '['):
			level++
			deepest = max(deepest, level)
		case !quoted && (c == '}' || c == ']'):
			level--
		}
	}
	return deepest
}

// The strictest of the providers' rules for a tool's name and a call's ID.
const maxNameLength, maxIDLength, shortIDLength = 64, 40, 9

var isIdentifier = words(`^(?-i:[\w-])+$`)

// safeName replaces a tool name that a model made up and no server would take back.
func safeName(name string) string {
	if len(name) <= maxNameLength && isIdentifier(name) {
		return name
	}
	return "invalid_tool_name"
}
