package workflow

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/shared/wire"
	"outrigger/wasm/cells"
	"outrigger/wasm/chat"
	"outrigger/wasm/dates"
)

// A cell is a value as it was given, with what else is known of it.
type cell struct {
	text string
	// stored is what a workbook holds behind the text: a plain number or an ISO date.
	stored string
	style  cells.Style
}

// typedIn is a value that was written for this parameter, and so in the way of its example or of a program.
func typedIn(p wire.Parameter, value string) cell {
	style := cells.Style{Order: dates.OrderOf(p.Example), Mark: cells.MarkOf(p.Example)}
	if cells.IsPlain(strings.TrimSpace(value)) {
		style.Mark = "."
	}
	return cell{text: value, style: style}
}

func (c cell) number() (string, error) {
	if !cells.IsPlain(c.stored) {
		return cells.Number(c.text, c.style.Mark)
	}
	// A workbook's text is always drawn with a decimal point. An exponent hides digits, and a colour may stand for a minus.
	if shown, err := cells.Number(c.text, "."); err == nil && !strings.Contains(shown, "E") && (shown[0] == '-') == (c.stored[0] == '-') {
		return shown, nil
	}
	return c.stored, nil
}

func (c cell) day() (time.Time, error) {
	written, _, _ := strings.Cut(c.stored, "T")
	if day, err := time.Parse(time.DateOnly, written); err == nil {
		return day, nil
	}
	return cells.Day(c.text, c.style.Order)
}

// coerce returns a value in its type's one spelling.
func coerce(p wire.Parameter, given cell) (string, error) {
	trimmed := strings.TrimSpace(given.text)
	switch parsed := gjson.Parse(trimmed); {
	case trimmed == "":
		return "", nil
	case p.Choices != nil:
		return choice(p, trimmed)
	case p.Type == "string":
		return given.text, nil
	case p.Type == "number" || p.Type == "integer":
		return number(p, given)
	case p.Type == "date":
		return date(p, given)
	case p.Type == "boolean" && cells.Tick(trimmed) != "":
		return cells.Tick(trimmed), nil
	case (p.Type == "object" && parsed.IsObject() || p.Type == "array" && parsed.IsArray()) && gjson.Valid(trimmed):
		return trimmed, nil
	}
	return "", wrongType(p, given.text)
}

func wrongType(p wire.Parameter, value string) error {
	examples := map[string]string{"number": "1234.5", "integer": "1234", "boolean": "true", "object": `{"a": 1}`, "array": "[1, 2]"}
	return invalid("“%s” must be of type %s, written like %s, not “%.80s”.", "“%s”的类型必须是 %s，写法如 %s，而不是“%.80s”。", p.Name, p.Type, examples[p.Type], value)
}

func choice(p wire.Parameter, value string) (string, error) {
	for _, fits := range []func(string) bool{
		func(choice string) bool { return choice == value },
		func(choice string) bool { return strings.EqualFold(choice, value) },
		// TRUE picks Yes, but only from a pair of a yes and a no.
		func(choice string) bool {
			return len(p.Choices) == 2 && len(cells.Tick(p.Choices[0])+cells.Tick(p.Choices[1])) == len("truefalse") && cells.Tick(choice) == cells.Tick(value)
		},
	} {
		if at := slices.IndexFunc(p.Choices, fits); at >= 0 {
			return p.Choices[at], nil
		}
	}
	return "", invalid("“%s” must be one of %s, not “%.80s”.", "“%s”必须是 %s 之一，而不是“%.80s”。", p.Name, strings.Join(p.Choices, ", "), value)
}

var wholeNumber = lazy.Regexp(`^([-+]?\d+)(\.0*)?$`)

func number(p wire.Parameter, given cell) (string, error) {
	plain, err := given.number()
	if errors.Is(err, cells.ErrMark) && p.Type == "integer" && strings.Contains(given.text, ",") {
		plain, err = cells.Number(given.text, ".")
	}
	whole := wholeNumber().FindStringSubmatch(plain)
	switch {
	case errors.Is(err, cells.ErrMark):
		return "", invalid("In “%s”, the mark in “%.80s” may be for thousands or for decimals. Write it like 1234 or 1.2340.",
			"“%s”的值“%.80s”中的分隔符可能是千位分隔符，也可能是小数点。请写成 1234 或 1.2340 的形式。", p.Name, given.text)
	case err != nil || p.Type == "integer" && whole == nil:
		return "", wrongType(p, given.text)
	case p.Type == "integer":
		return whole[1], nil
	case cells.MarkOf(p.Example) == ",":
		return strings.Replace(plain, ".", ",", 1), nil
	default:
		return plain, nil
	}
}

var numericDay = lazy.Regexp(`^\d\d?[/-]\d\d?[/-]\d+$`)

func date(p wire.Parameter, given cell) (string, error) {
	layout := dates.LayoutOf(p.Example)
	if layout == "" && numericDay().MatchString(p.Example) {
		// Nothing shows the field's order, so only the example itself is known to be right.
		if written := strings.TrimSpace(given.text); given.stored == "" && written == p.Example {
			return written, nil
		}
		return "", invalid("The example of “%s”, %s, does not show whether the day or the month is first. Edit the workflow, and give one with a day above 12.",
			"“%s”的示例 %s 看不出日和月谁在前。请编辑工作流，改用日大于 12 的示例。", p.Name, p.Example)
	}
	switch day, err := given.day(); {
	case err == nil:
		return day.Format(cmp.Or(layout, time.DateOnly)), nil
	case errors.Is(err, dates.ErrOrder):
		return "", invalid("In “%s”, “%.80s” may have the day or the month first. Write it like 2027-03-02.",
			"“%s”的值“%.80s”看不出日和月谁在前。请写成 2027-03-02 的形式。", p.Name, given.text)
	case errors.Is(err, dates.ErrCentury):
		return "", invalid("In “%s”, “%.80s” may be in either century. Write the year in full.", "“%s”的值“%.80s”看不出是哪个世纪。请写出完整的年份。", p.Name, given.text)
	default:
		return "", invalid("In “%s”, “%.80s” is not a day of the calendar. Write one like 2027-03-02.",
			"“%s”的值“%.80s”不是有效的日期。请写成 2027-03-02 的形式。", p.Name, given.text)
	}
}

// targetTrouble is in what extension/tools/engine/landmarks.ts says when no one element fits.
var targetTrouble = lazy.Regexp(`(?i)\btarget \d`)

// RefusedItsValue reports whether a call found its fields, and one of them would not take or keep its value.
func RefusedItsValue(call *chat.Call) bool {
	return (call.Tool == catalog.FillForm || call.Tool == catalog.SelectDropdown) && call.Outcome() == events.Failed && !targetTrouble().MatchString(call.Result.Text)
}
