package server

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/coder/websocket"

	"outrigger/agentd/audit"
	"outrigger/shared/daemon"
)

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if err := checkSource(r); err != nil {
		s.fail(w, r, err)
		return
	}
	s.mux.ServeHTTP(w, r)
}

// checkSource keeps web pages out. The Host check stops DNS rebinding, and leaves the port free for an SSH tunnel.
func checkSource(r *http.Request) error {
	switch strings.ToLower((&url.URL{Host: r.Host}).Hostname()) {
	case "127.0.0.1", "localhost", "::1":
	default:
		return daemon.Fail(daemon.CodeDenied, "agentd answers only at 127.0.0.1 or localhost, not at %q.", "agentd 只在 127.0.0.1 或 localhost 上应答，不接受 %q。", r.Host)
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	// A page's images and scripts send no Origin, but Sec-Fetch-Site gives them away.
	if strings.HasPrefix(origin, "chrome-extension://") || origin == "" && (site == "" || site == "none" || isBrowserDownload(r)) || isReturnFromSignIn(r) {
		return nil
	}
	return daemon.Fail(daemon.CodeDenied, "Web pages may not use agentd (origin %q).", "网页不能使用 agentd（来源 %q）。", origin)
}

// isBrowserDownload recognises chrome.downloads, which calls itself a cross-site navigation.
// No page can put a bearer header on a navigation.
func isBrowserDownload(r *http.Request) bool {
	return r.URL.Path == daemon.DownloadStream.Path && r.Header.Get("Sec-Fetch-Mode") == "navigate" &&
		strings.HasPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// isReturnFromSignIn recognises a tab that a sign-in service sends back. Only a state that agentd gave out does anything there.
func isReturnFromSignIn(r *http.Request) bool {
	return r.Method == http.MethodGet && r.URL.Path == daemon.MCPSignInReturn && r.Header.Get("Sec-Fetch-Dest") == "document"
}

// Upgrade opens a WebSocket, or else answers the bad handshake. The library's own check of the Origin would refuse the
// extension, and ServeHTTP has made ours.
func Upgrade(w http.ResponseWriter, r *http.Request) (_ *websocket.Conn, ok bool) {
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	return socket, err == nil
}

type callerKey struct{}

// Caller returns the token behind a request. On a public route it is empty.
func Caller(ctx context.Context) daemon.TokenInfo {
	info, _ := ctx.Value(callerKey{}).(daemon.TokenInfo)
	return info
}

// errNoAgentToken stands for a wrong token too, since MCP wants 401 for both.
var errNoAgentToken = daemon.Fail(daemon.CodeNoToken,
	"This needs a valid token, as “Authorization: Bearer TOKEN”. `agentd token` prints a new one.",
	"需要有效的令牌，格式为“Authorization: Bearer TOKEN”。可用 `agentd token` 生成新令牌。")

// admit checks the token, and returns the request with its caller.
func (s *Server) admit(r *http.Request, access daemon.Access) (*http.Request, error) {
	if access == daemon.Public {
		return r, nil
	}
	token := presentedToken(r)
	if token == "" && access == daemon.AnyToken {
		return r, errNoAgentToken
	}
	if token == "" {
		return r, daemon.Fail(daemon.CodeNoToken, "This needs a token. Pair first, with a code from `agentd paircode`.", "需要令牌。请先用 `agentd paircode` 生成的配对码配对。")
	}
	caller, ok := s.Tokens.Find(token)
	// A valid token is never throttled, or one revoked browser that keeps trying would lock out the rest.
	if !ok && !s.badTokens.Allow() {
		return r, daemon.Fail(daemon.CodeThrottled, "Too many requests with a wrong token. Pair again, with a code from `agentd paircode`.", "使用错误令牌的请求过多。请用 `agentd paircode` 生成的配对码重新配对。")
	}
	if !ok && access == daemon.AnyToken {
		return r, errNoAgentToken
	}
	if !ok {
		return r, daemon.Fail(daemon.CodeBadToken, "agentd does not know this token, or it was revoked. Pair again, with a code from `agentd paircode`.", "agentd 不认识此令牌，或它已被撤销。请用 `agentd paircode` 生成的配对码重新配对。")
	}
	r = r.WithContext(audit.WithCaller(context.WithValue(r.Context(), callerKey{}, caller), caller.Name))
	if access == daemon.Owner && caller.Kind != daemon.BrowserToken && caller.Kind != daemon.TerminalToken {
		return r, daemon.Fail(daemon.CodeDenied, "Only a paired browser may use this route.", "只有已配对的浏览器才能使用此接口。")
	}
	return r, nil
}

// AdmitToken checks a token that came after the request, in a socket's first frame. The context has its caller.
func (s *Server) AdmitToken(r *http.Request, token string) (_ context.Context, admitted bool) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+token)
	r, err := s.admit(r, daemon.AnyToken)
	if err != nil && s.strangers.Allow() {
		s.Audit.Warn(r.Context(), daemon.LogSecurity, "refused", "route", r.URL.Path, "code", daemon.CodeBadToken)
	}
	return r.Context(), err == nil
}

func presentedToken(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	// A browser cannot put a header on a WebSocket.
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return r.URL.Query().Get("token")
	}
	return ""
}
