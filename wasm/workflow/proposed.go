package workflow

import (
	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// Proposed reads a workflow's text, and says in plain words what it would do.
func Proposed(source wire.WorkflowText, tools catalog.Catalog) (*Workflow, *wire.ProposedWorkflow, error) {
	w, err := Parse(source.Text, tools)
	if err != nil {
		return nil, nil, err
	}
	shown := &wire.ProposedWorkflow{Source: wire.WorkflowText{Ref: source.Ref, Text: source.Text}, Info: w.Info(wire.WorkflowRef{})}
	for _, step := range w.Steps {
		var targets []events.Target
		for _, target := range step.Targets {
			targets = append(targets, events.Target{Role: target.Role, Name: target.Name})
		}
		action := tools.Find(step.Tool).RuleFor(step.Args).Describe(step.Args, targets)
		shown.Steps = append(shown.Steps, wire.ProposedStep{Label: action.Label, Details: action.Details})
	}
	return w, shown, nil
}
