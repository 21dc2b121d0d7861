package workflow

import (
	"encoding/json"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// rowOutputLength keeps a row's output well within a spreadsheet's cell.
const rowOutputLength = 10_000

// latestRun reads the journal, as the state forgets a run's passes once the chat goes on.
func latestRun(state *chat.State) (job Job, passes map[int]*events.Pass) {
	passes = map[int]*events.Pass{}
	for _, e := range slices.Backward(state.Events) {
		if e.Pass != nil && passes[e.Pass.Index] == nil {
			passes[e.Pass.Index] = e.Pass
		}
		if e.Started != nil && e.Started.Driver.Is(events.ByWorkflow) && json.Unmarshal(e.Started.Driver.Data, &job) == nil {
			break
		}
	}
	return job, passes
}

// Results accounts for every pass of the chat's latest workflow run, including those that have not begun.
func Results(state *chat.State, query wire.BatchQuery) (wire.BatchResults, error) {
	job, passes := latestRun(state)
	if job.Workflow == nil {
		return wire.BatchResults{}, invalid("No workflow has run in this chat.", "此对话中没有运行过工作流。")
	}
	results := wire.BatchResults{Name: job.Workflow.Name, Total: len(job.Passes), Columns: []string{}, Rows: []wire.BatchRow{}}
	if job.Source != nil {
		results.File = job.Source.File
	}
	for _, p := range job.Workflow.Parameters {
		if !p.Secret {
			results.Columns = append(results.Columns, p.Name)
		}
	}
	var listed []int
	for index := range job.Passes {
		troubled := false
		switch pass := passes[index]; {
		case pass == nil || pass.Outcome == "":
		case pass.Outcome == events.Succeeded:
			results.Succeeded++
		case pass.Outcome == events.Unknown:
			results.Unknown, troubled = results.Unknown+1, true
		default:
			results.Failed, troubled = results.Failed+1, true
		}
		if troubled || !query.Troubled {
			listed = append(listed, index)
		}
	}
	listed = listed[min(max(query.From, 0), len(listed)):]
	for _, index := range listed[:min(max(query.Count, 0), wire.MaxBatchPage, len(listed))] {
		results.Rows = append(results.Rows, job.row(state, index, passes[index], results.Columns))
	}
	return results, nil
}

func (j *Job) row(state *chat.State, index int, pass *events.Pass, columns []string) wire.BatchRow {
	row := wire.BatchRow{Number: index + 1, Values: make([]string, len(columns))}
	if j.Source != nil && index < len(j.Source.Rows) {
		row.Number = j.Source.Rows[index]
	}
	for i, name := range columns {
		row.Values[i] = j.Passes[index][name]
	}
	if pass == nil {
		return row
	}
	row.Begun, row.Outcome, row.Problem = true, pass.Outcome, pass.Problem
	for _, step := range slices.Backward(pass.Steps) {
		if call := state.Calls[step.Call]; call != nil && pass.Outcome == events.Succeeded {
			row.Output = clipped(call.Output())
			break
		}
	}
	return row
}

// clipped keeps line breaks, which chat.Clip does not.
func clipped(output string) string {
	if runes := []rune(output); len(runes) > rowOutputLength {
		return string(runes[:rowOutputLength]) + "…"
	}
	return output
}
