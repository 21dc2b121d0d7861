package skills

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

const descriptionRunes = 150

// usableWorkflows returns those that load and are switched on.
func (f Tool) usableWorkflows(ctx context.Context, r run.Handle) (usable []wire.WorkflowInfo) {
	if r.Settings().Skills.Enabled && r.Thread().Parent == nil && run.MayUseNamed(r, catalog.AgentSkill) {
		r.Waiting(func() { usable = f.Workflows.Usable(ctx) })
	}
	return usable
}

// workflowLines has each workflow's name, parameters and description. A secret is not the model's to give.
func workflowLines(workflows []wire.WorkflowInfo) (lines []string) {
	for _, each := range workflows {
		var parameters []string
		for _, p := range each.Parameters {
			if !p.Secret {
				parameters = append(parameters, parameterOf(p))
			}
		}
		line := fmt.Sprintf("- %s (%s)", each.Name, strings.Join(parameters, ", "))
		if each.Description != "" && each.Description != each.Name {
			line += ": " + chat.Clip(each.Description, descriptionRunes)
		}
		lines = append(lines, line)
	}
	return lines
}

func parameterOf(p wire.Parameter) string {
	text := p.Name
	if p.Required && p.Default == "" {
		text += "*"
	}
	if p.Choices != nil {
		text += ": " + chat.Clip(strings.Join(p.Choices, "|"), descriptionRunes)
	} else if p.Type != "string" {
		text += ": " + p.Type
	}
	if p.Default != "" {
		text += fmt.Sprintf(" = %q", chat.Clip(p.Default, 40))
	}
	return text
}

// runWorkflow takes the steps through the gate in a thread of their own, where a later worker finds them.
func (f Tool) runWorkflow(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	id := a.Call.ID
	if r.State().Threads[id] == nil {
		if err := f.spawn(ctx, r, a); err != nil {
			return run.Reply{}, err
		}
	}
	own := r.Subtask(id)
	if own.Thread().Finished == nil {
		stopped := own.Run(ctx)
		if ctx.Err() != nil {
			return run.Reply{}, context.Cause(ctx)
		}
		var job workflow.Job
		if err := json.Unmarshal(own.Thread().Spawned.Driver.Data, &job); err != nil {
			return run.Reply{}, err
		}
		if err := own.Record(events.Event{Finished: account(r.State(), len(job.Passes), stopped)}); err != nil {
			return run.Reply{}, err
		}
	}
	finished := own.Thread().Finished
	summary, details, _ := strings.Cut(finished.Text, "\n")
	a.Result.Outcome = finished.Outcome
	return run.Reply{Text: summary, Data: chat.Lines(own.Thread().Spawned.Task, details), WorkingTab: own.Thread().Tab}, nil
}

func (f Tool) spawn(ctx context.Context, r run.Handle, a *run.Attempt) (err error) {
	if r.Thread().Parent != nil || r.State().Run.Driver != nil {
		return run.Refusal("only the chat's own model can run a workflow: not a subtask, a script or another workflow.")
	}
	usable, name := f.usableWorkflows(ctx, r), a.Args.String("name")
	at := slices.IndexFunc(usable, func(each wire.WorkflowInfo) bool { return strings.EqualFold(each.Name, strings.TrimSpace(name)) })
	if at < 0 {
		return run.Failure("no workflow named %.100q is switched on. Use the action list.", name)
	}
	job := workflow.Job{Ref: usable[at].Ref, Passes: []map[string]string{workflow.AsValues(a.Args["params"])}}
	var note string
	if a.Args.String("file") != "" {
		if note, err = f.fillFromFile(ctx, r, a, usable[at].Parameters, &job); err != nil {
			return err
		}
	}
	var by events.Driver
	r.Waiting(func() {
		if job.Workflow, err = f.Workflows.Load(ctx, job.Ref); err == nil {
			by, err = f.DriverFor(job)
		}
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), run.Failure("%s Nothing was run.", i18n.AsProblem(err).Message.En))
	}
	run.Secrets(r).Retire()
	return r.Subtask(a.Call.ID).Record(events.Event{Spawned: &events.Spawned{
		Parent: r.Thread().ID, Call: a.Call.ID, Name: i18n.T(by.Name, by.Name), Task: note, Tab: r.Thread().Tab, Driver: &by, Read: a.Carries,
	}})
}
