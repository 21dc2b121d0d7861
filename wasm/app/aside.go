package app

import (
	"cmp"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/hiding"
	"outrigger/wasm/session"
	"outrigger/wasm/toolbar"
)

var problemInPanel = i18n.Fail("in_panel", "This chat has moved to the panel. Go on there.", "此对话已移至侧边栏，请在那里继续。")

// InCard reports whether a chat is still the toolbar's: archived, and never written in from the panel.
func InCard(state *chat.State) bool {
	for _, message := range state.Messages {
		if !message.Aside {
			return false
		}
	}
	return !state.Exists() || state.Shelf == events.Archived
}

// AskAside answers a toolbar's request in its card's chat, which stays on the Archived shelf.
func (e *Engine) AskAside(id string, sender wire.ToolbarSender, request wire.ToolbarRequest) error {
	if err := cmp.Or(gate.RefuseClosed(e.Config.Settings().Locks, sender.TabURL), gate.RefuseClosed(e.Config.Settings().Locks, sender.URL)); err != nil {
		return err
	}
	hider := e.Config.Hider()
	sender, request = hiding.Hidden(hider, sender), hiding.Hidden(hider, request)
	return e.accept(wire.Send{Chat: id, ID: request.ID}, func(s *session.Chat, _ *events.Tab) error {
		switch {
		case !InCard(s.State()):
			return problemInPanel
		case s.State().Run.Active:
			return session.ErrRunning
		}
		filing := []events.Event{{Shelved: &events.Shelved{Shelf: events.Archived}}}
		message, err := toolbar.FollowUp(request)
		var opening []events.Event
		if state := s.State(); !state.Exists() {
			message, err = toolbar.Opening(e.Config.Settings(), state, sender, request)
		} else if latest := state.Main().Asking; request.Again {
			opening = []events.Event{{Rewound: &events.Rewound{From: latest.Seq}}}
			message, err = toolbar.Again(e.Config.Settings(), state, sender, *latest.Message, request.ID)
		}
		if err != nil {
			return err
		}
		if message.Selection != "" {
			e.pages.NoteRead(id, "selection", cmp.Or(sender.URL, sender.TabURL), len(message.Selection))
			filing = append(filing, events.Event{Titled: &events.Titled{Title: chat.Clip(message.Text+" · "+message.Selection, 60)}})
		}
		return s.Start(slices.Concat(opening, []events.Event{{Message: message}, e.startedFrom(s, nil)}, filing)...)
	})
}
