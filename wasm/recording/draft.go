// Package recording turns a run in a journal into the draft of a workflow.
package recording

import (
	"cmp"
	"encoding/json"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

var errNothingToRecord = &i18n.Problem{Code: "bad_workflow", Message: i18n.T("This run did nothing that a workflow could repeat.", "此次运行没有可由工作流重复的操作。")}

// Draft makes a workflow of the run that an event belongs to. Of a workflow's own run, it gives the workflow as it was mended.
func Draft(state *chat.State, seq int, tools catalog.Catalog) (draft wire.WorkflowText, err error) {
	started, run := runAround(state.Events, seq)
	var w *workflow.Workflow
	var job workflow.Job
	switch {
	case started == nil:
		return draft, errNothingToRecord
	case started.Driver != nil && started.Driver.Kind == events.ByWorkflow && json.Unmarshal(started.Driver.Data, &job) == nil:
		w, draft.Ref = mended(&job, callsIn(state, run)), &job.Ref
	default:
		if w, draft.Notes = record(state, run, tools); len(w.Steps) == 0 {
			return draft, errNothingToRecord
		}
	}
	draft.Text, err = w.YAML()
	return draft, err
}

// Shown makes a workflow of a job that the user did by hand. It takes the events that a run would have left for each
// action (Reply, Intent, any Receipts, Result), numbered from 1. With no message to go by, whatever was picked is a choice.
func Shown(name string, run []events.Event, tools catalog.Catalog) (draft wire.WorkflowText, err error) {
	state := chat.Replay("", run)
	w, notes := record(state, state.Events, tools)
	draft.Notes = notes
	if w.Name = cmp.Or(chat.Clip(name, nameRunes), w.Name); len(w.Steps) == 0 {
		return draft, errNothingToRecord
	}
	draft.Text, err = w.YAML()
	return draft, err
}

// runAround returns a task's events, from the message that set it, through any resumes.
func runAround(all []events.Event, seq int) (started *events.Started, run []events.Event) {
	from, to := 0, len(all)
	for i, event := range all {
		if event.Started == nil || event.Started.Cause != events.ByMessage {
			continue
		}
		if event.Seq > seq {
			to = i - 1
			break
		}
		started, from = event.Started, max(i-1, 0)
	}
	return started, all[from:max(from, to)]
}

// callsIn returns the calls that did something, or may have, in the order of their results.
func callsIn(state *chat.State, run []events.Event) (calls []*chat.Call) {
	for _, event := range run {
		if event.Result == nil {
			continue
		}
		call, undo := state.Calls[event.Result.Call], state.Calls["undo_"+event.Result.Call]
		tookBack := strings.HasPrefix(call.ID, "undo_") || call.Undone || undo != nil && undo.Outcome() == events.Succeeded
		if outcome := call.Outcome(); !tookBack && (outcome == events.Succeeded || outcome == events.Unknown) {
			calls = append(calls, call)
		}
	}
	return calls
}

// mended returns the job's workflow with the corrections that worked.
func mended(j *workflow.Job, calls []*chat.Call) *workflow.Workflow {
	known := values{flow: j.Workflow}
	given, _ := j.Workflow.Bind(j.Passes[0]) // a pass whose values do not fit has no calls
	for _, p := range j.Workflow.Parameters {
		if p.Type != "boolean" {
			known.remember(knownValue{name: p.Name, value: given[p.Name]})
		}
	}
	for _, call := range calls {
		if call.Workflow == nil || !workflow.IsMend(call) {
			continue
		}
		step := &j.Workflow.Steps[j.Workflow.StepIndex(call.Workflow.Step)]
		var args catalog.Args
		if call.Intent != nil {
			step.Targets = known.targets(call.Intent.Landmarks)
		} else if json.Unmarshal([]byte(call.Args), &args) == nil {
			step.Expect.Text, step.Expect.Gone = cmp.Or(known.steadyPart(args.String("text")), workflow.Literal(args.String("text"))), ""
		}
	}
	return j.Workflow
}
