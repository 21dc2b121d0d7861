package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"html/template"
	"net/http"

	"outrigger/agentd/mcpauth"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

func (p *pool) accountOf(id string) (*mcpauth.Account, error) {
	links, err := p.follow(nil)
	if err != nil {
		return nil, err
	}
	switch l := find(links, id); {
	case l == nil:
		return nil, unknown(id)
	case l.account == nil:
		return nil, invalid("%s has no sign-in: it is a program, or has an Authorization header.", "%s 无需登录：它是本地程序，或已设置 Authorization 请求头。", l.server.Name)
	default:
		return l.account, nil
	}
}

func (p *pool) signIn(w http.ResponseWriter, r *http.Request) error {
	var ref daemon.MCPRef
	if err := server.Decode(w, r, &ref); err != nil {
		return err
	}
	account, err := p.accountOf(ref.ID)
	if err != nil {
		return err
	}
	// Host is loopback, and is where the browser reaches agentd, through a tunnel too.
	page, err := account.Begin(r.Context(), "http://"+r.Host+daemon.MCPSignInReturn)
	if err != nil {
		return err
	}
	return server.Respond(w, daemon.MCPSignInPage{URL: page})
}

var returnPage = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>Outrigger</title>
<main style="font: 16px/1.5 system-ui; max-width: 32em; margin: 20vh auto; padding: 0 1em; overflow-wrap: anywhere">
<h1>Outrigger</h1><p>{{.Message.En}}</p><p lang="zh-CN">{{.Message.Zh}}</p><p><small>{{.Detail}}</small></p></main>`))

// signedIn serves the page that the browser comes back to. It has no token: the state in its query admits it, once.
func (p *pool) signedIn(w http.ResponseWriter, r *http.Request) error {
	signed, err := p.accounts.Finish(r.URL.Query())
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return returnPage.Execute(w, i18n.AsProblem(err))
	}
	p.daemon.Audit.Info(r.Context(), daemon.LogMCP, "sign in", "server", signed.ID)
	p.reconnect(signed.ID)
	return returnPage.Execute(w, i18n.Problem{Message: i18n.T("You are signed in to %s. You can close this tab.", "已登录 %s，可以关闭此标签页。").With(signed.Name)})
}

func (p *pool) signOut(ctx context.Context, ref daemon.MCPRef) (none daemon.MCPServersReply, _ error) {
	account, err := p.accountOf(ref.ID)
	if err != nil {
		return none, err
	}
	unrevoked := account.SignOut(ctx)
	p.daemon.Audit.Info(ctx, daemon.LogMCP, "sign out", "server", ref.ID)
	p.reconnect(ref.ID)
	reply, err := p.statuses(nil)
	return reply, cmp.Or(unrevoked, err)
}

// reconnect starts a new session, since a server ties one, and its tools, to a user. A server that is off stays so.
func (p *pool) reconnect(id string) {
	_, _ = p.putIn(daemon.MCPConnecting)(context.Background(), daemon.MCPRef{ID: id})
}

// untaken words an error by which the server took nothing for want of a good sign-in. It is nil for any other.
func (l *link) untaken(err error) error {
	switch {
	case errors.Is(err, mcpauth.ErrWanted):
		return wantsSignIn{l.account.Wanted()}
	case errors.Is(err, mcpauth.ErrNotRenewed):
		return l.detailed(down("The sign-in to the MCP server %s could not be renewed just now. Try again shortly.", "暂时无法续期 MCP 服务器 %s 的登录，请稍后重试。", l.server.Name), err)
	default:
		return nil
	}
}

// wantsSignIn is a problem that trying again will not mend.
type wantsSignIn struct{ *i18n.Problem }

func (w wantsSignIn) Unwrap() error { return w.Problem }

// standIn is listed for a server that will not name its tools before a sign-in, so that a chat that needs it learns why.
func (l *link) standIn() daemon.MCPTool {
	return daemon.MCPTool{
		ServerID: l.server.ID, ServerName: l.server.Name, Name: "unavailable", InputSchema: json.RawMessage(`{"type":"object"}`),
		Description: "Do not call this. If this server is needed, say: " + l.problem.Message.En,
	}
}

// hide masks the sign-in's tokens in what the server said.
func (l *link) hide(text string) string {
	if l.account == nil {
		return text
	}
	return l.account.Hide(text)
}
