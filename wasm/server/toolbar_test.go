package server

import (
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/view"
)

func TestAToolbarHearsOnlyItsOwnCard(t *testing.T) {
	var heard strings.Builder
	s := &Server{pages: map[*Page]bool{}}
	page := s.ConnectToolbar(wire.ToolbarSender{}, func(json []byte) { heard.Write(json) })
	page.watching = "card"
	for _, push := range []wire.Push{
		{Settings: &settings.Settings{Providers: []settings.Provider{{APIKey: "SECRET"}}}},
		{Chats: &wire.Chats{List: []wire.ChatInfo{{ID: "other", Title: "SECRET"}}}},
		{Draft: &wire.Draft{Reasoning: "SECRET", Blocks: []string{"streamed"}}},
		{Chat: &wire.ChatUpdate{Items: []wire.Item{{Problem: &i18n.Problem{Detail: "SECRET"}}, {Request: &events.Helped{About: "SECRET"}}}}},
		// The user writes in the panel.
		{Chat: &wire.ChatUpdate{Items: []wire.Item{{User: &wire.UserItem{Text: "SECRET"}}}}},
		{Chat: &wire.ChatUpdate{Items: []wire.Item{{Reply: &wire.ReplyItem{Text: "SECRET"}}}}},
	} {
		page.push(push)
	}
	if got := heard.String(); strings.Contains(got, "SECRET") || !strings.Contains(got, "streamed") || !strings.HasSuffix(got, `{"card":{"left":true}}`) {
		t.Fatalf("the toolbar heard %s", got)
	}
}

func TestAnAnswerTooLongForMarkdownIsSentOnceAndStillShownOnACard(t *testing.T) {
	text := "<b>" + strings.Repeat("a", 1<<20)
	update := view.Rendered(wire.ChatUpdate{Items: []wire.Item{{Reply: &wire.ReplyItem{Text: text}}}}, true)
	if reply := update.Items[0].Reply; !reply.Verbatim || reply.HTML != "" {
		t.Errorf("verbatim is %v, with %d bytes of HTML", reply.Verbatim, len(reply.HTML))
	}
	if html := cardUpdate(&update).Entries[0].HTML; html != "<pre>&lt;b&gt;"+text[3:]+"</pre>" {
		t.Errorf("the card has %.40q", html)
	}
}
