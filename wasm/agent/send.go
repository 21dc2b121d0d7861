package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/gate"
)

const maxAttachments = 20

func isEmpty(sent wire.Send) bool {
	return strings.TrimSpace(sent.Text) == "" && len(sent.Attachments)+len(sent.Tabs) == 0 && sent.Skill == ""
}

func readsPage(sent wire.Send) bool { return sent.Summarise || sent.Starter != "" }

// Send adds the user's message. It starts a run, or joins the one under way at its next step.
func (e *Engine) Send(sent wire.Send) error {
	if isEmpty(sent) {
		return problemEmptyMessage
	}
	if err := e.checkServers(sent.Servers); err != nil {
		return err
	}
	return e.accept(sent, func(s *session, tab *events.Tab) error {
		if readsPage(sent) && (tab == nil || gate.ScopeOf(tab.URL) == "") {
			return problemNoPage
		}
		if readsPage(sent) && e.closes(tab.URL) {
			return e.refuseClosed(tab.URL)
		}
		message := events.Event{Message: s.compose(sent, tab)}
		if err := s.attachTabs(message.Message, sent.Tabs); err != nil {
			return err
		}
		if s.Run.Active {
			return s.commit(message)
		}
		if sent.Research {
			return s.startResearch(message.Message)
		}
		return s.start(message, s.startedFrom(tab))
	})
}

// startedFrom opens a run that the user set off from a tab.
func (s *session) startedFrom(tab *events.Tab) events.Event {
	started := &events.Started{Cause: events.ByMessage, Session: s.engine.Session, Driver: s.chosenBrain()}
	// The chat stays in the tab that it moved to, unless the user has moved too.
	if tab != nil && (tab.ID != s.UserTab || s.Run.Session != s.engine.Session || s.workingTabGone()) {
		started.Tab = tab
	}
	return events.Event{Started: started}
}

// Resume takes up a run that was interrupted, stopped or failed.
func (e *Engine) Resume(sent wire.Send) error {
	sent.Look = events.WithoutPage // its words are written where no chip shows the choice
	return e.accept(sent, func(s *session, tab *events.Tab) error {
		if s.Run.Active && isEmpty(sent) {
			return nil
		}
		if s.Run.Active {
			return s.commit(events.Event{Message: s.compose(sent, tab)})
		}
		if !s.Resumable(time.Now()) {
			return problemNotResumable
		}
		started := &events.Started{Cause: events.ByResume, Session: e.Session}
		if s.Run.Driver == nil || s.brained() {
			started.Driver = s.chosenBrain()
		}
		restarted := s.Run.Session != e.Session
		// An outside agent is never given the user's own tab.
		if !s.lent() && (restarted || s.workingTabGone()) {
			started.Tab = e.tabShowing(s.Main().URL, tab)
		}
		opening := []events.Event{{Started: started}, {Note: &events.Note{Text: resumeNote(restarted, started.Tab) + s.undoneNote()}}}
		for _, thread := range s.Main().Unfinished() {
			opening = append(opening, events.Event{Thread: thread.ID, Note: &events.Note{Text: resumeNote(restarted, nil)}})
		}
		// A gateway knows a released answer by its request, so that must be the same again.
		if s.endedBlocked() && !restarted && started.Tab == nil && s.undoneNote() == "" {
			opening = opening[:1]
		}
		if !isEmpty(sent) {
			opening = append(opening, events.Event{Message: s.compose(sent, tab)})
		}
		return s.start(opening...)
	})
}

// accept checks what the user sent, and hands it on with the user's tab unless the chat has it already.
func (e *Engine) accept(sent wire.Send, use func(*session, *events.Tab) error) error {
	if len(sent.Text) > wire.MaxMessageBytes || len(sent.Attachments) > maxAttachments {
		return problemTooLarge
	}
	return e.with(sent.Chat, func(s *session) error {
		if _, err := newRunner(s, "").endpoint(); err != nil && s.Run.Driver == nil && s.chosenBrain() == nil {
			return err
		}
		// A run that is being stopped would take the message with it.
		s.awaitStop()
		if s.Messages[sent.ID] != nil {
			return nil
		}
		if err := s.closeStalled(); err != nil {
			return err
		}
		tab, err := e.Browser.Tab(sent.Tab)
		if err != nil {
			return err
		}
		return use(s, tab)
	})
}

func (s *session) compose(sent wire.Send, tab *events.Tab) *events.Message {
	message := &events.Message{ID: sent.ID, Text: sent.Text, Tab: tab, Attachments: sent.Attachments, Scopes: gate.Named(sent.Text)}
	message.Context = messageContext(time.Now(), s.engine.shown(tab), sent) + s.undoneNote()
	if tab != nil && (len(s.Grants) == 0 || readsPage(sent)) {
		message.Scopes = append(message.Scopes, gate.ScopeOf(tab.URL))
	}
	if tab != nil && sent.Summarise {
		message.Reads = []events.Call{{ID: s.newCallID(0), Tool: catalog.PageContent, Args: fmt.Sprintf(`{"tabId":%d}`, tab.ID)}}
	}
	s.attachLook(message, sent)
	s.attachStarter(message, sent.Starter)
	s.attachFiles(message)
	pickServers(message, sent.Servers)
	s.attachSkill(message, sent.Skill)
	return message
}

func (s *session) workingTabGone() bool {
	tab, err := s.engine.Browser.Tab(s.Main().Tab)
	return err != nil || tab == nil
}

// tabShowing returns a tab at the address, for choice the user's own, or else the user's own.
func (e *Engine) tabShowing(address string, users *events.Tab) *events.Tab {
	tabs, _ := e.Browser.Tabs() // with no list, the user's tab will do
	at := slices.IndexFunc(tabs, func(tab events.Tab) bool { return tab.URL == address })
	if at < 0 || users != nil && users.URL == address {
		return users
	}
	return &tabs[at]
}
