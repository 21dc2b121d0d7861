package main

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"outrigger/agentd/auth"
	"outrigger/agentd/client"
	"outrigger/agentd/lifecycle"
	"outrigger/agentd/server"
	. "outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func startEverything(t *testing.T) *Daemon {
	return Start(t, func(s *server.Server) {
		lifecycle.Register(s, "", "", func(error) { t.Error("the daemon was stopped") })
		if err := register(s); err != nil {
			t.Fatal(err)
		}
	})
}

// The routes come from the server, so one that is added later is checked too.
func TestEveryRouteChecksItsCaller(t *testing.T) {
	d := startEverything(t)
	agent, _, _ := d.Tokens.Issue(daemon.TokenInfo{Name: "editor", Kind: daemon.AgentToken})
	routes := d.Routes()
	if len(routes) < 35 {
		t.Fatalf("only %d routes", len(routes))
	}
	for pattern, access := range routes {
		method, path, found := strings.Cut(regexp.MustCompile(`\{.*\}`).ReplaceAllString(strings.TrimSuffix(pattern, "{$}"), "x"), " ")
		if !found {
			method, path = "GET", method
		}
		if pattern == "/" {
			path = "/unknown"
		}
		refuses := func(want int, host, token string, header ...string) {
			request := httptest.NewRequest(method, "http://"+host+path, strings.NewReader("{}"))
			if token != "" {
				request.Header.Set("Authorization", "Bearer "+token)
			}
			for ; len(header) > 0; header = header[2:] {
				request.Header.Set(header[0], header[1])
			}
			reply := httptest.NewRecorder()
			if d.ServeHTTP(reply, request); reply.Code != want {
				t.Errorf("%s at %s with %v: got %d, want %d", pattern, host, header, reply.Code, want)
			}
		}
		refuses(http.StatusForbidden, "example.test", d.Client.Token)
		refuses(http.StatusForbidden, "localhost.example.test", d.Client.Token)
		refuses(http.StatusForbidden, "127.0.0.1", d.Client.Token, "Origin", "http://127.0.0.1")
		refuses(http.StatusForbidden, "127.0.0.1", d.Client.Token, "Origin", "null")
		refuses(http.StatusForbidden, "127.0.0.1", d.Client.Token, "Sec-Fetch-Site", "cross-site")
		// A page can navigate to any route, but not with a bearer header.
		refuses(http.StatusForbidden, "127.0.0.1", "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate")
		if path != daemon.MCPSignInReturn {
			refuses(http.StatusForbidden, "127.0.0.1", "", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
		}
		// The agents' socket takes its token in the first frame, and their instructions hold no secret. A sign-in's return needs its state.
		if !slices.Contains([]string{daemon.Pair.Path, daemon.Status.Path, "/agent-ws", "/", daemon.MCPSignInReturn}, path) {
			refuses(http.StatusUnauthorized, "localhost", "")
		}
		if access == daemon.Owner || regexp.MustCompile(`/(fs|files|exec|trash|config|tokens)\b`).MatchString(path) {
			refuses(http.StatusForbidden, "localhost", agent)
		}
	}
}

func TestPairing(t *testing.T) {
	d := startEverything(t)
	stranger, codes := client.Client{URL: d.Client.URL}, auth.NewPairing(d.Config.Home)
	wrong := func(code, want string) {
		t.Helper()
		Fails(t, stranger, daemon.Pair, daemon.PairRequest{Code: code}, want)
	}
	wrong("", daemon.CodeBadCode)
	wrong(Must(codes.NewCode(-time.Second)), daemon.CodeBadCode)
	replaced, code := Must(codes.NewCode(time.Minute)), Must(codes.NewCode(time.Minute))
	wrong(replaced, daemon.CodeBadCode)
	paired := Succeeds(t, stranger, daemon.Pair, daemon.PairRequest{Code: " " + strings.ToLower(code[:4]+"-"+code[4:])})
	wrong(code, daemon.CodeBadCode)
	wrong("22222222", daemon.CodeBadCode)
	wrong(Must(codes.NewCode(time.Minute)), daemon.CodeThrottled)

	browser := client.Client{URL: d.Client.URL, Token: paired.Token}
	Succeeds(t, browser, daemon.Heartbeat, daemon.None{})
	Succeeds(t, d.Client, daemon.RevokeToken, daemon.RevokeRequest{ID: paired.TokenID})
	Fails(t, browser, daemon.Heartbeat, daemon.None{}, daemon.CodeBadToken)

	_ = filepath.WalkDir(d.Config.Home, func(path string, _ fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		for _, secret := range []string{code, paired.Token, d.Client.Token} {
			if strings.Contains(path+string(content), secret) {
				t.Errorf("%s holds a secret", path)
			}
		}
		return nil
	})
}
