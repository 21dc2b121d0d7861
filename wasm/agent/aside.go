package agent

import (
	"cmp"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/toolbar"
)

// An aside is a message from the selection toolbar. It is answered in one request, with no tools.

var problemInPanel = problem("in_panel", "This chat has moved to the panel. Go on there.", "此对话已移至侧边栏，请在那里继续。")

func (r *runner) inAside() bool {
	asking := r.Main().Asking
	return asking != nil && asking.Message != nil && asking.Message.Aside
}

// draftWatcher returns where the user's own thread streams to.
func (r *runner) draftWatcher() llm.Watcher {
	shown := r.engine.Observer.Draft(r.ID)
	if r.inAside() {
		return toolbar.AnswerOnly(shown)
	}
	return shown
}

func (r *runner) withFollowUps(reply *events.Reply) *events.Reply {
	if r.inAside() {
		reply.Text, reply.FollowUps = toolbar.Split(reply.Text)
	}
	return reply
}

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
	if err := cmp.Or(e.refuseClosed(sender.TabURL), e.refuseClosed(sender.URL)); err != nil {
		return err
	}
	return e.accept(wire.Send{Chat: id, ID: request.ID}, func(s *session, _ *events.Tab) error {
		switch {
		case !InCard(s.State):
			return problemInPanel
		case s.Run.Active:
			return problemRunning
		}
		filing := []events.Event{{Shelved: &events.Shelved{Shelf: events.Archived}}}
		message, err := toolbar.FollowUp(request)
		if !s.Exists() {
			message, err = toolbar.Opening(e.Config.Settings(), sender, request)
		}
		if err != nil {
			return err
		}
		if message.Selection != "" {
			noteRead(e.Guard.Trail, id, "selection", cmp.Or(sender.URL, sender.TabURL), len(message.Selection))
			filing = append(filing, events.Event{Titled: &events.Titled{Title: chat.Clip(message.Text+" · "+message.Selection, 60)}})
		}
		return s.start(append([]events.Event{{Message: message}, s.startedFrom(nil)}, filing...)...)
	})
}
