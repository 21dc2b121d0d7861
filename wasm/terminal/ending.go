package terminal

import (
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

// rowsInPage keeps a page of the longest outputs within one frame.
const rowsInPage = 200

var rowOutcomes = map[events.Outcome]api.RunOutcome{
	"": api.RowNotRun, events.Succeeded: api.RunDone, events.Failed: api.RunFailed, events.Refused: api.RunRefused,
	events.Skipped: api.RowAlreadyDone, events.Unknown: api.RunUnconfirmed,
}

// findings are what a run's journal holds against calling it done. Each is a reason, or "".
type findings struct{ unconfirmed, refused, failed string }

func endingOf(state *chat.State, tools catalog.Catalog) *api.RunEnding {
	ending := &api.RunEnding{Outcome: api.RunDone, Usage: state.Usage, HasRows: state.Run.Driver.Is(events.ByWorkflow)}
	for _, file := range filesOf(state) {
		ending.Files = append(ending.Files, file.name)
	}
	var found findings
	if ending.HasRows {
		found, ending.Answer = ofWorkflow(state)
	} else {
		found, ending.Answer = ofTask(state, tools)
	}
	for _, e := range state.Events {
		if e.Ended != nil && e.Ended.Problem != nil {
			found.failed = e.Ended.Problem.Error()
		}
	}
	switch status := state.Status(); {
	case found.unconfirmed != "":
		ending.Outcome, ending.Reason = api.RunUnconfirmed, found.unconfirmed+" Check on the site before you run it again."
	case status == events.Stopped:
		ending.Outcome, ending.Reason = api.RunInterrupted, "It was stopped in the browser."
	case status != events.Done && status != events.Errored:
		ending.Outcome, ending.Reason = api.RunInterrupted, "The browser closed, or could not go on, before the run finished."
	case found.refused != "":
		ending.Outcome, ending.Reason = api.RunRefused, found.refused
	case found.failed != "" || status == events.Errored:
		ending.Outcome, ending.Reason = api.RunFailed, found.failed
	}
	return ending
}

// isUnconfirmed passes over a call that is safe to make again, which has no prints.
func isUnconfirmed(call *chat.Call) bool {
	isChange := call.Intent == nil || !call.Intent.Reads && len(call.Intent.Prints()) > 0
	return isChange && call.Outcome() == events.Unknown || slices.ContainsFunc(call.Receipts, (*chat.Receipt).Unconfirmed)
}

func ofTask(state *chat.State, tools catalog.Catalog) (found findings, answer string) {
	for _, call := range state.CallsSince(1, state.Main()) {
		switch label := call.Label(tools).En; {
		case isUnconfirmed(call):
			found.unconfirmed = "This step may or may not have gone through: " + label + "."
		case call.Outcome() == events.Refused:
			found.refused = "This step was not allowed: " + label + "."
		case call.Approval != nil && call.Approval.Question != nil && !call.Approval.Answer.Allows():
			found.refused = "This question got no answer: " + call.Approval.Question.Text
		}
	}
	// The model may have run a workflow.
	if slices.ContainsFunc(state.Events, func(e events.Event) bool { return e.Pass != nil && e.Pass.Outcome == events.Unknown }) {
		found.unconfirmed = "A workflow's submission may or may not have gone through."
	}
	if last := state.Main().Answer(); last != nil {
		if answer = last.Reply.Text; last.Reply.Truncated || last.Reply.Filtered {
			found.failed = "The answer was cut short, by the model's output limit or by a filter."
		} else if strings.HasPrefix(strings.TrimLeft(answer, "#*_> \n"), notDone) {
			found.failed = "The model says that it could not do the task."
		}
	}
	return found, answer
}

func ofWorkflow(state *chat.State) (found findings, answer string) {
	results, _ := workflow.Results(state, wire.BatchQuery{Count: 1}) // a workflow drove it
	counts := map[api.RunOutcome]int{}
	for _, pass := range state.Passes {
		counts[outcomeOf(pass)]++
	}
	reason := func(outcome api.RunOutcome) string {
		switch {
		case counts[outcome] == 0:
			return ""
		case results.Total == 1 && results.Rows[0].Problem != nil:
			return results.Rows[0].Problem.Error()
		default:
			return fmt.Sprintf("Rows %s: %d of %d.", outcome, counts[outcome], results.Total)
		}
	}
	found = findings{reason(api.RunUnconfirmed), reason(api.RunRefused), reason(api.RunFailed)}
	for _, e := range state.Events {
		if e.Ended != nil && e.Ended.Problem != nil && e.Ended.Problem.Code == "no_secret" {
			found.refused = e.Ended.Problem.Error()
		}
	}
	if results.File == "" && len(results.Rows) == 1 {
		answer = results.Rows[0].Output
	}
	return found, answer
}

// outcomeOf does not call a row that was stopped half-way unrun, if it may have sent something.
func outcomeOf(pass *chat.Pass) api.RunOutcome {
	switch {
	case pass.Ended != nil:
		return rowOutcomes[pass.Ended.Outcome]
	case slices.ContainsFunc(pass.Calls, func(call *chat.Call) bool { return len(call.Receipts) > 0 || isUnconfirmed(call) }):
		return api.RunUnconfirmed
	default:
		return api.RunInterrupted
	}
}

func pageOfRows(state *chat.State, from int) (reply api.RunReply, err error) {
	results, err := workflow.Results(state, wire.BatchQuery{From: from, Count: rowsInPage})
	for i, each := range results.Rows {
		row := api.RunRow{Row: each.Number, Outcome: api.RowNotRun, Values: map[string]string{}, Output: each.Output}
		if from+i < len(state.Passes) {
			row.Outcome = outcomeOf(state.Passes[from+i])
		}
		for at, name := range results.Columns {
			row.Values[name] = each.Values[at]
		}
		if each.Problem != nil {
			row.Reason = each.Problem.Error()
		}
		reply.Rows = append(reply.Rows, row)
	}
	if from+rowsInPage < results.Total {
		reply.Next = from + rowsInPage
	}
	return reply, err
}
