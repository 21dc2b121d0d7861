package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/chat"
	"outrigger/wasm/markdown"
	"outrigger/wasm/toolbar"
)

// maxToolbarMessage leaves room for the largest request, however it is escaped.
const maxToolbarMessage = 8 * (wire.MaxSelectionBytes + wire.MaxQuestionBytes)

var problemNoSite = &i18n.Problem{Code: "no_site", Message: i18n.T("This page is on no site, so it cannot be blocked.", "此页面不属于任何网站，无法屏蔽。")}

var noticeNotSearched = i18n.T(
	"The web search failed or was refused, so this has no sources. Continue in the panel to see why.", "网页搜索失败或被拒绝，因此没有来源。可在侧边栏中继续以查看原因。")

// toolbarRoute is the connection of a selection toolbar. That runs in a web page's process,
// so it reaches none of wire.Methods, and hears only of the chats of its own cards.
type toolbarRoute struct {
	*Server
	page   *Page
	sender wire.ToolbarSender
}

// ConnectToolbar adds a toolbar. send must not block.
func (s *Server) ConnectToolbar(sender wire.ToolbarSender, send func(json []byte)) *Page {
	route := &toolbarRoute{Server: s, page: &Page{send: send}, sender: sender}
	route.page.relay, route.page.receive = route.relay, route.receive
	s.join(route.page)
	return route.page
}

// WatchToolbar calls show with the toolbar's actions, for the context menu: now, and whenever the settings change.
func (s *Server) WatchToolbar(show func(*wire.ToolbarLook)) {
	page := &Page{relay: func(push wire.Push) {
		if push.Settings != nil {
			show(toolbar.Look(*push.Settings, wire.ToolbarSender{}))
		}
	}}
	s.join(page)
	page.push(s.settingsPush())
}

func (s *Server) join(page *Page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[page] = true
}

func (t *toolbarRoute) tell(push wire.ToolbarPush) {
	t.page.send(plainjson.Of(push))
}

func (t *toolbarRoute) receive(message []byte) {
	var request wire.ToolbarRequest
	err := toolbar.ErrTooLarge
	if len(message) <= maxToolbarMessage {
		err = json.Unmarshal(message, &request)
	}
	if err == nil {
		err = toolbar.Check(request)
	}
	done := wire.ToolbarPush{Done: request.Verb}
	if err == nil {
		err = t.serve(request, &done)
	}
	if err != nil {
		done = wire.ToolbarPush{Done: request.Verb, Problem: withoutDetail(i18n.AsProblem(err))}
	}
	t.tell(done)
}

func (t *toolbarRoute) serve(request wire.ToolbarRequest, done *wire.ToolbarPush) (err error) {
	if request.Verb == wire.LookVerb {
		done.Look = toolbar.Look(t.engine.Config.Settings(), t.sender)
		return nil
	}
	id := toolbar.ChatID(t.engine.Session, t.sender, request.Card)
	// A chat that exists costs nothing to follow, stop or move.
	if _, known := t.info(id); !known || request.Verb == wire.AskVerb || request.Verb == wire.SearchVerb {
		if err := t.toolbarRate.Take(t.sender.Tab, time.Now()); err != nil {
			return err
		}
	}
	switch request.Verb {
	case wire.BlockVerb:
		return t.block()
	case wire.SearchVerb:
		done.Search, err = toolbar.Query(request.Selection)
		return cmp.Or(toolbar.MaySearch(t.engine.Config.Settings(), t.sender), err)
	case wire.ContinueVerb:
		done.ShowChat = id
		return t.engine.Shelve(wire.Shelve{Chat: id, Shelf: events.Listed})
	case wire.FollowVerb:
		_, err = t.follow(id)
		return err
	case wire.AskVerb:
		if _, err := t.follow(id); err != nil {
			return err
		}
		return t.engine.AskAside(id, t.sender, request)
	case wire.StopVerb:
		if inCard, err := t.follow(id); !inCard {
			return err
		}
		return t.engine.Stop(id)
	default:
		return fmt.Errorf("there is no verb %q", request.Verb)
	}
}

func (t *toolbarRoute) block() error {
	address, err := url.Parse(t.sender.TabURL)
	if err != nil || address.Hostname() == "" {
		return problemNoSite
	}
	next := t.engine.Config.Settings()
	next.Toolbar.BlockedSites = append(slices.Clone(next.Toolbar.BlockedSites), address.Host)
	return t.saveSettings(next)
}

// follow sends the card its chat and what happens in it, if the chat is still the card's.
func (t *toolbarRoute) follow(id string) (inCard bool, err error) {
	err = t.engine.Inspect(id, func(state *chat.State) {
		inCard = app.InCard(state)
		t.mu.Lock()
		following := t.page.watching == id
		if t.page.wanted = id; !inCard {
			t.leave(state.Shelf == events.Deleted)
		}
		t.mu.Unlock()
		if inCard && !following {
			t.showFrom(t.page, state, 1)
		}
	})
	return inCard, err
}

// leave ends the card's view of its chat. The caller holds the server's lock.
func (t *toolbarRoute) leave(deleted bool) {
	t.page.wanted, t.page.watching = "", ""
	t.tell(wire.ToolbarPush{Card: &wire.CardUpdate{Left: true, Deleted: deleted}})
}

// relay passes on the little that a card may see of what the pages are sent. The caller holds the server's lock.
func (t *toolbarRoute) relay(push wire.Push) {
	switch {
	case t.page.watching == "":
	case push.Draft != nil:
		draft := *push.Draft
		draft.Chat, draft.Reasoning = "", ""
		t.tell(wire.ToolbarPush{Draft: &draft})
	case push.Chats != nil:
		at := slices.IndexFunc(push.Chats.List, func(info wire.ChatInfo) bool { return info.ID == t.page.watching && info.Shelf != events.Archived })
		if at >= 0 || slices.Contains(push.Chats.Purged, t.page.watching) {
			t.leave(at < 0 || isDeleted(push.Chats.List[at]))
		}
	case push.Chat != nil:
		if slices.ContainsFunc(push.Chat.Items, func(item wire.Item) bool { return item.User != nil && item.User.Aside == "" }) {
			t.leave(false)
			return
		}
		t.tell(wire.ToolbarPush{Card: cardUpdate(push.Chat)})
	}
}

func cardUpdate(update *wire.ChatUpdate) *wire.CardUpdate {
	waiting := update.Status == events.Waiting
	card := &wire.CardUpdate{Reset: update.Reset, Running: update.Status == events.Running || waiting, Waiting: waiting}
	for _, item := range update.Items {
		entry := wire.CardEntry{ID: item.ID, Notice: item.Notice, Problem: withoutDetail(item.Problem)}
		switch {
		case item.User != nil:
			entry.Question = item.User.Aside
		case item.Reply != nil:
			entry.Text, entry.HTML, entry.FollowUps = item.Reply.Text, item.Reply.HTML, item.Reply.FollowUps
			entry.Citations, entry.Sources = item.Reply.Citations, item.Reply.Sources
			if item.Reply.Verbatim {
				entry.HTML = markdown.HTML(entry.Text)
			}
		case item.Step != nil && item.Step.Tool == catalog.SearchWeb && item.Step.Outcome != "" && item.Step.Outcome != events.Succeeded:
			entry.Notice = &noticeNotSearched
		case item.Notice == nil && item.Problem == nil:
			continue
		}
		card.Entries = append(card.Entries, entry)
	}
	return card
}

// withoutDetail leaves out what a provider said, which can quote a key. The panel shows it.
func withoutDetail(problem *i18n.Problem) *i18n.Problem {
	if problem == nil {
		return nil
	}
	return &i18n.Problem{Code: problem.Code, Message: problem.Message, InSettings: problem.InSettings}
}
