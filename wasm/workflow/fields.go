package workflow

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/wasm/chat"
)

var (
	// aboutField is how extension/tools/forms.ts says which field failed.
	aboutField = lazy.Regexp(`^Error: (?:Field (\d+)(?: \([^)]*\): |[\d, ]* ))?`)
	// forModel are the refs and the report of changes in a tool's reply, which say nothing to a person.
	forModel = lazy.Regexp(`(?m)^\d+ |(?s)\n(New:|Changed:|Gone: ).*`)
)

// fieldLabel names one of a fill's fields. The target in a group is the option that was recorded, so that goes by its parameter.
func (w *Workflow) fieldLabel(step Step, index int) string {
	fields, _ := step.Args["fields"].([]any)
	if index < 0 || index >= len(fields) {
		return ""
	}
	field, _ := fields[index].(map[string]any)
	args := catalog.Args(field)
	if index >= len(step.Targets) {
		return cmp.Or(args.String("text"), args.String("column"))
	}
	target, p := step.Targets[index], w.Parameter(strings.Trim(args.String("value"), "{} "))
	if p != nil && p.Type != "boolean" && slices.Contains([]string{"radio", "checkbox"}, target.Role) {
		return p.Name
	}
	return cmp.Or(target.Name, target.Context)
}

// unfilled says which field would not take its value, or returns nil if the call failed for another cause.
// step is the written one as it ran, less its empty fields.
func (w *Workflow) unfilled(written, step Step, act *chat.Call) *halt {
	stop := haltAt(step, act)
	about := aboutField().FindStringSubmatch(stop.detail)
	if about == nil || !RefusedItsValue(act) {
		return nil
	}
	number, _ := strconv.Atoi(about[1])
	if fields, _ := step.Args["fields"].([]any); len(fields) == 1 {
		number = 1
	}
	label := w.fieldLabel(step, number-1)
	if number >= 1 && number <= len(step.Targets) {
		label = cmp.Or(w.fieldLabel(written, slices.Index(written.Targets, step.Targets[number-1])), label)
	}
	if label == "" {
		return nil
	}
	stop.why = i18n.T("the field “%s” would not take its value.", "字段“%s”不接受该值。").With(label)
	stop.detail = strings.TrimSpace(forModel().ReplaceAllString(strings.TrimPrefix(stop.detail, about[0]), ""))
	return stop
}
