// Package provenance says where the values that an action would send came from, going by the journal alone.
package provenance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// passage is a text of the journal. One that a model wrote has no origin.
type passage struct {
	text   string
	origin events.Origin
	source string
}

// Trace returns the values with their origins. site is where the action is taken, and restore undoes masking.
func Trace(state *chat.State, site string, values []events.SentValue, restore func(string) string) []events.SentValue {
	if len(values) == 0 {
		return nil
	}
	passages, traced := passagesOf(state, site, restore), slices.Clone(values)
	for i, value := range traced {
		if !strings.Contains(value.Text, "••••") && value.Text != events.Ticked {
			found := originOf(plain(strings.TrimSuffix(value.Text, "…")), passages)
			traced[i].From, traced[i].Source = found.origin, found.source
		}
	}
	return traced
}

// originOf prefers the user's own words, and else takes the first place where the value was read.
func originOf(value string, passages []passage) passage {
	if slices.ContainsFunc(passages, func(each passage) bool { return each.origin == events.FromUser && holds(each.text, value) }) {
		return passage{origin: events.FromUser}
	}
	inPart := false
	for _, each := range passages {
		isWritten := each.origin == ""
		switch whole := holds(each.text, value); {
		case whole && isWritten:
			// From here on, a page that shows the value only repeats the model.
			return passage{origin: events.FromNowhere}
		case whole && !inPart:
			return each
		case isWritten && len(each.text) > 2 && strings.Contains(value, each.text):
			inPart = true
		}
	}
	if inPart {
		return passage{origin: events.FromNowhere}
	}
	// No model wrote it, so it was in the form.
	return passage{origin: events.FromPage}
}

func passagesOf(state *chat.State, site string, restore func(string) string) (passages []passage) {
	add := func(text string, origin events.Origin, source string) {
		passages = append(passages, passage{plain(text), origin, source})
	}
	for _, event := range state.Events {
		switch {
		case state.Rewound(event.Seq):
		case event.Message != nil:
			add(event.Message.Text, events.FromUser, "")
			origin, source := placeOf(gate.ScopeOf(event.Message.Page), site)
			add(event.Message.Selection, origin, source)
		case event.Answered != nil:
			add(event.Answered.Text, events.FromUser, "")
		case event.Reply != nil:
			for _, call := range event.Reply.Calls {
				for _, text := range written(gjson.Parse(call.Args), call.Tool) {
					// What a script read is not in the journal as text, so its values cannot be followed further.
					add(restore(text), map[bool]events.Origin{true: events.FromScript}[call.ByScript], "")
				}
			}
		case event.Result != nil:
			if origin, source := readFrom(state.Calls[event.Result.Call], site); origin != "" {
				add(event.Result.Text, origin, source)
			}
		}
	}
	return passages
}

// written returns the texts among a call's arguments, less those that only name an element.
func written(args gjson.Result, tool string) (texts []string) {
	args.ForEach(func(name, value gjson.Result) bool {
		switch {
		case value.IsObject() || value.IsArray():
			texts = append(texts, written(value, tool)...)
		case name.Str == "text" && tool != catalog.KeyboardInput && tool != catalog.HandleDialog:
		case !slices.Contains([]string{"ref", "tabId", "selector", "targetText", "row", "column", "key", "action", "timeout"}, name.Str):
			texts = append(texts, value.String())
		}
		return true
	})
	return texts
}

// readFrom returns no origin for a result that is a model's own words, such as a subtask's report.
func readFrom(call *chat.Call, site string) (events.Origin, string) {
	result := call.Result
	if (call.Tool == catalog.ReadAttachment || call.Tool == catalog.ReadFile) && (result.Source == "" || strings.HasPrefix(result.Source, "@")) {
		return events.FromFile, gjson.Get(call.Args, "name").Str
	}
	if path := gjson.Get(call.Args, "path").Str; path != "" && result.URL == "" {
		return events.FromFile, path
	}
	scope := cmp.Or(gate.ScopeOf(result.URL), result.Source)
	if scope == "" && len(result.Private) == 1 && len(call.Threads) == 0 {
		scope = result.Private[0]
	}
	return placeOf(scope, site)
}

func placeOf(scope, site string) (events.Origin, string) {
	switch scope {
	case "":
		return "", ""
	case site:
		return events.FromPage, ""
	default:
		return events.FromElsewhere, scope
	}
}
