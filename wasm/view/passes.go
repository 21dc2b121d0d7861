package view

import (
	"fmt"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

// outputRunes bounds a step's output in a pass's summary. The step itself holds all of it.
const outputRunes = 600

func (b *builder) pass(item wire.Item, ended *events.Pass) {
	item.Pass = &wire.PassItem{
		Name: ended.Name, Index: ended.Index, Of: ended.Of, Outcome: ended.Outcome, Problem: ended.Problem,
		Mendable: ended.Mendable, Mended: ended.Mended, Steps: []wire.StepResult{},
	}
	for _, step := range ended.Steps {
		result := wire.StepResult{ID: step.ID, Label: i18n.T(step.ID, step.ID), Outcome: step.Outcome}
		if call := b.Calls[step.Call]; call != nil {
			result.Label, result.Output = call.Label(b.tools), fmt.Sprintf("%.*s", outputRunes, call.Output())
		}
		item.Pass.Steps = append(item.Pass.Steps, result)
	}
	b.add(item)
}
