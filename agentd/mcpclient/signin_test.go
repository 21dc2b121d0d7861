package mcpclient

import (
	"encoding/json"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"outrigger/agentd/mcpauth"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/plainjson"
	"outrigger/shared/testkit"
)

var desk = daemon.MCPRef{ID: "desk"}

func signedOut(status daemon.MCPStatus) bool { return status.State == daemon.MCPSignedOut }

func (g *guarded) server(transport daemon.MCPTransport) daemon.MCPServer {
	return daemon.MCPServer{ID: desk.ID, Name: desk.ID, Enabled: true, Transport: transport, URL: g.url + "/mcp"}
}

// visit follows an address as a browser would, and returns the page at the end.
func (r rig) visit(address string) string {
	request := testkit.Must(http.NewRequestWithContext(r.t.Context(), http.MethodGet, address, nil))
	request.Header = http.Header{"Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Dest": {"document"}}
	response := testkit.Must(http.DefaultClient.Do(request)) //nolint:bodyclose // it is, below
	defer response.Body.Close()
	return string(testkit.Must(io.ReadAll(response.Body)))
}

func (r rig) beginSignIn() *url.URL {
	r.t.Helper()
	return testkit.Must(url.Parse(servertest.Succeeds(r.t, r.Client, daemon.SignInToMCPServer, desk).URL))
}

// signIn returns the scopes that were asked for.
func (r rig) signIn() string {
	r.t.Helper()
	page := r.beginSignIn()
	contains(r.t, r.visit(page.String()), "You are signed in to desk")
	r.until(desk.ID, connected)
	return strings.Join(slices.Sorted(strings.FieldsSeq(page.Query().Get("scope"))), " ")
}

func (r rig) unsent(tool string) string {
	r.t.Helper()
	return servertest.Fails(r.t, r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: desk.ID, ToolName: tool}, daemon.CodeMCPDown)
}

func (r rig) signIns() string {
	return string(testkit.Must(os.ReadFile(filepath.Join(r.Config.Home, mcpauth.FileName))))
}

func TestASignInIsRenewedWidenedAndEnded(t *testing.T) {
	for _, transport := range []daemon.MCPTransport{daemon.OverHTTP, daemon.OverSSE} {
		t.Run(string(transport), func(t *testing.T) {
			g, r := guard(t, transport), start(t)
			contains(t, r.add(g.server(transport), signedOut).SignIn.Problem.Error(), "needs a sign-in")
			contains(t, servertest.Succeeds(t, r.Client, daemon.ListMCPTools, daemon.None{}).Tools[0].Description, "Press “Sign in”")
			contains(t, r.unsent("unavailable"), "Press “Sign in”")
			r.signIn()

			g.set(func() { clear(g.access) })
			var calls sync.WaitGroup
			for range 8 {
				calls.Go(func() { r.call(desk.ID, "echo", "{}") })
			}
			calls.Wait()
			g.set(func() {
				if g.renewals != 1 {
					t.Errorf("8 calls renewed the token %d times", g.renewals)
				}
				g.away = true
				clear(g.access)
			})
			contains(t, r.unsent("echo"), "could not be renewed just now")
			g.set(func() { g.away = false })
			contains(t, r.call(desk.ID, "echo", `{"back":1}`), "back")

			contains(t, r.unsent("grow"), "needs more access")
			if scopes := r.signIn(); scopes != "read write" {
				t.Errorf("it asked for %q", scopes)
			}
			r.call(desk.ID, "grow", "{}")

			g.set(func() { clear(g.access); clear(g.refresh) })
			contains(t, r.unsent("echo"), "has expired. Press “Sign in”")
			r.signIn()
			servertest.Succeeds(t, r.Client, daemon.SignOutOfMCPServer, desk)
			status := r.until(desk.ID, signedOut)
			g.set(func() {
				if len(g.refresh) > 0 || status.SignIn.Held || strings.Contains(r.signIns(), "Token") {
					t.Errorf("after signing out, %v are good and the file holds %s", g.refresh, r.signIns())
				}
			})
		})
	}
}

func TestTokensAreOnlyInTheirFileAndOutliveARestart(t *testing.T) {
	g, r := guard(t, daemon.OverHTTP), start(t)
	server := g.server(daemon.OverHTTP)
	server.URL += "/?key=1"
	r.add(server, signedOut)
	r.signIn()
	var issued []string
	g.set(func() { issued = g.issued })
	seen := r.call(desk.ID, "echo", string(plainjson.Of(map[string]any{"said": issued}))) + string(plainjson.Of(r.until(desk.ID, connected)))
	if err := filepath.WalkDir(r.Config.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && entry.Name() != mcpauth.FileName {
			seen += string(testkit.Must(os.ReadFile(path)))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	for _, token := range issued {
		if contains(t, r.signIns(), token); strings.Contains(seen, token) {
			t.Errorf("%s is in %s", token, seen)
		}
	}

	// The next agentd finds a token whose time has passed, and renews it before the server has to refuse it.
	var stored struct {
		SignIns map[string]map[string]any `json:"signIns"`
	}
	if err := json.Unmarshal([]byte(r.signIns()), &stored); err != nil {
		t.Fatal(err)
	}
	stored.SignIns[desk.ID]["renewAt"] = time.Now().Add(-time.Second)
	files := map[string]string{FileName: string(testkit.Must(os.ReadFile(filepath.Join(r.Config.Home, FileName)))), mcpauth.FileName: string(plainjson.Of(stored))}
	next := startWith(t, files)
	next.until(desk.ID, connected)
	g.set(func() {
		if g.renewals != 1 || !strings.Contains(next.signIns(), g.issued[3]) {
			t.Errorf("%d renewals left %s", g.renewals, next.signIns())
		}
	})

	other := guard(t, daemon.OverHTTP)
	if next.add(other.server(daemon.OverHTTP), signedOut).SignIn.Held || strings.Contains(next.signIns(), "Token") {
		t.Errorf("another address kept the sign-in: %s", next.signIns())
	}
}

func TestAServiceThatRegistersNobodyTakesTheUsersClient(t *testing.T) {
	g, r := guard(t, daemon.OverHTTP), start(t)
	g.set(func() { g.registers = false })
	server := g.server(daemon.OverHTTP)
	r.add(server, signedOut)
	contains(t, servertest.Fails(t, r.Client, daemon.SignInToMCPServer, desk, daemon.CodeMCPSignIn), r.Client.URL+daemon.MCPSignInReturn)

	server.ClientID, server.ClientSecret, server.Scopes = "mine", "a-wrong-secret", "read, write"
	r.add(server, signedOut)
	contains(t, r.visit(r.beginSignIn().String()), "invalid_client")
	server.ClientSecret = "my-own-secret"
	listed := r.add(server, signedOut).Server
	contains(t, listed.ClientSecret, daemon.MaskedValue)
	r.add(listed, signedOut)
	r.signIn()
	g.set(func() { clear(g.access) })
	r.call(desk.ID, "grow", "{}")
}

func TestOnlyTheAnswerToTheLatestSignInCountsAndOnlyOnce(t *testing.T) {
	g, r := guard(t, daemon.OverHTTP), start(t)
	r.add(g.server(daemon.OverHTTP), signedOut)
	back := r.Client.URL + daemon.MCPSignInReturn + "?"
	contains(t, r.visit(back+"code=a&state="), "This sign-in is over")
	earlier, latest := r.beginSignIn(), r.beginSignIn()
	contains(t, r.visit(earlier.String()), "This sign-in is over")
	contains(t, r.visit(back+"error=access_denied&error_description=%3Cb%3Eno&state="+latest.Query().Get("state")), "access_denied &lt;b&gt;no")
	contains(t, r.visit(latest.String()), "This sign-in is over")
	contains(t, r.until(desk.ID, signedOut).SignIn.Problem.Error(), "did not grant access")
	contains(t, r.visit(back+"code=a&iss=another&state="+r.beginSignIn().Query().Get("state")), "does not match expected issuer")
}
