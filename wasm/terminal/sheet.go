package terminal

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/workflow"
)

// fillFromSheet gives the run a pass for each row, on the batch form's terms: every column is used or left out by name,
// and a parameter with no column has the value that was given for all rows, never an assumed one.
func (t *Runs) fillFromSheet(asked *wire.RunWorkflow, flow *workflow.Workflow, order api.RunOrder) (note string, err error) {
	file, names := order.Rows, plainParameters(flow)
	sheet, note, err := t.readSheet(file, names)
	if err != nil {
		return "", err
	}
	columns, err := mapColumns(flow, sheet.Columns, file.Columns)
	if err != nil {
		return "", err
	}
	for _, name := range names {
		_, hasColumn := columns[name]
		if _, isGiven := order.Params[name]; isGiven && hasColumn {
			return "", badUsage("%q has both a column and a --param. Drop one: --column HEADING= leaves a column out.", name)
		} else if !isGiven && !hasColumn {
			return "", badUsage("%q has no column. Give it one with --column HEADING=%[2]s, or a value for all rows with --param %[2]s=VALUE.", name, name)
		}
	}
	asked.Passes, asked.Source = nil, &wire.BatchSource{File: file.Name, Hidden: sheet.Hidden, Mark: file.Mark, Order: file.Order}
	for _, row := range sheet.Rows {
		values, stored := map[string]string{}, map[string]string{}
		maps.Copy(values, order.Params)
		for name, index := range columns {
			if values[name] = row.Cells[index]; index < len(row.Stored) && row.Stored[index] != "" {
				stored[name] = row.Stored[index]
			}
		}
		asked.Passes = append(asked.Passes, values)
		asked.Source.Rows, asked.Source.Stored = append(asked.Source.Rows, row.Number), append(asked.Source.Stored, stored)
	}
	return note, nil
}

func (t *Runs) readSheet(file *api.RunSheet, parameters []string) (sheet wire.BatchSheet, note string, err error) {
	stored, err := t.Files.WriteFile(file.Name, "", file.Data)
	if err != nil {
		return sheet, "", err
	}
	defer t.Files.DeleteFile(stored.ID)
	read, err := t.Files.ConvertTable(stored.ID, wire.TableTask{To: "batch", Name: file.Name, Sheet: file.Sheet, Encoding: file.Encoding, Parameters: parameters})
	if err != nil {
		return sheet, "", err
	}
	if read.File == nil {
		return sheet, "", badUsage("%s: %s", file.Name, read.Refused)
	}
	defer t.Files.DeleteFile(read.File.ID)
	encoded, err := t.Files.ReadFile(read.File.ID)
	if err == nil {
		err = json.Unmarshal(encoded, &sheet)
	}
	return sheet, read.Note, err
}

// mapColumns returns each parameter's place among a row's cells.
func mapColumns(flow *workflow.Workflow, columns []wire.BatchColumn, picked map[string]string) (map[string]int, error) {
	var headings, unmatched []string
	for _, column := range columns {
		headings = append(headings, column.Heading)
	}
	chosen := map[string]string{}
	for _, heading := range slices.Sorted(maps.Keys(picked)) {
		if !slices.ContainsFunc(headings, func(own string) bool { return folded(own) == folded(heading) }) {
			return nil, badUsage("The file has no column %.80q. It has: %s.", heading, listed(headings))
		}
		if chosen[folded(heading)] = picked[heading]; picked[heading] == "" {
			continue
		}
		if err := checkParameter(flow, picked[heading]); err != nil {
			return nil, err
		}
	}
	places := map[string]int{}
	for _, column := range columns {
		name, isChosen := chosen[folded(column.Heading)]
		if !isChosen {
			name = column.Named
		}
		switch _, isTaken := places[name]; {
		case name == "" && !isChosen:
			unmatched = append(unmatched, fmt.Sprintf("%.80q", column.Heading))
		case isTaken:
			return nil, badUsage("Two columns would fill %q. Leave one out with --column HEADING=, or rename it.", name)
		case name != "":
			places[name] = column.Index
		}
	}
	if unmatched != nil {
		return nil, badUsage("These columns match no parameter: %s. Map each with --column HEADING=PARAMETER, or leave it out with --column HEADING=. "+
			"The parameters are: %s.", listed(unmatched), listed(plainParameters(flow)))
	}
	if len(places) == 0 {
		return nil, badUsage("No column is used, so every row would be the same. Map one with --column HEADING=PARAMETER.")
	}
	return places, nil
}

// folded lets a heading be typed in any case, and on one line.
func folded(heading string) string {
	return strings.ToLower(strings.Join(strings.Fields(heading), " "))
}
