// Package cells reads numbers, dates and ticks as spreadsheets and people write them, and guesses at none.
package cells

import (
	"maps"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/wasm/dates"
)

// Style settles what a cell alone does not. A run's journal holds it.
type Style struct {
	// Mark is the decimal mark.
	Mark  string      `json:"mark,omitempty"`
	Order dates.Order `json:"order,omitempty"`
}

// StyleOf returns what the cells of a column show, as far as they agree.
func StyleOf(column []string) Style {
	return Style{agreed(column, MarkOf), agreed(column, dates.OrderOf)}
}

func agreed[T comparable](column []string, shownBy func(string) T) (found T) {
	var none T
	for _, cell := range column {
		switch shown := shownBy(cell); {
		case shown == none:
		case found != none && shown != found:
			return none
		default:
			found = shown
		}
	}
	return found
}

// narrow gives full-width characters, typographic signs and special spaces their plain forms.
func narrow(written string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch r {
		case '\u00a0', '\u202f', '\u2009', '\u3000':
			return ' '
		case '−', '–':
			return '-'
		case '’':
			return '\''
		case '￥':
			return '¥'
		}
		if r >= '！' && r <= '～' {
			return r - '！' + '!'
		}
		return r
	}, written))
}

// Day reads a calendar day.
func Day(written string, order dates.Order) (time.Time, error) {
	return dates.Day(narrow(written), order)
}

var (
	ticked   = strings.Fields("true yes y on 1 x checked ✓ ✔ √ ☑ ✅ 是 对 真 有")
	unticked = strings.Fields("false no n off 0 - unchecked ☐ 否 错 假 无")
)

// Tick returns "true", "false", or "" if the cell says neither. A drawn cross is a tick to some and a no to others.
func Tick(written string) string {
	switch word := strings.ToLower(strings.TrimSuffix(narrow(written), "\ufe0f")); {
	case slices.Contains(ticked, word):
		return "true"
	case slices.Contains(unticked, word):
		return "false"
	default:
		return ""
	}
}

// Meaning writes a number, a day, a time or a tick in the one way that fields of its kind take. It is "" for anything else.
func Meaning(written string, style Style) string {
	if len(written) > maxNumberBytes {
		return ""
	}
	if number, err := Number(written, style.Mark); err == nil {
		return number
	}
	if day, err := Day(written, style.Order); err == nil {
		return day.Format(time.DateOnly)
	}
	for _, layout := range []string{"15:04", "15:04:05", "3:04PM", "3:04:05PM"} {
		if clock, err := time.Parse(layout, strings.ToUpper(strings.ReplaceAll(narrow(written), " ", ""))); err == nil {
			return strings.TrimSuffix(clock.Format(time.TimeOnly), ":00")
		}
	}
	return Tick(written)
}

// Explain returns a copy of fill_form's arguments in which each field says what its value means, unless it does so
// already. The page goes by that only where the field's own type calls for it.
func Explain(args catalog.Args, meaningOf func(value string) string) catalog.Args {
	fields, isList := args["fields"].([]any)
	if !isList {
		return args
	}
	fields = slices.Clone(fields)
	for i, each := range fields {
		field, _ := each.(map[string]any)
		value, _ := field["value"].(string)
		if meaning := meaningOf(value); meaning != "" && meaning != value && field["means"] == nil {
			field = maps.Clone(field)
			field["means"], fields[i] = meaning, field
		}
	}
	args = maps.Clone(args)
	args["fields"] = fields
	return args
}
