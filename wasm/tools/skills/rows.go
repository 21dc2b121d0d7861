package skills

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

// fillFromFile gives the job a pass for each row of the call's file. The call's own values serve where there is no column.
// The note says which rows were left out.
func (f Tool) fillFromFile(ctx context.Context, r run.Handle, a *run.Attempt, parameters []wire.Parameter, job *workflow.Job) (note string, err error) {
	named, sheet := f.Files.Find(r, a.Args.String("file")), a.Args.String("sheet")
	limited, cancel := run.InToolTime(ctx, r)
	defer cancel()
	var table []byte
	var read wire.Converted
	if r.Waiting(func() { table, read, err = named.Rows(limited, sheet) }); err != nil {
		return "", cmp.Or(context.Cause(ctx), run.Failure("the file cannot be read as rows.\n%s", chat.AsData(chat.Clip(err.Error(), run.ReasonRunes))))
	}
	shared, mapped := job.Passes[0], workflow.AsValues(a.Args["columns"])
	job.Passes, job.Source = nil, &wire.BatchSource{File: named.Name()}
	var unused []string
	for _, row := range gjson.ParseBytes(table).Array() {
		values := maps.Clone(shared)
		for column, cell := range row.ForEach {
			name, isMapped := mapped[column.Str]
			at := slices.IndexFunc(parameters, func(p wire.Parameter) bool { return !p.Secret && bare(p.Name) == bare(cmp.Or(name, column.Str)) })
			switch {
			case isMapped && name == "":
			case at >= 0:
				values[parameters[at].Name] = cell.String()
			case !slices.Contains(unused, column.Str):
				unused = append(unused, column.Str)
			}
		}
		job.Passes = append(job.Passes, values)
	}
	if unused != nil {
		return "", &run.Verdict{Outcome: events.Failed, Text: `Error: these columns fit no parameter, so nothing was run. ` +
			`Call again with columns: {"column":"parameter"}, or "" for a column that is not needed.` + "\n" + chat.AsData(chat.Clip(strings.Join(unused, ", "), run.ReasonRunes))}
	}
	return read.Note, nil
}

// bare lets "Full name" fit full_name.
func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
