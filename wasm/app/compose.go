package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/drivers/outside"
	"outrigger/wasm/gate"
	"outrigger/wasm/session"
	"outrigger/wasm/tools/attachments"
	"outrigger/wasm/tools/foreign"
	knowledgetools "outrigger/wasm/tools/knowledge"
	"outrigger/wasm/tools/look"
	skilltool "outrigger/wasm/tools/skills"
)

const summariseRequest = `Summarise the page below in the language of my request. Unless that asks for another length or form, give %s. If the text was cut, say that the summary covers a part. Call no tools.`

// compose makes the message that the journal keeps, with the reads that go with it.
func (e *Engine) compose(s *session.Chat, sent wire.Send, tab *events.Tab) *events.Message {
	r, state := e.Main(s), s.State()
	message := &events.Message{ID: sent.ID, Text: sent.Text, Tab: tab, Attachments: sent.Attachments, Scopes: gate.Named(sent.Text)}
	message.Context = chat.Lines(chat.Situation(time.Now(), gate.Shown(r.Settings().Locks, tab)), attachments.Mention(sent.Attachments))
	if sent.Summarise {
		message.Context = chat.Lines(message.Context, fmt.Sprintf(summariseRequest, r.Settings().SummaryLength.Shape()))
	}
	message.Context += undoneNote(s)
	if tab != nil && (len(state.Grants) == 0 || sent.ReadsPage()) {
		message.Scopes = append(message.Scopes, gate.ScopeOf(tab.URL))
	}
	if tab != nil && sent.Summarise {
		state.AddRead(message, catalog.PageContent, map[string]int{"tabId": tab.ID})
	}
	if goesToModel(state, sent) {
		look.Attach(r, message, sent)
	}
	knowledgetools.AttachStarter(state, message, sent.Starter)
	attachments.AttachFiles(r, message)
	foreign.Pick(message, sent.Servers)
	skilltool.Attach(state, message, sent.Skill)
	return message
}

func goesToModel(state *chat.State, sent wire.Send) bool {
	if state.Run.Active {
		return state.Run.Driver == nil
	}
	return !sent.Research && outside.Chosen(state) == nil
}

// PreviewLook says what Send would do about the page, for a message that is still being written.
func (e *Engine) PreviewLook(sent wire.Send) (preview wire.LookPreview, _ error) {
	tab, err := e.Browser.Tab(sent.Tab)
	if err != nil {
		return preview, err
	}
	err = e.With(sent.Chat, func(s *session.Chat) error {
		if goesToModel(s.State(), sent) {
			preview = look.Preview(e.Main(s), sent, tab)
		}
		return nil
	})
	return preview, err
}

// PreviewFiles says what Send would leave out of the attachments of a message that is still being written.
func (e *Engine) PreviewFiles(sent wire.Send) (preview wire.FilesPreview, _ error) {
	err := e.With(sent.Chat, func(s *session.Chat) error {
		consult.Study(context.Background(), e.Main(s))
		preview = e.attached.Preview(e.Main(s), e.Counter, sent)
		return nil
	})
	return preview, err
}

// undoneNote tells the model which of its changes the user has undone since it last ran.
func undoneNote(s *session.Chat) (note string) {
	state := s.State()
	if state.MemoryUndoneSinceRun {
		note = "\n[The user undid a change of yours to memory. Do not make it again unless asked.]"
	}
	if len(state.UndoneSinceRun) == 0 {
		return note
	}
	paths := strings.Join(chat.Latest(state.UndoneSinceRun, chat.ListedChanges), "\n")
	return note + fmt.Sprintf("\n[The user undid your changes to %d file(s).]\n%s", len(state.UndoneSinceRun), chat.AsData(paths))
}
