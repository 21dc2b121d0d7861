package server

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// callUser raises a notification when a run that no model leads waits for them, and no page shows it.
// The caller holds mu.
func (s *Server) callUser(state *chat.State, added []events.Event) {
	if s.Notify == nil || state.Run.Driver == nil {
		return
	}
	for _, event := range added {
		switch {
		case event.Asked != nil && s.watchers(state.ID) == nil:
			s.Notify(attentionTo(state, event.Asked, s.engine.Config.Settings().Language))
		case (event.Answered != nil || event.Ended != nil) && state.Status() != events.Waiting:
			s.Notify(wire.Attention{Chat: state.ID})
		}
	}
}

func attentionTo(state *chat.State, asked *events.Asked, language settings.Language) wire.Attention {
	name := state.Run.Driver.Name
	if asked.Question != nil {
		return wire.Attention{
			Chat: state.ID, Language: language,
			Title: new(i18n.T("%s has a question", "%s 向你提问").With(name)), Message: i18n.T(asked.Question.Text, asked.Question.Text),
		}
	}
	return wire.Attention{
		Chat: state.ID, Language: language, Where: asked.Action.Where,
		Title: new(i18n.T("%s needs your approval", "%s 需要你的批准").With(name)), Message: asked.Action.Label,
	}
}
