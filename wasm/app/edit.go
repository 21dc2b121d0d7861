package app

import (
	"cmp"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/session"
	"outrigger/wasm/tools/attachments"
	"outrigger/wasm/tools/look"
)

func problemPageClosed(address string) error {
	return &i18n.Problem{Code: "no_page", Message: i18n.T(
		"This message came with %s, which is no longer open. Open it, then try again.", "这条消息附带的 %s 已关闭。请重新打开后再试。").With(chat.Clip(address, 200))}
}

// recompose gives an edited message the original's files, and the tabs that show its pages now.
func (e *Engine) recompose(s *session.Chat, original *events.Message, sent wire.Send, tab *events.Tab) (*events.Message, error) {
	sent.Attachments, sent.Servers, sent.Skill, sent.Tabs = original.Attachments, original.Servers, original.Skill, nil
	for _, attached := range original.Tabs {
		open := e.tabShowing(attached.URL, nil)
		if open == nil {
			return nil, problemPageClosed(attached.URL)
		}
		sent.Tabs = append(sent.Tabs, open.ID)
	}
	if isEmpty(sent) {
		return nil, problemEmptyMessage
	}
	sent.Summarise, sent.Starter = original.IsSummary(), starterOf(original)
	if original.Tab != nil && (sent.ReadsPage() || len(original.Reads) > 0 && original.Reads[0].Tool == catalog.ViewPage) {
		tab = e.tabShowing(original.Tab.URL, tab)
		if sent.ReadsPage() && (tab == nil || tab.URL != original.Tab.URL) {
			return nil, problemPageClosed(original.Tab.URL)
		}
	}
	sent.Research, sent.Look = original.Research, look.Again(original, tab)
	message := e.compose(s, sent, tab)
	return message, attachments.AttachTabs(e.Main(s), e.Browser, message, sent.Tabs)
}

// starterOf returns the starter that a message was sent with, if any.
func starterOf(message *events.Message) wire.Starter {
	for _, read := range message.Reads {
		if read.Tool == catalog.SummarizeText || read.Tool == catalog.GenerateChecklist {
			return cmp.Or(wire.Starter(gjson.Get(read.Args, "kind").Str), wire.StartDigest)
		}
	}
	return ""
}
