package server

import (
	"cmp"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/session"
)

// callUser raises a notification for the oldest approval or question of a chat that waits: at once if no page shows the
// chat, and otherwise once the user seems to have looked away. The caller holds mu.
func (s *Server) callUser(state *chat.State) {
	if s.Notify == nil || state.Status() != events.Waiting {
		return
	}
	oldest := state.Run.OpenApprovals()[0]
	if s.calling[state.ID] == oldest {
		return
	}
	attention, delay := attentionTo(state, oldest.Asked, s.engine.Config.Settings().Language), session.ParkAfter
	if s.watchers(state.ID) == nil {
		delay = 0
	}
	s.calling[state.ID] = oldest
	time.AfterFunc(delay, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.calling[attention.Chat] == oldest {
			s.Notify(attention)
		}
	})
}

// noteWaiting follows a chat into or out of waiting, once it is listed so. The caller holds mu.
func (s *Server) noteWaiting(info wire.ChatInfo) {
	if info.Status != events.Waiting && s.Notify != nil {
		delete(s.calling, info.ID)
		s.Notify(wire.Attention{Chat: info.ID})
	}
	s.showBadge()
}

// KeepBadge has show told how many chats wait for the user, now and whenever that changes. It must not block.
func (s *Server) KeepBadge(show func(wire.Badge)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.badge = show
	s.showBadge()
}

func (s *Server) showBadge() {
	badge := wire.Badge{Language: s.engine.Config.Settings().Language}
	for _, info := range s.chats {
		if info.Status == events.Waiting {
			badge.Waiting++
		}
	}
	if s.badge != nil {
		s.badge(badge)
	}
}

func attentionTo(state *chat.State, asked *events.Asked, language settings.Language) wire.Attention {
	name := cmp.Or(state.Run.Driver, &events.Driver{Name: "Outrigger"}).Name
	if state.Run.Unattended != nil {
		name = state.Run.Unattended.Name
	}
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
