package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

// unpaged is more tokens than any page has.
const unpaged = 1 << 30

var problemNoPageToSave = i18n.Fail("no_page", "There is no web page to add. Open one in a tab first.", "没有可添加的网页。请先在标签页中打开一个。")

// pageCall reads a tab's text up to a length, or with 0 all of it.
func pageCall(call wire.BrowserCall, characters int) wire.BrowserCall {
	call.Tool, call.Args, call.MaxTokens, call.Find = catalog.PageContent, plainjson.Of(map[string]int{"maxLength": characters}), unpaged, nil
	call.ShowsImages = false
	return call
}

func pageIn(reply run.Reply, tab *events.Tab) knowledge.Document {
	// The title and the address come first.
	_, text, _ := strings.Cut(reply.Data, "\n\n")
	return knowledge.Document{Name: cmp.Or(tab.Title, tab.URL), URL: cmp.Or(reply.URL, tab.URL), Text: text}
}

// ReadPage reads the tab of an admitted call, for a core tool's own use. Its errors are verdicts.
func (t *Tools) ReadPage(ctx context.Context, r run.Handle, a *run.Attempt, characters int) (page knowledge.Document, _ error) {
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	call := pageCall(callOf(r, a), characters)
	var reply run.Reply
	var err error
	r.Waiting(func() { reply, err = t.send(ctx, call) })
	reply = run.Secrets(r).HideIn(reply)
	switch scope := gate.ScopeOf(reply.URL); {
	case err != nil:
		return page, run.Failure("the page could not be read.\n%s", chat.AsData(chat.Clip(err.Error(), run.ReasonRunes)))
	case reply.Failed:
		return page, run.Failure("%s", reply.Text)
	case gate.Closed(r.Settings().Locks, reply.URL) || !r.Gate(a.Call).MayRead(scope):
		return page, run.Failure("the tab has moved to %s, which is outside this chat's scope.", scope)
	}
	return pageIn(reply, a.Tab), nil
}

// PageDocument reads a tab that the user has asked to keep in the knowledge base.
func (t *Tools) PageDocument(ctx context.Context, tabID int) (page knowledge.Document, _ error) {
	tab, err := t.Chrome.Tab(tabID)
	if err != nil || tab == nil || gate.ScopeOf(tab.URL) == "" {
		return page, cmp.Or[error](err, problemNoPageToSave)
	}
	if err := gate.RefuseClosed(t.Config.Settings().Locks, tab.URL); err != nil {
		return page, err
	}
	ctx, cancel := context.WithTimeout(ctx, settings.Seconds(t.Config.Settings().Limits.ToolSeconds))
	defer cancel()
	id := rand.Text()
	defer t.Chrome.Release(id)
	reply, err := t.send(ctx, pageCall(wire.BrowserCall{ID: id, Chat: id, Tab: tab}, 0))
	if err != nil || reply.Failed {
		return page, &i18n.Problem{Code: "no_page", Detail: reply.Text, Message: i18n.T(
			"The page could not be read. Reload it, then try again.", "无法读取该页面。请刷新后重试。")}
	}
	if err := gate.RefuseClosed(t.Config.Settings().Locks, reply.URL); err != nil {
		return page, err
	}
	return pageIn(reply, tab), nil
}
