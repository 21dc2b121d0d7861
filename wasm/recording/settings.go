package recording

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/workflow"
)

// setting is one field with the value that the run left in it.
type setting struct {
	target events.Landmark
	field  events.Field
	value  string
	// several are the choices of a field that takes more than one. They stand in place of value.
	several []string
	// passage is set where only a part of the text was written.
	passage bool
	// extra are fill_form's other arguments for the field.
	extra map[string]any
}

func (s setting) isGroup() bool {
	return s.field.Kind == events.ToggleField && len(s.field.Options) > 1
}

func (s setting) text() string {
	if s.several == nil {
		return s.value
	}
	if slices.ContainsFunc(s.several, func(label string) bool { return strings.Contains(label, ",") }) {
		return string(plainjson.Of(s.several))
	}
	return strings.Join(s.several, ", ")
}

func (s setting) isSameField(other setting) bool {
	if s.field.Options != nil && s.field.Kind != events.DropdownField {
		return slices.Equal(s.field.Options, other.field.Options) && s.field.Group == other.field.Group && (s.field.Group != "" || s.target.Context == other.target.Context)
	}
	// An error beside a field may have become its context.
	return s.target == other.target || s.field.Kind != "" && !s.field.Twins && s.target.Role == other.target.Role && s.target.Name == other.target.Name
}

// settingOf words a value so that another can take its place: a radio button by its label, a group by all that is ticked.
func settingOf(target events.Landmark, field events.Field, value string) setting {
	s := setting{target: *cmp.Or(field.Own, &target), field: field, value: value}
	isFlag := strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
	switch {
	case field.Kind == events.RadioField && isFlag && field.Options != nil:
		s.value = s.target.Name
	case s.isGroup() && workflow.IsBoolean(strings.ToLower(value)):
		s.several = slices.DeleteFunc(slices.Clone(field.Options), func(label string) bool {
			if label == s.target.Name {
				return !isOn(value)
			}
			return !slices.Contains(field.Ticked, label)
		})
	case field.Kind == events.ToggleField && !s.isGroup():
		s.value = strconv.FormatBool(isOn(value))
	}
	return s
}

func isOn(value string) bool {
	return slices.Contains([]string{"true", "on", "yes", "1", "checked"}, strings.ToLower(value))
}

// settingsOf returns what a deed set, whether by filling or by clicking, or nil if it did something else.
func (d deed) settingsOf() (all []setting) {
	target, field, ok := d.target(0)
	clicks := d.isClick() || d.Tool == catalog.KeyboardInput && d.args.String("key") == "Space" && d.args.String("text") == ""
	switch {
	case !ok:
	case d.Tool == catalog.FillForm:
		given, _ := d.args["fields"].([]any)
		for i, each := range given {
			args := catalog.Args(each.(map[string]any))
			if target, field, ok = d.target(i); !ok {
				return nil
			}
			s := settingOf(target, field, args.String("value"))
			s.passage, s.extra = args.String("replace") != "", map[string]any{}
			for _, name := range []string{"replace", "format"} {
				if args.String(name) != "" {
					s.extra[name] = workflow.Literal(args.String(name))
				}
			}
			all = append(all, s)
		}
	case d.Tool == catalog.SelectDropdown && field.Kind == events.DropdownField:
		all = []setting{chosen(*cmp.Or(field.Own, &target), field, d.args.String("optionText"))}
	case d.isClick() && field.Kind == events.OptionField && field.Own != nil:
		all = []setting{chosen(*field.Own, field, target.Name)}
	case clicks && field.Kind == events.RadioField:
		all = []setting{settingOf(target, field, "true")}
	case clicks && field.Kind == events.ToggleField:
		all = []setting{settingOf(target, field, strconv.FormatBool(field.Before != "true"))}
	}
	return all
}

// chosen is an option of a dropdown. One that takes several keeps what it had.
func chosen(dropdown events.Landmark, field events.Field, label string) setting {
	s := setting{target: dropdown, field: field, value: label}
	if s.field.Kind = events.DropdownField; field.Multiple {
		// What was typed to find the option reads as one more choice.
		s.several = append(slices.DeleteFunc(strings.Split(field.Before, ", "), func(had string) bool {
			return strings.Contains(strings.ToLower(label), strings.ToLower(had))
		}), label)
	}
	return s
}

// handles reports whether a deed only opened, searched or closed the dropdown that a setting is of.
func (d deed) handles(s setting) bool {
	target, field, ok := d.target(0)
	if d.Intent == nil || d.submits() || d.moved() {
		return false
	}
	isOwn := ok && field.Kind != events.OptionField && s.isSameField(setting{target: *cmp.Or(field.Own, &target), field: field})
	switch d.Tool {
	case catalog.KeyboardInput:
		return isOwn || !ok || target.Role == "searchbox" || target.Role == "combobox" && target.Name == "" || d.args.String("key") == "Escape"
	case catalog.FillForm:
		return len(d.set) == 1 && (isOwn && field.Kind == events.TextField || target.Role == "searchbox" && target.Name == "")
	default:
		return d.isClick() && d.set == nil && (isOwn || field.Kind == "" && target.Role == "text" && strings.Contains(d.Result.Text, s.value))
	}
}

// withSettings turns the ways of setting a field into fill_form, and keeps only the last value of each field.
func withSettings(all []deed) (kept []deed) {
	var open *setting
	for _, d := range all {
		if d.set = d.settingsOf(); d.set == nil {
			if open == nil || !d.handles(*open) || d.args.String("key") != "Escape" && !d.isClickOn(*open) {
				kept = append(kept, d)
			}
			open = nil
			continue
		}
		open = nil
		if _, field, _ := d.target(0); d.isClick() && field.Kind == events.OptionField {
			for len(kept) > 0 && kept[len(kept)-1].handles(d.set[0]) {
				// As it stood while it was closed, it can be found again.
				if target, field, _ := kept[len(kept)-1].target(0); field.Kind == events.DropdownField {
					d.set[0].target = *cmp.Or(field.Own, &target)
				}
				kept = kept[:len(kept)-1]
			}
			open = &d.set[0]
		}
		kept = append(overwritten(kept, d), d)
	}
	return slices.DeleteFunc(kept, func(d deed) bool { return d.set != nil && len(d.set) == 0 })
}

func (d deed) isClickOn(s setting) bool {
	target, field, _ := d.target(0)
	return d.isClick() && s.isSameField(setting{target: *cmp.Or(field.Own, &target), field: field})
}

// overwritten takes the fields that a deed sets again out of the settings that came just before it.
func overwritten(kept []deed, d deed) []deed {
	for i := len(kept) - 1; i >= 0 && kept[i].set != nil && !kept[i].submits() && kept[i].Intent.Page == d.Intent.Page; i-- {
		kept[i].set = slices.DeleteFunc(kept[i].set, func(old setting) bool {
			at := slices.IndexFunc(d.set, func(s setting) bool { return !s.passage && s.isSameField(old) })
			if at >= 0 {
				d.set[at].field.Before = old.field.Before
			}
			return at >= 0
		})
	}
	return kept
}
