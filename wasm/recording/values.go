package recording

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/signin"
	"outrigger/wasm/workflow"
)

const (
	// leastBytes keeps a value such as "1" from being found in every text.
	leastBytes  = 3
	expectRunes = 60
)

// varying matches what may differ from run to run: a template, or a word with a digit in it.
var varying = regexp.MustCompile(`\\?\{\{.*?\}\}|[!-z]*\d[!-z]*|…|•+`)

// values turns what a run typed into a workflow's parameters.
type values struct {
	flow *workflow.Workflow
	// said is what the user wrote.
	said string
	// known are the values that parameters stand for, longest first.
	known   []knownValue
	secrets []string
}

type knownValue struct{ name, value string }

func (v *values) remember(name, value string) {
	if len(value) >= leastBytes && !workflow.IsBoolean(value) {
		v.known = append(v.known, knownValue{name, value})
		slices.SortStableFunc(v.known, func(a, b knownValue) int { return len(b.value) - len(a.value) })
	}
}

// declare returns the template for a value, which is a parameter's default unless it is secret.
func (v *values) declare(label, value string, secret bool) string {
	name := cmp.Or(workflow.Slug(label), "value")
	if at := slices.IndexFunc(v.known, func(each knownValue) bool { return each.value == value && v.flow.Parameter(each.name).Secret == secret }); at >= 0 && (secret || v.known[at].name == name) {
		return "{{" + v.known[at].name + "}}"
	}
	p := wire.Parameter{Name: workflow.Unique(name, func(name string) bool { return name == "step" || v.flow.Parameter(name) != nil }), Type: "string", Default: value, Required: true}
	if p.Secret = secret; secret {
		p.Default = ""
	}
	v.flow.Parameters = append(v.flow.Parameters, p)
	v.remember(p.Name, value)
	return "{{" + p.Name + "}}"
}

// template puts parameters in place of their values in a page's text.
func (v *values) template(text string) string {
	for _, each := range v.known {
		if at := workflow.PhraseAt(text, each.value); at >= 0 && !v.flow.Parameter(each.name).Secret {
			return v.template(text[:at]) + "{{" + each.name + "}}" + v.template(text[at+len(each.value):])
		}
	}
	return workflow.Literal(v.withoutSecrets(text))
}

// noteSecrets finds what a call typed into password fields.
func (v *values) noteSecrets(call *chat.Call) {
	if call.Intent == nil {
		return
	}
	typed := gjson.Get(call.Args, "fields.#.value").Array()
	if call.Tool == catalog.KeyboardInput {
		typed = gjson.Get(call.Args, "text").Array()
	}
	for i, target := range call.Intent.Action.Targets {
		if target.Secret && i < len(typed) && typed[i].String() != "" {
			v.secrets = append(v.secrets, typed[i].String())
		}
	}
}

func (v *values) withoutSecrets(text string) string {
	for _, secret := range v.secrets {
		text = strings.ReplaceAll(text, secret, "••••")
	}
	return text
}

// typed returns the template for what went into a field.
func (v *values) typed(label, value string) string {
	if _, isSignIn := signin.AsStandIn(value); isSignIn {
		return strings.TrimSpace(value)
	}
	if strings.TrimSpace(value) == "" || strings.EqualFold(value, "true") || strings.EqualFold(value, "false") {
		return value
	}
	return v.declare(label, value, slices.Contains(v.secrets, value))
}

// address makes parameters of the query's values that the user gave.
func (v *values) address(address string) string {
	base, query, found := strings.Cut(address, "?")
	if !found {
		return workflow.Literal(address)
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		key, encoded, _ := strings.Cut(pair, "=")
		pairs[i] = workflow.Literal(pair)
		if value, err := url.QueryUnescape(encoded); err == nil && (slices.Contains(v.secrets, value) || workflow.PhraseAt(v.said, value) >= 0 && !strings.Contains(v.said, pair)) {
			pairs[i] = workflow.Literal(key) + "=" + v.typed(key, value)
		}
	}
	return workflow.Literal(base) + "?" + strings.Join(pairs, "&")
}

func (v *values) parameterise(d deed, step *workflow.Step) {
	label := func(i int) string {
		if i < len(step.Targets) {
			return step.Targets[i].Name
		}
		return ""
	}
	fields, _ := d.args["fields"].([]any)
	for i, field := range fields {
		value, _ := field.(map[string]any)["value"].(string)
		step.Args["fields"].([]any)[i].(map[string]any)["value"] = v.typed(label(i), value)
	}
	for argument, tool := range map[string]string{"text": catalog.KeyboardInput, "optionText": catalog.SelectDropdown} {
		if value := d.args.String(argument); d.Tool == tool && value != "" {
			step.Args[argument] = v.typed(label(0), value)
		}
	}
	if address := d.args.String("url"); address != "" {
		step.Args["url"] = v.address(address)
	}
	// The row or the link that the user asked for by name is a choice of theirs too.
	for _, target := range step.Targets {
		choice := target.Context
		if target.Role == "link" && workflow.PhraseAt(v.said, target.Name) >= 0 {
			choice = target.Name
		}
		if d.Tool == catalog.InteractElement && len(choice) > 2 && workflow.PhraseAt(v.withoutSecrets(v.said), choice) >= 0 && !strings.Contains(v.template(choice), "{{") {
			v.declare("item", choice, false)
		}
	}
	step.Targets = v.targets(step.Targets)
}

func (v *values) targets(found []events.Landmark) (targets []events.Landmark) {
	for _, target := range found {
		// A field's label does not follow what is typed.
		name := workflow.Literal(target.Name)
		if slices.Contains([]string{"link", "button", "text", "option"}, target.Role) {
			name = v.template(target.Name)
		}
		targets = append(targets, events.Landmark{Role: target.Role, Name: name, Context: v.template(target.Context)})
	}
	return targets
}

// steadyPart returns the longest run of a page's text that holds no number and nothing typed, or the parameter that is all of it.
func (v *values) steadyPart(text string) (longest string) {
	template := v.template(text)
	for _, part := range varying.Split(template, -1) {
		words := strings.Fields(strings.Trim(part, " .,:;!?#()\"'“”，。：！-–"))
		for len(words) > 1 && utf8.RuneCountInString(strings.Join(words, " ")) > expectRunes {
			words = words[:len(words)-1]
		}
		if part = strings.Join(words, " "); len(part) > max(len(longest), 3) {
			longest = part
		}
	}
	if longest == "" && workflow.IsOneTag(template) {
		return template
	}
	return longest
}
