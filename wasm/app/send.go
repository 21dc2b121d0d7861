package app

import (
	"cmp"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/drivers/outside"
	"outrigger/wasm/drivers/research"
	"outrigger/wasm/gate"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
	"outrigger/wasm/tools/attachments"
)

const (
	maxAttachments    = 20
	maxPageTitleRunes = 80
)

var (
	problemEmptyMessage = i18n.Fail("empty_message", "Write a message first.", "请先输入消息。")
	problemTooLarge     = i18n.Fail("message_too_large",
		"A message may hold %d MB of text and %d files. Send it in parts.", "一条消息最多包含 %d MB 文字和 %d 个文件，请分开发送。",
		wire.MaxMessageBytes>>20, maxAttachments)
	problemNoPage = i18n.Fail("no_page",
		"There is no web page to read here. Open one, then try again.", "当前没有可读取的网页。请打开网页后重试。")
)

func isEmpty(sent wire.Send) bool {
	return strings.TrimSpace(sent.Text) == "" && len(sent.Attachments)+len(sent.Tabs) == 0 && sent.Skill == ""
}

// Send adds the user's message. It starts a run, or joins the one under way at its next step.
func (e *Engine) Send(sent wire.Send) error {
	if isEmpty(sent) {
		return problemEmptyMessage
	}
	if err := e.servers.Check(sent.Servers); err != nil {
		return err
	}
	return e.accept(sent, func(s *session.Chat, tab *events.Tab) error {
		if sent.ReadsPage() && (tab == nil || gate.ScopeOf(tab.URL) == "") {
			return problemNoPage
		}
		if locks := e.Config.Settings().Locks; sent.ReadsPage() && gate.Closed(locks, tab.URL) {
			return gate.ClosedProblem(locks, tab.URL)
		}
		message := events.Event{Message: e.compose(s, sent, tab)}
		if err := attachments.AttachTabs(e.Main(s), e.Browser, message.Message, sent.Tabs); err != nil {
			return err
		}
		if s.State().Run.Active {
			return s.Commit(message)
		}
		if sent.Research {
			return research.Start(s, e.Main(s), message.Message)
		}
		opening := []events.Event{message, e.startedFrom(s, tab)}
		// A button's words are the same on every page.
		if sent.ReadsPage() && s.State().Title == "" {
			page := chat.Clip(cmp.Or(tab.Title, gate.WithoutQuery(tab.URL)), maxPageTitleRunes)
			opening = append(opening, events.Event{Titled: &events.Titled{Title: chat.Clip(page+" · "+sent.Text, maxTitleRunes)}})
		}
		return s.Start(opening...)
	})
}

// StartTask implements terminal.Core.
func (e *Engine) StartTask(id, task, context string) error {
	sent := wire.Send{Chat: id, ID: id, Text: task}
	if isEmpty(sent) {
		return problemEmptyMessage
	}
	return e.accept(sent, func(s *session.Chat, _ *events.Tab) error {
		message := e.compose(s, sent, nil)
		message.Context = chat.Lines(message.Context, context)
		return s.Start(events.Event{Message: message}, e.startedFrom(s, nil))
	})
}

// startedFrom opens a run that the user set off from a tab.
func (e *Engine) startedFrom(s *session.Chat, tab *events.Tab) events.Event {
	state := s.State()
	started := &events.Started{Cause: events.ByMessage, Session: e.Session, Driver: outside.Chosen(state)}
	// The chat stays in the tab that it moved to, unless the user has moved too.
	if tab != nil && (tab.ID != state.UserTab || state.Run.Session != e.Session || !run.HasTab(e.Browser, state.Main())) {
		started.Tab = tab
	}
	return events.Event{Started: started}
}

// accept checks what the user sent, and hands it on with the user's tab unless the chat has it already.
func (e *Engine) accept(sent wire.Send, use func(*session.Chat, *events.Tab) error) error {
	if len(sent.Text) > wire.MaxMessageBytes || len(sent.Attachments) > maxAttachments {
		return problemTooLarge
	}
	return e.With(sent.Chat, func(s *session.Chat) error {
		if _, err := profile.Endpoint(e.Main(s)); err != nil && s.State().Run.Driver == nil && outside.Chosen(s.State()) == nil {
			return err
		}
		// A run that is being stopped would take the message with it.
		s.AwaitStop()
		if s.State().Messages[sent.ID] != nil {
			return nil
		}
		if err := s.CloseStalled(); err != nil {
			return err
		}
		tab, err := e.Browser.Tab(sent.Tab)
		if err != nil {
			return err
		}
		return use(s, tab)
	})
}
