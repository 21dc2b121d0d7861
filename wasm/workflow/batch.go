package workflow

import (
	"encoding/json"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// rowOutputLength keeps a row's output well within a spreadsheet's cell.
const rowOutputLength = 10_000

var errNoRun = invalid("No workflow has run in this chat.", "此对话中没有运行过工作流。")

// latestBatch returns the chat's latest job that is no retry, and how each of its passes stands after any retries.
// It reads the journal, as the state forgets a run's passes once the chat goes on.
func latestBatch(state *chat.State) (job Job, passes map[int]*events.Pass) {
	var retries []Job
	var runs []map[int]*events.Pass
	passes = map[int]*events.Pass{}
	for _, e := range slices.Backward(state.Events) {
		if e.Pass != nil && e.Thread == "" && passes[e.Pass.Index] == nil {
			passes[e.Pass.Index] = e.Pass
		}
		var started Job
		if e.Started == nil || !e.Started.Driver.Is(events.ByWorkflow) || json.Unmarshal(e.Started.Driver.Data, &started) != nil {
			continue
		}
		if started.Retried == nil {
			job = started
			break
		}
		retries, runs, passes = append(retries, started), append(runs, passes), map[int]*events.Pass{}
	}
	for at, retry := range slices.Backward(retries) {
		for index, original := range retry.Retried {
			passes[original] = runs[at][index]
		}
	}
	return job, passes
}

// Retry returns a job of those rows of the chat's batch that failed and left nothing behind.
func Retry(state *chat.State) (Job, error) {
	job, passes := latestBatch(state)
	if job.Workflow == nil {
		return job, errNoRun
	}
	retry := Job{Ref: job.Ref, Styles: job.Styles, AgainUpTo: job.AgainUpTo}
	if job.Source != nil {
		retry.Source = &wire.BatchSource{File: job.Source.File}
	}
	for index, given := range job.Passes {
		pass := passes[index]
		if pass == nil || pass.Outcome == "" {
			return retry, invalid("Some rows have yet to run. Resume the batch first.", "还有未运行的行，请先继续批量运行。")
		}
		if !MayRetry(pass) {
			continue
		}
		retry.Passes, retry.Retried = append(retry.Passes, given), append(retry.Retried, index)
		if job.Source != nil {
			retry.Source.Rows = append(retry.Source.Rows, job.number(index))
			if index < len(job.Source.Stored) {
				retry.Source.Stored = append(retry.Source.Stored, job.Source.Stored[index])
			}
		}
	}
	if retry.Passes == nil {
		return retry, invalid("No row can safely be tried again.", "没有可以安全重试的行。")
	}
	return retry, nil
}

// Results accounts for every pass of the chat's latest workflow run, including those that have not begun.
func Results(state *chat.State, query wire.BatchQuery) (wire.BatchResults, error) {
	job, passes := latestBatch(state)
	if job.Workflow == nil {
		return wire.BatchResults{}, errNoRun
	}
	results := wire.BatchResults{Name: job.Workflow.Name, Total: len(job.Passes), Columns: []string{}, Rows: []wire.BatchRow{}}
	if job.Source != nil {
		results.File, results.Hidden = job.Source.File, job.Source.Hidden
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
		case pass.Outcome == events.Skipped:
			results.AlreadyDone++
		case pass.Outcome == events.Unknown:
			results.Unknown, troubled = results.Unknown+1, true
		default:
			results.Failed, troubled = results.Failed+1, true
			if MayRetry(pass) {
				results.Retryable++
			}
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

// number is that of a pass's row in its file.
func (j *Job) number(index int) int {
	if j.Source != nil && index < len(j.Source.Rows) {
		return j.Source.Rows[index]
	}
	return index + 1
}

func (j *Job) row(state *chat.State, index int, pass *events.Pass, columns []string) wire.BatchRow {
	row := wire.BatchRow{Number: j.number(index), Values: make([]string, len(columns))}
	for i, name := range columns {
		row.Values[i] = j.Passes[index][name]
	}
	if pass == nil {
		return row
	}
	row.Begun, row.Outcome, row.Problem = true, pass.Outcome, pass.Problem
	for _, step := range slices.Backward(pass.Steps) {
		if call := state.Calls[step.Call]; call != nil && pass.Outcome == events.Succeeded {
			row.Output = clipped(answerOf(call))
			break
		}
	}
	return row
}

// answerOf is a call's output. Of one that submitted, it is the words that the page then showed, without its controls.
func answerOf(call *chat.Call) string {
	seen := ChangeIn(call)
	if words := slices.Concat(seen.Headings, seen.Texts); len(words) > 0 && len(call.Receipts) > 0 && call.Tool != catalog.RunScript {
		return strings.Join(words, "\n")
	}
	return call.Output()
}

// clipped keeps line breaks, which chat.Clip does not.
func clipped(output string) string {
	if runes := []rune(output); len(runes) > rowOutputLength {
		return string(runes[:rowOutputLength]) + "…"
	}
	return output
}
