package mcpclient

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"

	"outrigger/shared/daemon"
	"outrigger/shared/testkit"
)

// guarded is an MCP server with a strict issuer of its own, whose user always agrees. tests/ui/mcp-sign-in.spec.ts has a real one.
type guarded struct {
	url string

	mu sync.Mutex
	// registers is whether clients may register, and away whether the token endpoint is down.
	registers, away bool
	// lifetime is an access token's, in seconds.
	lifetime int
	codes    map[string]url.Values
	// access and refresh hold the scopes of each good token. A refresh token works once.
	access, refresh map[string]string
	issued          []string
	renewals        int
}

func guard(t *testing.T, transport daemon.MCPTransport) *guarded {
	g := &guarded{registers: true, lifetime: 3600, codes: map[string]url.Values{}, access: map[string]string{}, refresh: map[string]string{}}
	var inner http.Handler = mcp.NewStreamableHTTPHandler(one(fixture()), nil)
	if transport == daemon.OverSSE {
		inner = mcp.NewSSEHandler(one(fixture()), nil)
	}
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/mcp") {
			g.set(func() { g.serveIssuer(w, r) })
		} else if g.admits(w, r) {
			inner.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() { web.CloseClientConnections(); web.Close() })
	g.url = web.URL
	return g
}

func (g *guarded) set(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

func (g *guarded) admits(w http.ResponseWriter, r *http.Request) bool {
	body := string(testkit.Must(io.ReadAll(r.Body)))
	r.Body = io.NopCloser(strings.NewReader(body))
	var scopes string
	g.set(func() { scopes = g.access[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")] })
	switch {
	case scopes == "":
		w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer resource_metadata="%s/about", scope="read"`, g.url))
		w.WriteHeader(http.StatusUnauthorized)
	case strings.Contains(body, `"name":"grow"`) && !strings.Contains(scopes, "write"):
		w.Header().Set("WWW-Authenticate", `Bearer error="insufficient_scope", scope="write"`)
		w.WriteHeader(http.StatusForbidden)
	default:
		return true
	}
	return false
}

func (g *guarded) serveIssuer(w http.ResponseWriter, r *http.Request) {
	reply := func(status int, body map[string]any) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}
	switch r.URL.Path {
	case "/about":
		reply(http.StatusOK, map[string]any{"resource": g.url + "/mcp", "authorization_servers": []string{g.url + "/id"}})
	case "/.well-known/oauth-authorization-server/id":
		reply(http.StatusOK, map[string]any{
			"issuer": g.url + "/id", "authorization_endpoint": g.url + "/ask", "token_endpoint": g.url + "/issue", "revocation_endpoint": g.url + "/revoke",
			"registration_endpoint": map[bool]string{true: g.url + "/enrol"}[g.registers], "code_challenge_methods_supported": []string{"S256"},
		})
	case "/enrol":
		reply(http.StatusCreated, map[string]any{"client_id": rand.Text(), "token_endpoint_auth_method": "none"})
	case "/ask":
		code := rand.Text()
		g.codes[code] = r.URL.Query()
		http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+url.Values{"code": {code}, "state": {r.FormValue("state")}}.Encode(), http.StatusFound)
	case "/revoke":
		delete(g.refresh, r.FormValue("token"))
	case "/issue":
		reply(g.issue(r))
	default:
		http.NotFound(w, r)
	}
}

func (g *guarded) issue(r *http.Request) (int, map[string]any) {
	id, secret, _ := r.BasicAuth()
	switch {
	case g.away:
		return http.StatusServiceUnavailable, nil
	case !g.registers && cmp.Or(id, r.FormValue("client_id"))+" "+cmp.Or(secret, r.FormValue("client_secret")) != "mine my-own-secret":
		return http.StatusUnauthorized, map[string]any{"error": "invalid_client"}
	case r.FormValue("resource") != g.url+"/mcp":
		return http.StatusBadRequest, map[string]any{"error": "invalid_target"}
	}
	scopes := g.refresh[r.FormValue("refresh_token")]
	if asked := g.codes[r.FormValue("code")]; scopes != "" {
		g.renewals++
	} else if asked.Get("code_challenge") == oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) && asked.Get("resource") == g.url+"/mcp" {
		scopes = asked.Get("scope")
	}
	delete(g.codes, r.FormValue("code"))
	delete(g.refresh, r.FormValue("refresh_token"))
	if scopes == "" {
		return http.StatusBadRequest, map[string]any{"error": "invalid_grant"}
	}
	access, refresh := rand.Text(), rand.Text()
	g.access[access], g.refresh[refresh], g.issued = scopes, scopes, append(g.issued, access, refresh)
	return http.StatusOK, map[string]any{"access_token": access, "refresh_token": refresh, "token_type": "bearer", "expires_in": g.lifetime}
}
