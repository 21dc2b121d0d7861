package proposals

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/recording"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

const (
	nameRunes = 60
	example   = `A workflow looks like {"format":1,"name":"…","parameters":{"who":{}},"steps":[` +
		`{"id":"open","tool":"manage_tab","args":{"action":"open","url":"https://…?q={{who}}"}},` +
		`{"id":"go","tool":"interact_element","targets":[{"role":"button","name":"Send"}]}]}`
)

var errNothingDone = run.Failure("no saved workflow was named, and nothing that a workflow could repeat has been done in this chat. " +
	"Do the task first, or give a saved workflow's exact name, prompt or content.")

// addWorkflow puts in the proposal the text that the call gives, the saved workflow that it names, or else the task just done.
func (t Tool) addWorkflow(ctx context.Context, r run.Handle, args catalog.Args, proposal *wire.Proposal) (flow *workflow.Workflow, values map[string]string, err error) {
	var saved []wire.WorkflowInfo
	r.Waiting(func() { saved = t.Workflows.List(ctx).List })
	find := func(name string) int {
		return slices.IndexFunc(saved, func(each wire.WorkflowInfo) bool { return strings.EqualFold(each.Name, name) })
	}
	source, name, values := wire.WorkflowText{Text: args.String("content")}, chat.Clip(args.String("name"), nameRunes), map[string]string{}
	switch at := find(strings.TrimSpace(args.String("name"))); {
	case source.Text != "":
	case at >= 0:
		source.Ref = &saved[at].Ref
	default:
		if source, values, err = t.justDone(r, name); err != nil {
			return nil, nil, err
		}
	}
	if ref := source.Ref; ref != nil {
		if r.Waiting(func() { source, err = t.Workflows.Read(ctx, *ref) }); err != nil {
			return nil, nil, err
		}
	}
	if flow, proposal.Workflow, err = workflow.Proposed(source, t.Workflows.Tools); err != nil {
		return nil, nil, run.Failure("%s %s", i18n.AsProblem(err).Message.En, example)
	}
	if source.Ref == nil && find(flow.Name) >= 0 {
		return nil, nil, run.Failure("a saved workflow has that name. To use it, give only its name. For a new one, give another.")
	}
	maps.Copy(values, workflow.AsValues(args["params"]))
	return flow, values, nil
}

// justDone goes back to the latest task that changed something, or if none did, that read something. Of one that ran
// a workflow, it returns only the workflow's Ref, with the values that it had.
func (t Tool) justDone(r run.Handle, name string) (source wire.WorkflowText, values map[string]string, err error) {
	state, values := t.Unmasked(r), map[string]string{}
	for _, changes := range []bool{true, false} {
		for _, e := range slices.Backward(state.Events) {
			if e.Result == nil || e.Result.Outcome != events.Succeeded || state.Rewound(e.Seq) || (state.Calls[e.Result.Call].Intent != nil) != changes {
				continue
			}
			if job := jobOf(state, state.Calls[e.Result.Call]); job != nil {
				if len(job.Passes) > 1 {
					return source, nil, run.Failure("that was a batch, and a schedule has one set of values. Give the workflow's name and params.")
				}
				maps.Copy(values, job.Passes[0])
				return wire.WorkflowText{Ref: &job.Ref}, values, nil
			}
			if source, err = recording.Draft(state, e.Seq, t.Workflows.Tools); err == nil {
				return t.adopt(source, name)
			}
		}
	}
	return source, nil, errNothingDone
}

// jobOf returns nil unless the call is a workflow's step.
func jobOf(state *chat.State, call *chat.Call) (job *workflow.Job) {
	for _, e := range slices.Backward(state.Events[:call.Round.Seq]) {
		var by *events.Driver
		if e.Started != nil {
			by = e.Started.Driver
		} else if e.Spawned != nil {
			by = e.Spawned.Driver
		}
		if call.Workflow == nil || by != nil && json.Unmarshal(by.Data, &job) == nil {
			break
		}
	}
	return job
}

// adopt names a draft, and returns the values that the task had, which the draft holds only as examples.
func (t Tool) adopt(draft wire.WorkflowText, name string) (wire.WorkflowText, map[string]string, error) {
	flow, err := workflow.Parse(draft.Text, t.Workflows.Tools)
	if err != nil {
		return draft, nil, err
	}
	values := map[string]string{}
	for _, each := range flow.Parameters {
		if each.Example != "" {
			values[each.Name] = each.Example
		}
	}
	if name != "" {
		flow.Name = name
		draft.Text, err = flow.YAML()
	}
	return draft, values, err
}
