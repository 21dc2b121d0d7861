package agent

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
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// unpaged is more tokens than any page has.
const unpaged = 1 << 30

var problemNoPageToSave = problem("no_page", "There is no web page to add. Open one in a tab first.", "没有可添加的网页。请先在标签页中打开一个。")

// pageCall reads a tab's text up to a length, or with 0 all of it.
func pageCall(call wire.BrowserCall, characters int) wire.BrowserCall {
	call.Tool, call.Args, call.MaxTokens, call.Find = catalog.PageContent, plainjson.Of(map[string]int{"maxLength": characters}), unpaged, nil
	return call
}

func pageIn(reply wire.BrowserResult, tab *events.Tab) knowledge.Document {
	// The title and the address come first.
	_, text, _ := strings.Cut(reply.Data, "\n\n")
	return knowledge.Document{Name: cmp.Or(tab.Title, tab.URL), URL: cmp.Or(reply.URL, tab.URL), Text: text}
}

// readPage reads the tab of an admitted call, for a core tool's own use. Its errors are verdicts.
func (r *runner) readPage(ctx context.Context, a *attempt, characters int) (page knowledge.Document, _ error) {
	ctx, cancel := r.inToolTime(ctx)
	defer cancel()
	call := pageCall(r.browserCall(a), characters)
	var reply wire.BrowserResult
	var err error
	r.waiting(func() { reply, err = r.engine.Browser.Run(ctx, call) })
	reply = r.secrets.hideIn(reply)
	switch scope := gate.ScopeOf(reply.URL); {
	case err != nil:
		return page, failure("the page could not be read.\n%s", chat.AsData(chat.Clip(err.Error(), reasonRunes)))
	case reply.Failed:
		return page, failure("%s", reply.Text)
	case r.engine.closes(reply.URL) || !r.gateFor(a.call).MayRead(scope):
		return page, failure("the tab has moved to %s, which is outside this chat's scope.", scope)
	}
	return pageIn(reply, a.tab), nil
}

// PageDocument reads a tab that the user has asked to keep in the knowledge base.
func (e *Engine) PageDocument(ctx context.Context, tabID int) (page knowledge.Document, _ error) {
	tab, err := e.Browser.Tab(tabID)
	if err != nil || tab == nil || gate.ScopeOf(tab.URL) == "" {
		return page, cmp.Or[error](err, problemNoPageToSave)
	}
	if err := e.refuseClosed(tab.URL); err != nil {
		return page, err
	}
	ctx, cancel := context.WithTimeout(ctx, seconds(e.Config.Settings().Limits.ToolSeconds))
	defer cancel()
	id := rand.Text()
	defer e.Browser.Release(id)
	reply, err := e.Browser.Run(ctx, pageCall(wire.BrowserCall{ID: id, Chat: id, Tab: tab, Sites: e.Config.Settings().Locks.Sites}, 0))
	if err != nil || reply.Failed {
		return page, &i18n.Problem{Code: "no_page", Detail: reply.Text, Message: i18n.T(
			"The page could not be read. Reload it, then try again.", "无法读取该页面。请刷新后重试。")}
	}
	if err := e.refuseClosed(reply.URL); err != nil {
		return page, err
	}
	return pageIn(reply, tab), nil
}
