package server

import (
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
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
