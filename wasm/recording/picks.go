package recording

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/wasm/workflow"
)

var selecting = lazy.Regexp(`(?i)select|选择|选中`)

// selectsRow reports whether a field only marks its row for an action that follows.
func (s setting) selectsRow() bool {
	isBare := s.field.Column == "" && !hasLetter().MatchString(s.target.Name) || selecting().MatchString(s.target.Name) || slices.Contains(s.field.Around, s.target.Name)
	return s.field.Listed && s.value == "true" && (s.target.Role == "checkbox" && isBare || s.target.Role == "radio")
}

// picked is a target, with the parameter that finds it if it is a choice among records.
type picked struct {
	events.Landmark
	isChoice bool
	// column, if set, names the target in the row that Context holds, as its own words are the record's.
	column string
}

// pick works out what makes a target this one among its kind. clicked means that it is not a field that gets a value.
func (r *recorder) pick(target events.Landmark, field events.Field, clicked bool) picked {
	p := picked{Landmark: events.Landmark{Role: target.Role, Name: workflow.Literal(r.withoutSecrets(target.Name)), Context: r.template(target.Context)}}
	// A field's label and a button's words do not follow the record.
	mayName := clicked && !field.Twins && (target.Role != "button" || field.Listed && r.isKnown(target.Name))
	around := field.Around
	if field.Listed || field.Twins || around == nil {
		around = append(slices.Clone(around), target.Context)
	}
	inRow := field.Listed || field.Twins || clicked && r.hasNoFacts
	byName := func(tag string, partly bool) picked {
		return picked{Landmark: events.Landmark{Role: target.Role, Name: tag, Partly: partly}, isChoice: true}
	}
	byRow := func(tag string, partly bool) picked {
		if p.Context, p.Partly, p.isChoice = tag, partly, true; mayName && field.Listed {
			p.column = field.Column
		}
		return p
	}
	said := slices.IndexFunc(around, func(text string) bool { return len(text) >= leastBytes && r.wasSaid(text) })
	if k, ok := r.naming(target.Name); ok && (mayName || clicked && field.Listed && k.value == target.Name) {
		return byName(r.require(k), k.value != target.Name)
	}
	for _, whole := range []bool{true, false} {
		for _, text := range around {
			if k, ok := r.naming(text); ok && inRow && whole == (k.value == text) {
				return byRow(r.require(k), !whole)
			}
		}
	}
	isOption := slices.Contains([]string{"option", "menuitem", "menuitemradio"}, target.Role)
	switch {
	case mayName && len(target.Name) >= leastBytes && workflow.PhraseAt(r.withoutSecrets(r.said), target.Name) >= 0 && (field.Listed || isOption || target.Role == "link" || target.Role == "text"):
		return byName(r.record(field.Column, target.Name, field.Listed || target.Role == "option"), false)
	case inRow && said >= 0:
		return byRow(r.record("", around[said], field.Listed), false)
	case mayName && field.Listed && r.numberSaidIn(target.Name) != "":
		return byName(r.record(field.Column, r.numberSaidIn(target.Name), true), true)
	case inRow && r.numberSaidIn(around...) != "":
		return byRow(r.record("", r.numberSaidIn(around...), true), true)
	case mayName && target.Name != "" && (field.Listed || target.Role == "option"):
		return byName(r.guessed(field.Column, target.Name), false)
	case field.Listed && field.Twins && target.Context != "" && clicked:
		return byRow(r.guessed("", target.Context), false)
	}
	if clicked {
		p.Name = r.template(target.Name)
	}
	// On a record's own page, the words around a control are that record's.
	p.Varies = p.Context != "" && !r.hasNoFacts && !field.Twins && (r.namesRecord() || workflow.HasTags(p.Context))
	return p
}

func (v *values) isKnown(text string) bool {
	_, ok := v.naming(text)
	return ok
}

// naming returns the value that is all of a text, or else one that finds a record and is a part of it.
func (v *values) naming(text string) (knownValue, bool) {
	if k, ok := v.find(func(k knownValue) bool {
		return k.value == text && (k.names || len(text) >= leastBytes) && !v.isSecret(k)
	}); ok {
		return k, true
	}
	return v.find(func(k knownValue) bool {
		return k.names && len(k.value) >= leastBytes && workflow.PhraseAt(strings.ToLower(text), strings.ToLower(k.value)) >= 0
	})
}

func (v *values) namesRecord() bool {
	_, ok := v.find(func(k knownValue) bool { return k.names })
	return ok
}

var numbered = lazy.Regexp(`[\w-]*\d{3}[\w-]*`)

// numberSaidIn returns a record's number that both the message and one of the texts hold.
func (v *values) numberSaidIn(texts ...string) string {
	numbers := numbered().FindAllString(strings.Join(texts, " "), -1)
	if at := slices.IndexFunc(numbers, v.wasSaid); at >= 0 {
		return numbers[at]
	}
	return ""
}

// guessed returns the tag for a pick that no message accounts for.
func (v *values) guessed(label, value string) string {
	tag := v.record(cmp.Or(label, "item"), value, true)
	if k, ok := v.find(func(k knownValue) bool { return k.tag() == tag }); ok {
		v.noteUntraced(k)
	}
	return tag
}

// targets puts known values' tags into those of a step that was mended.
func (v *values) targets(found []events.Landmark) (targets []events.Landmark) {
	for _, target := range found {
		name := workflow.Literal(target.Name)
		if slices.Contains([]string{"link", "button", "text", "option"}, target.Role) {
			name = v.template(target.Name)
		}
		targets = append(targets, events.Landmark{Role: target.Role, Name: name, Context: v.template(target.Context)})
	}
	return targets
}
