package view

import (
	"cmp"
	"encoding/json"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

// labelReported keeps an agent's own account apart from the steps that Outrigger ran.
var labelReported = i18n.T("Agent: %s", "智能体：%s")

// actions adds the outside agent's actions that an event changed.
func (b *builder) actions(seq int) {
	for _, action := range b.Responder.Actions[seq] {
		item := b.itemAt(action.Seq)
		args, _ := json.Marshal(map[string]string{"action": action.Action, "description": action.Description}) // strings
		item.Step = &wire.StepItem{
			Tool: string(action.Kind), Label: labelReported.With(cmp.Or(action.Description, action.Action)), Args: string(args),
			Outcome: action.Outcome, StartedAt: item.At, Result: action.Error, Millis: action.Millis,
		}
		b.add(item)
	}
}
