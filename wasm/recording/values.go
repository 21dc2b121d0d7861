package recording

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/dates"
	"outrigger/wasm/passwords"
	"outrigger/wasm/signin"
	"outrigger/wasm/workflow"
)

const (
	// leastBytes keeps a value such as "1" from being found in every text.
	leastBytes = 3
	// hintedOptions is how many of a dropdown's options its parameter's description lists.
	hintedOptions = 12
)

var (
	searching  = lazy.Regexp(`(?i)^q$|search|filter|find|look ?up|query|搜索|查找|查询|筛选`)
	confirming = lazy.Regexp(`(?i)confirm|again|repeat|verif|确认|再次`)
	plainly    = lazy.Regexp(`^-?\d+(\.\d+)?$`)
	// serial may be a version or a reference, however much it looks like a day.
	serial = lazy.Regexp(`^\d{4}[\d.]*$`)
	// aside is what a label says of its field beside its name.
	aside     = lazy.Regexp(`(?i)\s*[(（](optional|required|可选|选填|必填)[)）].*`)
	hasLetter = lazy.Regexp(`\pL`)
)

// values turns what a run typed and chose into a workflow's parameters.
type values struct {
	flow *workflow.Workflow
	// said is what the user wrote, which is nothing if they showed the job.
	said string
	// known are the values that tags stand for, longest first.
	known   []knownValue
	secrets []string
	notes   []i18n.Text
}

type knownValue struct {
	// name is a parameter's, or that of a step's output.
	name, value string
	// names means that it finds a record, so that wherever it comes up again it is the same thing.
	names bool
}

func (k knownValue) tag() string { return "{{" + k.name + "}}" }

func (v *values) isSecret(k knownValue) bool {
	p := v.flow.Parameter(k.name)
	return p != nil && p.Secret
}

func (v *values) remember(known knownValue) {
	if known.value != "" {
		v.known = append(v.known, known)
		slices.SortStableFunc(v.known, func(a, b knownValue) int { return len(b.value) - len(a.value) })
	}
}

func (v *values) find(fits func(knownValue) bool) (knownValue, bool) {
	if at := slices.IndexFunc(v.known, fits); at >= 0 {
		return v.known[at], true
	}
	return knownValue{}, false
}

func (v *values) wasSaid(value string) bool {
	return workflow.PhraseAt(strings.ToLower(v.said), strings.ToLower(strings.TrimSpace(value))) >= 0
}

// wasMeant also allows for a figure or a day that the message spells in another way than its field takes.
func (v *values) wasMeant(value string) bool {
	if _, as, _ := valueIn(v.said, value); as == "number" || v.wasSaid(value) {
		return true
	}
	day, err := dates.Day(value, dates.OrderOf(value))
	if err != nil {
		return false
	}
	const dayWords = 3
	words := strings.Fields(v.said)
	for from := range words {
		for to := from + 1; to <= min(from+dayWords, len(words)); to++ {
			written := strings.Trim(strings.Join(words[from:to], " "), punctuation)
			if said, err := dates.Day(written, dates.OrderOf(written)); err == nil && said.Equal(day) {
				return true
			}
		}
	}
	return false
}

// declare adds a parameter, named after a label, for its example.
func (v *values) declare(label string, p wire.Parameter, names bool) knownValue {
	p.Name = workflow.Unique(cmp.Or(workflow.Slug(label), "value"), func(name string) bool {
		return name == "step" || name == signin.Prefix || v.flow.Parameter(name) != nil
	})
	p.Type = cmp.Or(p.Type, "string")
	known := knownValue{p.Name, p.Example, names}
	if p.Secret {
		p.Example = ""
	}
	v.flow.Parameters = append(v.flow.Parameters, p)
	if p.Type != "boolean" {
		v.remember(known)
	}
	return known
}

// noteUntraced tells the user of a value that the model came up with.
func (v *values) noteUntraced(k knownValue) {
	if v.said != "" && !v.isSecret(k) && !slices.ContainsFunc(strings.Split(k.value, ", "), v.wasMeant) {
		v.notes = append(v.notes, i18n.T("“%s” is not in your message, and was not traced to a page. Each run gives its own, as %s.",
			"“%s”不在你的消息中，也未能追溯到页面。每次运行需通过 %s 提供。").With(chat.Clip(k.value, 80), k.name))
	}
}

// require makes a parameter one that no run can do without, as it names the record.
func (v *values) require(k knownValue) string {
	if p := v.flow.Parameter(k.name); p != nil {
		p.Required = true
	}
	return k.tag()
}

// template puts tags in place of their values in a page's text.
func (v *values) template(text string) string {
	for _, each := range v.known {
		if at := workflow.PhraseAt(text, each.value); at >= 0 && (len(each.value) >= leastBytes || each.names) && !v.isSecret(each) {
			return v.template(text[:at]) + each.tag() + v.template(text[at+len(each.value):])
		}
	}
	return workflow.Literal(v.withoutSecrets(text))
}

// noteSecrets finds what a call typed into password fields.
func (v *values) noteSecrets(call *chat.Call) {
	v.secrets = append(v.secrets, passwords.TypedBy(call)...)
}

func (v *values) withoutSecrets(text string) string {
	for _, secret := range v.secrets {
		text = strings.ReplaceAll(text, secret, "••••")
	}
	return text
}

func (s setting) label() string {
	if s.field.Kind == events.RadioField || s.isGroup() {
		return cmp.Or(s.field.Group, s.target.Context, "choice")
	}
	return cmp.Or(aside().ReplaceAllString(s.target.Name, ""), s.field.Column, s.target.Context)
}

func (s setting) searches() bool {
	return s.target.Role == "searchbox" || s.field.Kind != events.ToggleField && searching().MatchString(s.label())
}

// typed returns the template for what went into a field.
func (v *values) typed(s setting) string {
	value, label := s.text(), s.label()
	if _, isSignIn := signin.AsStandIn(value); isSignIn {
		return strings.TrimSpace(value)
	}
	if strings.TrimSpace(value) == "" {
		return value
	}
	p := wire.Parameter{Example: value, Secret: slices.Contains(v.secrets, value)}
	// Two fields that happen to be equal, such as two cities, stay two.
	if same, ok := v.find(func(k knownValue) bool {
		isRead := strings.HasPrefix(k.name, "step.")
		return k.value == value && v.isSecret(k) == p.Secret && (p.Secret || isRead && s.mayBeCopied() || confirming().MatchString(label) ||
			k.names && (s.searches() || len(value) >= leastBytes && s.field.Kind != events.NumberField) || s.searches() && len(value) >= leastBytes)
	}); ok {
		return same.tag()
	}
	// A field that is filled already needs nothing, as an empty value leaves it as it is.
	p.Required = p.Secret || s.field.Required && (s.field.Before == "" || s.field.Kind == events.RadioField && s.field.Ticked == nil)
	switch {
	case s.field.Kind == events.ToggleField && !s.isGroup(), s.field.Kind == "" && (value == "true" || value == "false"):
		p.Type, p.Required = "boolean", false
	case s.field.Kind == events.NumberField && plainly().MatchString(value):
		p.Type = "number"
	case (s.field.Kind == events.DateField || s.field.Kind == events.TextField && !s.searches() && !serial().MatchString(value)) && dates.LayoutOf(value) != "":
		p.Type = "date"
	case s.field.Kind == events.RadioField && slices.Contains(s.field.Options, value):
		p.Choices = s.field.Options
	case s.field.Options != nil && len(s.field.Options) <= hintedOptions:
		// Not an enum, as a dropdown's options may follow another field, or the application's data.
		p.Description = strings.Join(s.field.Options, ", ")
	}
	known := v.declare(label, p, s.searches())
	if p.Type != "boolean" {
		v.noteUntraced(known)
	}
	return known.tag()
}
