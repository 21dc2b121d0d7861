package teach

import (
	"slices"
	"strings"

	"outrigger/shared/wire"
)

// withoutUnusedCopies keeps a copy only if its text went into a field or an address later, and no longer one's did.
func withoutUnusedCopies(inputs []step) (kept []step) {
	for i, each := range inputs {
		if each.Copy == nil || isUsed(each.Copy.Text, inputs[i+1:]) {
			kept = append(kept, each)
		}
		// Selecting text sets nothing off, so what follows it is still the doing of the input before.
		if before := lastIn(kept, each.Tab, func(s step) bool { return s.Copy == nil }); each.Copy != nil && before != nil {
			before.after = append(before.after, each.after...)
		}
	}
	return kept
}

func isUsed(text string, later []step) bool {
	for _, each := range later {
		switch {
		case each.Copy != nil && strings.Contains(each.Copy.Text, text):
			return false
		case each.Fill != nil && !each.isSecret() && overlaps(each.Fill.Value, text), each.Arrival != nil && strings.Contains(each.Arrival.Typed, text):
			return true
		}
	}
	return false
}

// overlaps allows for words that were added to a copy, and for a figure that was typed without its unit or its commas.
func overlaps(value, copied string) bool {
	const least = 3
	return strings.Contains(value, copied) || len(value) >= least && strings.Contains(strings.ReplaceAll(copied, ",", ""), strings.ReplaceAll(value, ",", ""))
}

func lastIn(steps []step, tab int, fits func(step) bool) *step {
	for i, each := range slices.Backward(steps) {
		if each.Tab == tab && fits(each) {
			return &steps[i]
		}
	}
	return nil
}

// withFieldsWhole makes one fill of all the presses by which a field got its value.
func withFieldsWhole(inputs []step) (kept []step) {
	partsOf := func(id string) []step {
		return slices.DeleteFunc(slices.Clone(inputs), func(s step) bool { return s.Press == nil || s.Press.Of != id })
	}
	for _, each := range inputs {
		if each.Fill != nil && each.Fill.Beside && slices.ContainsFunc(partsOf(each.ID), step.sends) {
			// The button beside the field did something of its own.
			continue
		}
		var whole *step
		if each.Press != nil && each.Press.Of != "" {
			whole = lastIn(kept, each.Tab, func(s step) bool { return s.ID == each.Press.Of })
		}
		// Enter in a search box with suggestions, or a click on one of those, goes to another page.
		if whole == nil || whole.Fill.Typed && !each.Press.OnField && each.leadsOn() {
			kept = append(kept, each)
		} else {
			whole.after = append(whole.after, each.after...)
		}
	}
	return kept
}

// withoutNeedless drops what changed nothing, and what a later step undoes.
func withoutNeedless(steps []step) (kept []step) {
	for i, each := range steps {
		later := slices.DeleteFunc(slices.Clone(steps[i+1:]), func(s step) bool { return s.Tab != each.Tab })
		switch before := lastIn(kept, each.Tab, func(step) bool { return true }); {
		case each.Press != nil && !each.isNeeded(before, later):
			if before != nil {
				before.after = append(before.after, each.after...)
			}
		case each.Fill != nil && each.isFilledAgain(later):
		case each.Arrival != nil && len(later) == 0 && before == nil && len(steps) > 1:
			// The user looked something up in a tab of its own.
		default:
			kept = append(kept, each.repeatable(before))
		}
	}
	return kept
}

func (s step) isNeeded(before *step, later []step) bool {
	switch {
	case len(later) > 0 && later[0].Dialog != nil:
		return true
	case s.Press.Action == "hover":
		return len(later) > 0 && later[0].Press != nil && later[0].isNeeded(&s, later[1:])
	case s.Press.OnField:
		// It opened a list in which the user then pressed something.
		return s.sends() && (before == nil || before.Fill == nil) || len(later) > 0 && later[0].Press != nil && !later[0].Press.OnField &&
			later[0].Press.Key == "" && !later[0].Press.Blank && later[0].Press.Of == s.Press.Of && later[0].hadEffect()
	case s.Press.Blank || s.Press.Key == "Escape":
		// A fill closes its own list.
		return s.sends() || before != nil && before.Press != nil && s.hadEffect()
	case s.Press.Plain && before != nil && before.Fill != nil && !s.sends():
		return s.shows(func(line wire.ShownLine) bool { return line.Control && line.Change == "new" })
	default:
		return s.hadEffect()
	}
}

func (s step) isFilledAgain(later []step) bool {
	for _, each := range later {
		if each.Fill == nil && each.Copy == nil || s.sends() {
			break
		}
		if each.Fill != nil && !s.Fill.File && (each.Fill.Element == s.Fill.Element || s.sharesRadioGroup(each)) {
			return true
		}
	}
	return false
}

func (s step) sharesRadioGroup(other step) bool {
	a, b := s.Field, other.Field
	return s.Target.Role == "radio" && other.Target.Role == "radio" && a != nil && b != nil &&
		a.Group != "" && a.Group == b.Group && slices.Equal(a.Options, b.Options) && s.Target.Name != other.Target.Name
}

// repeatable puts a key in place of a click on nothing, which no landmark names: one that leaves a field, or closes a menu.
func (s step) repeatable(before *step) step {
	if s.Press == nil || !s.Press.Blank {
		return s
	}
	s.Press = &wire.ShownPress{Key: "Escape"}
	if before != nil && before.Fill != nil && before.Fill.Typed {
		s.Press.Key = "Tab"
	}
	return s
}
