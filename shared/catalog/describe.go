package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

const (
	labelRunes  = 60
	detailRunes = 2000
	masked      = "••••••••"
)

// Describe puts a call in plain words. targets are the elements that it names, if they are known.
func (r Rule) Describe(args Args, targets []events.Target) events.Action {
	action := events.Action{Label: r.Label, Targets: targets}
	secret := slices.ContainsFunc(targets, func(target events.Target) bool { return target.Secret })
	for _, name := range r.Shows {
		switch value := args[name].(type) {
		case nil:
		case []any:
			action.Details = append(action.Details, describeItems(value, targets)...)
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				action.Details = append(action.Details, clip(key+": "+spelt(value[key]), detailRunes))
			}
		default:
			if secret && name != "key" {
				value = masked
			}
			detail := fmt.Sprint(value)
			if !r.ShowsWhole {
				detail = clip(detail, detailRunes)
			}
			action.Details = append(action.Details, detail)
		}
	}
	var names []string
	for _, target := range targets[:min(len(targets), 3)] {
		names = append(names, "“"+clip(cmp.Or(target.Name, target.Role), labelRunes)+"”")
	}
	subject := strings.Join(names, ", ")
	if len(targets) > len(names) {
		subject += "…"
	}
	if subject == "" && len(action.Details) > 0 {
		subject = clip(action.Details[0], labelRunes)
	}
	switch {
	case subject == "":
	case slices.Contains(r.Shows, ForeignInput):
		// A foreign tool's label is a name, not a verb.
		action.Label = i18n.T("%s (%s)", "%s（%s）").With(r.Label, subject)
	case r.Colon && len(targets) == 0:
		action.Label = i18n.T("%s: %s", "%s：%s").With(r.Label, subject)
	default:
		action.Label = i18n.T("%s %s", "%s %s").With(r.Label, i18n.T(subject, cmp.Or(r.InChinese[subject], subject)))
	}
	return action
}

// IsCut reports whether a detail is only the start of its value. The ellipsis takes it over the limit.
func IsCut(detail string) bool { return utf8.RuneCountInString(detail) > detailRunes }

// describeItems gives a line for each item of a list. An item with a value is a field of a form.
func describeItems(items []any, targets []events.Target) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		field, _ := item.(map[string]any)
		switch {
		case field["value"] == nil:
			lines[i] = fmt.Sprint(item)
		case i >= len(targets):
			// Unknown fields may be passwords.
			lines[i] = cmp.Or(Args(field).String("text"), Args(field).String("selector"), fmt.Sprint(field["ref"]))
		case targets[i].Secret:
			lines[i] = targets[i].Name + ": " + masked
		default:
			lines[i] = describeField(field, targets[i])
		}
		lines[i] = clip(lines[i], detailRunes)
	}
	return lines
}

// describeField says which cell a value goes to, and which passage it replaces.
func describeField(field Args, target events.Target) string {
	name := cmp.Or(field.String("column"), target.Name, target.Role)
	if row := field.String("row"); row != "" {
		name += " (" + row + ")"
	}
	if passage := field.String("replace"); passage != "" {
		return fmt.Sprint(name, ": ", clip(passage, detailRunes/4), " → ", field["value"])
	}
	return fmt.Sprint(name, ": ", field["value"])
}

// spelt gives text as it is, and anything else as JSON.
func spelt(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return string(encoded)
}

func clip(text string, limit int) string {
	if head := fmt.Sprintf("%.*s", limit, text); head != text {
		return head + "…"
	}
	return text
}
