package workflow

import (
	"cmp"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/cells"
	"outrigger/wasm/dates"
)

// Settle works out how each column of a batch writes its numbers and dates: by its own cells, or else as the user said,
// or else by the other columns of its type.
func (j *Job) Settle() {
	if j.Source == nil || j.Styles != nil {
		return
	}
	columns, ofType := map[string][]string{}, map[string][]string{}
	kindOf := func(p wire.Parameter) string { return strings.Replace(p.Type, "integer", "number", 1) }
	for _, p := range j.Workflow.Parameters {
		seen := map[string]bool{}
		for index := range j.Passes {
			// How a workbook draws its own numbers says nothing of the text beside them.
			if given := j.cell(index, p); given.stored == "" && !seen[given.text] {
				seen[given.text], columns[p.Name] = true, append(columns[p.Name], given.text)
			}
		}
		if p.Type != "string" {
			ofType[kindOf(p)] = append(ofType[kindOf(p)], columns[p.Name]...)
		}
	}
	usual := cells.Style{Mark: cells.StyleOf(ofType["number"]).Mark, Order: cells.StyleOf(ofType["date"]).Order}
	j.Styles = map[string]cells.Style{}
	for name, column := range columns {
		own := cells.StyleOf(column)
		j.Styles[name] = cells.Style{Mark: cmp.Or(own.Mark, j.Source.Mark, usual.Mark), Order: cmp.Or(own.Order, dates.Order(j.Source.Order), usual.Order)}
	}
}

func (j *Job) cell(index int, p wire.Parameter) cell {
	if j.Source == nil {
		return typedIn(p, j.Passes[index][p.Name])
	}
	given := cell{text: j.Passes[index][p.Name], style: j.Styles[p.Name]}
	if index < len(j.Source.Stored) {
		given.stored = j.Source.Stored[index][p.Name]
	}
	return given
}

// bind gives a pass its values. An empty cell gets no default that may be the recorded row's value.
func (j *Job) bind(index int) (map[string]string, error) {
	return j.Workflow.bind(j.Passes[index], func(p wire.Parameter) (string, error) {
		given := j.cell(index, p)
		_, hasColumn := j.Passes[index][p.Name]
		switch isEmptyCell := (j.Source != nil || j.Workflow.Format > 1) && hasColumn && strings.TrimSpace(given.text) == ""; {
		case isEmptyCell && p.Type == "boolean":
			return "false", nil
		case isEmptyCell && (p.Required || j.Workflow.Format > 1):
			return "", nil
		default:
			return orDefault(p, given)
		}
	})
}

// Explain adds to fill_form's arguments what the sheet shows of the text cells among them. A field that takes a number
// or a date then gets the right one, though its parameter has no type.
func (j *Job) Explain(index int, args catalog.Args) string {
	meanings := j.meanings(index)
	return string(plainjson.Of(cells.Explain(args, func(value string) string { return meanings[value] })))
}

func (j *Job) meanings(index int) map[string]string {
	meanings := map[string]string{}
	for _, p := range j.Workflow.Parameters {
		if given := j.cell(index, p); p.Type == "string" && j.Source != nil {
			meaning := cmp.Or(given.stored, cells.Meaning(given.text, given.style))
			if cells.IsPlain(given.stored) {
				meaning, _ = given.number()
			}
			meanings[given.text] = cmp.Or(meanings[given.text], meaning)
		}
	}
	return meanings
}
