package recording

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

const labelWords = 6

var (
	markup    = lazy.Regexp(`\*\*|` + "`" + `|^(#+|[-*:]) +|\]\([^)]*\)|\[|\\`)
	fieldLine = lazy.Regexp(`^\d+ \S+ (.+) = (".*?")`)
	linkLine  = lazy.Regexp(`^\d+ link (.+?)(?: in ".*")?$`)
	figure    = lazy.Regexp(`-?\d[\d,]*(\.\d+)?`)
	unit      = lazy.Regexp(`[\s:：#\p{Sc}]+$`)
	ruler     = lazy.Regexp(`^[-:| ]+$`)
)

// mayBeCopied is false of a choice, which stands on the page in any case.
func (s setting) mayBeCopied() bool {
	return s.field.Kind == "" || s.field.Kind == events.TextField || s.field.Kind == events.NumberField || s.field.Kind == events.DateField
}

// cellsIn returns the texts of a result, a row for each line, whether it is an outline or Markdown.
func cellsIn(call *chat.Call) (rows [][]string) {
	data, _ := chat.DataIn(call.Result.Text)
	for line := range strings.SplitSeq(data, "\n") {
		var text string
		if field := fieldLine().FindStringSubmatch(line); field != nil && json.Unmarshal([]byte(field[2]), &text) == nil {
			line = field[1] + " | " + text
		} else if link := linkLine().FindStringSubmatch(line); link != nil {
			line = link[1]
		} else if json.Unmarshal([]byte(line), &text) == nil {
			line = text
		}
		if line = strings.TrimSpace(markup().ReplaceAllString(line, "")); line == "" || ruler().MatchString(line) {
			continue
		}
		cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		rows = append(rows, cells)
	}
	return rows
}

// valueIn finds a value in a text, and says what comes before it and how read_value would cut it out.
func valueIn(text, value string) (before, as string, found bool) {
	if wanted, err := strconv.ParseFloat(value, 64); err == nil && plainly().MatchString(value) && (value[0] != '0' || wanted < 1) {
		for _, at := range figure().FindAllStringIndex(text, -1) {
			if number, _ := strconv.ParseFloat(strings.ReplaceAll(text[at[0]:at[1]], ",", ""), 64); number == wanted && workflow.PhraseAt(text, text[at[0]:at[1]]) >= 0 {
				return text[:at[0]], "number", true
			}
		}
		return "", "", false
	}
	switch at := workflow.PhraseAt(text, value); {
	case at >= 0 && at+len(value) == len(text):
		return text[:at], "text", true
	case at >= 0 && !strings.Contains(value, " "):
		return text[:at], "word", true
	default:
		return "", "", false
	}
}

// labelFrom keeps the last words of a text, as far back as a number, which would differ next time.
func labelFrom(text string) string {
	words := strings.Fields(unit().ReplaceAllString(text, ""))
	from := len(words)
	for from > 0 && len(words)-from < labelWords && !strings.ContainsAny(words[from-1], "0123456789") {
		from--
	}
	if label := strings.Join(words[from:], " "); hasLetter().MatchString(label) {
		return label
	}
	return ""
}

// placeOf returns read_value's arguments for where a value stands among rows of cells, or nil.
func (v *values) placeOf(rows [][]string, value string) catalog.Args {
	for i, cells := range rows {
		for j, cell := range cells {
			before, as, found := valueIn(cell, value)
			if !found {
				continue
			}
			head := i
			for head > 0 && len(rows[head-1]) == len(cells) {
				head--
			}
			label := labelFrom(before)
			switch key := slices.IndexFunc(cells, func(text string) bool { return text != cell && v.wasSaid(text) }); {
			case label != "":
			case unit().ReplaceAllString(before, "") != "":
				continue
			case head < i && len(cells) > 1 && (len(cells) > 2 || key >= 0 && !strings.ContainsAny(rows[head][j], "0123456789") && len(rows) > i+1 && len(rows[i+1]) == 2 && figure().MatchString(rows[i+1][j])) && max(key, 0) != j:
				return catalog.Args{"row": cells[max(key, 0)], "column": rows[head][j], "as": as}
			case j > 0:
				label = cells[j-1]
			case i > 0:
				label = rows[i-1][len(rows[i-1])-1]
			}
			if label = unit().ReplaceAllString(label, ""); hasLetter().MatchString(label) && len(strings.Fields(label)) <= labelWords {
				return catalog.Args{"label": label, "as": as}
			}
		}
	}
	return nil
}

// typedBy returns the values that a deed wrote, and that may have come from a page.
func (d deed) typedBy() (typed []string) {
	for _, s := range d.settingsOf() {
		if s.mayBeCopied() {
			typed = append(typed, s.value)
		}
	}
	if d.Tool == catalog.KeyboardInput {
		typed = append(typed, d.args.String("text"))
	}
	return typed
}

// withFigures adds a read for each value that was copied from a page, at the point where that page was open.
func (v *values) withFigures(all []deed, tools catalog.Catalog) []deed {
	var given []string
	for at := 0; at < len(all); at++ {
		for _, value := range all[at].typedBy() {
			if value == "" || v.wasMeant(value) || slices.Contains(given, value) || slices.Contains(v.secrets, value) {
				continue
			}
			given = append(given, value)
			for from := at - 1; from >= 0; from-- {
				source := all[from]
				if source.Tool == catalog.RunScript && strings.Trim(returnedBy(source.Call), `"`) == value {
					all[from].gives = value
					break
				}
				// Without a message, only a read shows that a value was copied. With one, a word on the form's own page is no figure.
				isCopy := v.said != "" && (source.Result.URL != all[at].Intent.Page || figure().MatchString(value) && len(value) >= leastBytes) || v.said == "" && source.Intent == nil
				if !isCopy || !source.rule.OnTab && !source.goesTo() {
					continue
				}
				if place := v.placeOf(cellsIn(source.Call), value); place != nil {
					read := &chat.Call{Call: events.Call{Tool: catalog.ReadValue, Args: string(plainjson.Of(place))}, Result: &events.Result{Outcome: events.Succeeded, URL: source.Result.URL}}
					all = slices.Insert(all, from+1, deed{Call: read, args: place, rule: tools.Find(catalog.ReadValue).Rule, tab: cmp.Or(source.Result.WorkingTab, source.tab), gives: value})
					at++
					break
				}
			}
		}
	}
	return all
}

func returnedBy(script *chat.Call) string {
	data, _ := chat.DataIn(script.Result.Text)
	if _, returned, logged := strings.Cut(data, "\nReturned: "); logged {
		return returned
	}
	return data
}
