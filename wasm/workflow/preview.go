package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/cells"
	"outrigger/wasm/dates"
	"outrigger/wasm/once"
)

// previewedProblems is how many of the rows that cannot run are named.
const previewedProblems = 3

// Preview goes through a batch's rows without running any. done are the workflow's keys.
func (j *Job) Preview(done []wire.DoneKey) wire.BatchPreview {
	preview := wire.BatchPreview{Key: j.Workflow.Key, Sends: []wire.PreviewedValue{}, Problems: []wire.BatchRow{}}
	doneAt, seen := map[string]int64{}, map[string]bool{}
	for _, each := range done {
		doneAt[once.Fold(each.Key)] = each.At
	}
	for index := range j.Passes {
		values, err := j.bind(index)
		key := ""
		if err == nil {
			key, err = (&walk{Job: j, values: values}).key(0)
		}
		key = once.Fold(key)
		switch {
		case err != nil:
			if preview.Unfit++; preview.Unfit <= previewedProblems {
				preview.Problems = append(preview.Problems, wire.BatchRow{Number: j.number(index), Values: []string{}, Problem: i18n.AsProblem(err)})
			}
			j.noteUnclear(index, &preview)
		case key != "" && seen[key]:
			preview.Repeats++
		case doneAt[key] != 0 && j.AgainUpTo == 0:
		case preview.Row == 0:
			preview.Row, preview.Sends = j.number(index), j.sends(index, values)
		}
		if doneAt[key] != 0 && !seen[key] {
			preview.Done, preview.DoneAt = preview.Done+1, max(preview.DoneAt, doneAt[key])
		}
		seen[key] = true
	}
	return preview
}

func (j *Job) noteUnclear(index int, preview *wire.BatchPreview) {
	for _, p := range j.Workflow.Parameters {
		switch given := j.cell(index, p); p.Type {
		case "date":
			if _, err := given.day(); errors.Is(err, dates.ErrOrder) {
				preview.UnclearDates = true
			}
		case "number", "integer":
			if _, err := given.number(); errors.Is(err, cells.ErrMark) {
				preview.UnclearNumbers = true
			}
		}
	}
}

// sends lists the addresses that a pass opens, and all that it types or picks. What is not known yet stays a tag.
func (j *Job) sends(index int, values map[string]string) []wire.PreviewedValue {
	lookUp := func(name string) (string, error) { //nolint:unparam // render's signature
		head, rest, _ := strings.Cut(name, ".")
		switch value, isKnown := values[head]; {
		case !isKnown:
			return "‹" + name + "›", nil
		case rest != "":
			return gjson.Get(value, rest).String(), nil
		default:
			return value, nil
		}
	}
	sent, meanings := []wire.PreviewedValue{}, j.meanings(index)
	for _, written := range j.Workflow.Steps {
		if condition, _ := render(written.When, lookUp, verbatim); written.When != "" && !truthy(condition) {
			continue
		}
		// A template that cannot be filled in fails its row when that runs.
		step, _ := written.rewrite(func(argument, template string) (string, error) {
			return render(template, lookUp, escaperFor(written.Tool, argument, j.PowerShell))
		})
		args := catalog.Args(step.Args)
		add := func(target int, label, value string) {
			if target < len(step.Targets) && label == "" {
				label = cmp.Or(step.Targets[target].Name, step.Targets[target].Context)
			}
			one := wire.PreviewedValue{Field: cmp.Or(label, step.ID), Value: fmt.Sprintf("%.300s", value)}
			if step.Tool == catalog.FillForm && meanings[value] != value {
				one.Means = meanings[value]
			}
			sent = append(sent, one)
		}
		fields, _ := args["fields"].([]any)
		for i, each := range fields {
			field, _ := each.(map[string]any)
			label := j.Workflow.fieldLabel(written, i)
			if HasTags(label) {
				label = j.Workflow.fieldLabel(step, i)
			}
			add(i, label, fmt.Sprint(field["value"]))
		}
		for _, name := range slices.Sorted(maps.Keys(args)) {
			switch template := catalog.Args(written.Args).String(name); {
			case name == "url":
				sent = append(sent, wire.PreviewedValue{Value: fmt.Sprintf("%.300s", args.String(name))})
			case template != args.String(name), name == "optionText", name == "text" && step.Tool == catalog.KeyboardInput:
				add(0, "", args.String(name))
			}
		}
		for i, target := range step.Targets {
			if was := written.Targets[i]; target.Name != was.Name || target.Context != was.Context {
				add(len(step.Targets), "", strings.Trim(target.Context+" · "+target.Name, " ·"))
			}
		}
	}
	return sent
}
