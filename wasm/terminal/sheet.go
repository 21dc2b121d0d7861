package terminal

import (
	"context"
	"errors"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/filespace"
	"outrigger/wasm/workflow"
)

// fillFromSheet gives the run a pass for each row, on the batch form's terms: every column is used or left out by name,
// and a parameter with no column has the value that was given for all rows, never an assumed one.
func (t *Runs) fillFromSheet(asked *wire.RunWorkflow, flow *workflow.Workflow, order api.RunOrder) (note string, err error) {
	file, names := order.Rows, workflow.PlainNames(flow.Parameters)
	stored, release, err := t.Files.Lent(file.Name, file.Data)
	if err != nil {
		return "", err
	}
	defer release()
	sheet, note, err := t.Files.Of(&chat.State{}, stored).Batch(context.Background(), names, file.Sheet, file.Encoding)
	if _, isUnread := errors.AsType[*filespace.UnreadRows](err); isUnread {
		return "", badUsage("%s: %s", file.Name, err)
	} else if err != nil {
		return "", err
	}
	places, misfit := workflow.MapColumns(sheet.Columns, names, file.Columns)
	if misfit != nil {
		return "", explainMisfit(misfit, flow, sheet.Columns)
	}
	for _, name := range names {
		_, hasColumn := places[name]
		if _, isGiven := order.Params[name]; isGiven && hasColumn {
			return "", badUsage("%q has both a column and a --param. Drop one: --column HEADING= leaves a column out.", name)
		} else if !isGiven && !hasColumn {
			return "", badUsage("%q has no column. Give it one with --column HEADING=%[2]s, or a value for all rows with --param %[2]s=VALUE.", name, name)
		}
	}
	asked.Passes, asked.Source = workflow.PassesOf(file.Name, sheet, places, order.Params)
	asked.Source.Mark, asked.Source.Order = file.Mark, file.Order
	return note, nil
}

func explainMisfit(misfit *workflow.Misfit, flow *workflow.Workflow, columns []wire.BatchColumn) error {
	switch misfit.Kind {
	case workflow.NoSuchColumn:
		var headings []string
		for _, column := range columns {
			headings = append(headings, column.Heading)
		}
		return badUsage("The file has no column %.80q. It has: %s.", misfit.Names[0], listed(headings))
	case workflow.NoSuchParameter:
		return checkParameter(flow, misfit.Names[0])
	case workflow.TwoColumns:
		return badUsage("Two columns would fill %q. Leave one out with --column HEADING=, or rename it.", misfit.Names[0])
	case workflow.Unmatched:
		return badUsage("These columns match no parameter: %s. Map each with --column HEADING=PARAMETER, or leave it out with --column HEADING=. "+
			"The parameters are: %s.", listed(misfit.Names), listed(workflow.PlainNames(flow.Parameters)))
	default:
		return badUsage("No column is used, so every row would be the same. Map one with --column HEADING=PARAMETER.")
	}
}
