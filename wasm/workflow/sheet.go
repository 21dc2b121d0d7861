package workflow

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/wire"
)

// Misfit is why a sheet's columns cannot fill the parameters. Whoever asked words the way out.
type Misfit struct {
	Kind MisfitKind
	// Names are the headings or the parameter at fault.
	Names []string
}

// MisfitKind tells a Misfit's cause.
type MisfitKind string

// The causes, as English that Names complete.
const (
	NoSuchColumn    MisfitKind = "the file has no such column"
	NoSuchParameter MisfitKind = "a column cannot fill this parameter"
	TwoColumns      MisfitKind = "two columns would fill one parameter"
	Unmatched       MisfitKind = "these columns fit no parameter"
	NoneUsed        MisfitKind = "no column is used"
)

// MapColumns returns each parameter's place among a row's cells. picked gives a heading's parameter, or "" to leave it
// out. No column is dropped unless it is named there.
func MapColumns(columns []wire.BatchColumn, parameters []string, picked map[string]string) (map[string]int, *Misfit) {
	chosen := map[string]string{}
	for _, heading := range slices.Sorted(maps.Keys(picked)) {
		name := picked[heading]
		if !slices.ContainsFunc(columns, func(own wire.BatchColumn) bool { return asTyped(own.Heading) == asTyped(heading) }) {
			return nil, &Misfit{NoSuchColumn, []string{heading}}
		}
		if name != "" && !slices.Contains(parameters, name) {
			return nil, &Misfit{NoSuchParameter, []string{name}}
		}
		chosen[asTyped(heading)] = name
	}
	places := map[string]int{}
	var unmatched []string
	for _, column := range columns {
		name, isChosen := chosen[asTyped(column.Heading)]
		if !isChosen {
			name = column.Named
		}
		switch _, isTaken := places[name]; {
		case name == "" && !isChosen:
			unmatched = append(unmatched, fmt.Sprintf("%.80q", column.Heading))
		case isTaken:
			return nil, &Misfit{TwoColumns, []string{name}}
		case name != "":
			places[name] = column.Index
		}
	}
	switch {
	case unmatched != nil:
		return nil, &Misfit{Unmatched, unmatched}
	case len(places) == 0:
		return nil, &Misfit{Kind: NoneUsed}
	}
	return places, nil
}

// asTyped lets a heading be typed in any case, and on one line.
func asTyped(heading string) string {
	return strings.ToLower(strings.Join(strings.Fields(heading), " "))
}

// PassesOf returns the values of each row. Those for all rows serve where a parameter has no place.
func PassesOf(file string, sheet wire.BatchSheet, places map[string]int, forAll map[string]string) (passes []map[string]string, source *wire.BatchSource) {
	source = &wire.BatchSource{File: file, Hidden: sheet.Hidden}
	for _, row := range sheet.Rows {
		values, stored := map[string]string{}, map[string]string{}
		maps.Copy(values, forAll)
		for name, index := range places {
			if values[name] = row.Cells[index]; index < len(row.Stored) && row.Stored[index] != "" {
				stored[name] = row.Stored[index]
			}
		}
		passes = append(passes, values)
		source.Rows, source.Stored = append(source.Rows, row.Number), append(source.Stored, stored)
	}
	return passes, source
}

// PlainNames are those of the parameters that are no secret.
func PlainNames(parameters []wire.Parameter) (names []string) {
	for _, p := range parameters {
		if !p.Secret {
			names = append(names, p.Name)
		}
	}
	return names
}
