package skills

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

// fillFromFile gives the job a pass for each row of the call's file. The call's own values serve where there is no column.
// The note says which rows were read.
func (f Tool) fillFromFile(ctx context.Context, r run.Handle, a *run.Attempt, parameters []wire.Parameter, job *workflow.Job) (note string, err error) {
	named, sheetName, names := f.Files.Find(r, a.Args.String("file")), a.Args.String("sheet"), workflow.PlainNames(parameters)
	limited, cancel := run.InToolTime(ctx, r)
	defer cancel()
	var sheet wire.BatchSheet
	if r.Waiting(func() { sheet, note, err = named.Batch(limited, names, sheetName, "") }); err != nil {
		return "", cmp.Or(context.Cause(ctx), run.Failure("the file cannot be read as rows.\n%s", chat.AsData(chat.Clip(err.Error(), run.ReasonRunes))))
	}
	places, misfit := workflow.MapColumns(sheet.Columns, names, workflow.AsValues(a.Args["columns"]))
	if misfit != nil {
		return "", run.Failure(`%s, so nothing was run. Call again with columns: {"column":"parameter"}, or "" for a column that is not needed.`+"\n%s",
			misfit.Kind, chat.AsData(chat.Clip(strings.Join(misfit.Names, ", "), run.ReasonRunes)))
	}
	job.Passes, job.Source = workflow.PassesOf(named.Name(), sheet, places, job.Passes[0])
	if sheet.Hidden > 0 {
		note = chat.Lines(note, fmt.Sprintf("Hidden rows, left out: %d.", sheet.Hidden))
	}
	return note, nil
}
