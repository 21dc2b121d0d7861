package mcpclient

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/agentd/client"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/testkit"
)

func serveHTTP(t *testing.T, handler http.Handler) string {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer right" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(func() { web.CloseClientConnections(); web.Close() })
	return web.URL
}

func one(s *mcp.Server) func(*http.Request) *mcp.Server {
	return func(*http.Request) *mcp.Server { return s }
}

func distant(name string, transport daemon.MCPTransport, url string) daemon.MCPServer {
	return daemon.MCPServer{Name: name, Enabled: true, Transport: transport, URL: url, Headers: map[string]string{"Authorization": "Bearer right"}}
}

func TestEveryTransportAndRevisionListsInPagesFollowsChangesAndCalls(t *testing.T) {
	servers := map[string][]daemon.MCPServer{
		"2026-07-28": {
			local("stdio", "plain"),
			distant("stateless", daemon.OverHTTP, serveHTTP(t, mcp.NewStreamableHTTPHandler(one(fixture()), &mcp.StreamableHTTPOptions{Stateless: true}))),
		},
		"2025-11-25": {
			local("strict", "strict"),
			distant("stateful", daemon.OverHTTP, serveHTTP(t, mcp.NewStreamableHTTPHandler(one(fixture()), nil))),
			distant("sse", daemon.OverSSE, serveHTTP(t, mcp.NewSSEHandler(one(fixture()), nil))),
		},
	}
	r := start(t)
	for revision, each := range servers {
		for _, server := range each {
			if status := r.add(server, connected); status.Protocol != revision || len(status.Tools) != fixtureTools {
				t.Fatalf("%s speaks %s, with %v", server.Name, status.Protocol, status.Tools)
			}
			r.call(server.Name, "grow", "{}")
			r.until(server.Name, func(status daemon.MCPStatus) bool { return slices.Contains(status.Tools, "grown") })
			contains(t, r.call(server.Name, "grown", `{"id":9007199254740993}`), `{"id":9007199254740993}`)
			contains(t, r.call(server.Name, "absent", "{}"), "unknown tool")
		}
	}
	if tools := servertest.Succeeds(t, r.Client, daemon.ListMCPTools, daemon.None{}).Tools; len(tools) != 5*(fixtureTools+1) {
		t.Fatalf("%d tools in all", len(tools))
	}
}

func TestAServerThatIgnoresDiscoveryIsInitialised(t *testing.T) {
	r := start(t, func(waits *timing) { waits.discover = 20 * time.Millisecond })
	contains(t, r.add(local("a", "deaf"), connected).Protocol, "2025-11-25")
}

func TestACrashFailsItsCallWhichIsNotSentAgain(t *testing.T) {
	r := start(t)
	r.add(local("a", "plain"), connected)
	contains(t, servertest.Fails(t, r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: "a", ToolName: "crash"}, daemon.CodeMCPLost), "exit status 7")
	contains(t, r.call("a", "echo", `{"back":true}`), "back")
	if r.noted("crash") != 1 || r.noted("start") != 2 {
		t.Fatalf("%d calls in %d starts", r.noted("crash"), r.noted("start"))
	}
}

func TestAHungServerFailsItsCallLongBeforeItsTimeAndIsRestarted(t *testing.T) {
	t.Parallel()
	r := start(t, func(waits *timing) { waits.silence, waits.probe = 300*time.Millisecond, 300*time.Millisecond })
	r.add(local("a", "plain"), connected)
	call := daemon.MCPCall{ServerID: "a", ToolName: "freeze", Timeout: time.Hour.Milliseconds()}
	contains(t, servertest.Fails(t, r.Client, daemon.CallMCPTool, call, daemon.CodeMCPLost), "stopped answering")
	r.until("a", func(status daemon.MCPStatus) bool { return connected(status) && r.noted("start") == 2 })
}

func TestASlowCallRestartsTheServerOnlyTheSecondTime(t *testing.T) {
	t.Parallel()
	r := start(t)
	r.add(local("a", "plain"), connected)
	for _, round := range []struct{ timeouts, starts int }{{1, 1}, {2, 2}} {
		for sent := 0; sent < round.timeouts; {
			// While the server is being probed, a call this short is not sent.
			_, err := client.Call(t.Context(), r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: "a", ToolName: "wait", Timeout: 100})
			if !strings.Contains(fmt.Sprint(err), "not ready") {
				sent++
				contains(t, fmt.Sprint(err), "no result within")
			}
		}
		if r.call("a", "echo", "{}"); r.noted("start") != round.starts {
			t.Fatalf("%d starts after %d timeouts in a row", r.noted("start"), round.timeouts)
		}
	}
}

func TestAServerThatCannotStartSaysWhyAndBacksOff(t *testing.T) {
	t.Parallel()
	r := start(t, func(waits *timing) { waits.firstRetry, waits.lastRetry = time.Hour, 2*time.Hour })
	status := r.add(local("a", "broken"), failing)
	contains(t, status.Problem.Error(), "exit status 3")
	contains(t, status.Stderr, "starting with "+daemon.MaskedValue)
	contains(t, status.Stderr, "a banner on standard output")
	contains(t, servertest.Fails(t, r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: "a", ToolName: "echo"}, daemon.CodeMCPDown), "exit status 3")
	contains(t, r.add(daemon.MCPServer{Name: "b", Enabled: true, Command: "outrigger-no-such-program --flag"}, failing).Problem.Error(), "outrigger-no-such-program was not found")

	// A wait can only be longer than it should, so the nth try comes no sooner than 10 ms × (2ⁿ⁻¹ − 1).
	var tries atomic.Int32
	refusing := serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { tries.Add(1); w.WriteHeader(http.StatusNotFound) }))
	began, quick := time.Now(), start(t)
	status = quick.add(distant("c", daemon.OverSSE, refusing), func(daemon.MCPStatus) bool { return tries.Load() >= 6 })
	if contains(t, status.Problem.Error(), "HTTP 404"); time.Since(began) < 310*time.Millisecond {
		t.Fatalf("six tries in %v", time.Since(began))
	}
}

func TestARemoteServerIsReconnectedAndKeepsItsHeadersToItself(t *testing.T) {
	var handler atomic.Pointer[mcp.StreamableHTTPHandler]
	handler.Store(mcp.NewStreamableHTTPHandler(one(fixture()), nil))
	restartable := serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.Load().ServeHTTP(w, r) }))
	other := serveHTTP(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the header reached another address") }))
	pointing := serveHTTP(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "event: endpoint\ndata: %s\n\n", other)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}))
	r := start(t)
	wrong := distant("a", daemon.OverHTTP, restartable)
	wrong.Headers["Authorization"] = "Bearer wrong"
	contains(t, r.add(wrong, failing).Problem.Error(), "HTTP 401")
	wrong.ID, wrong.Headers["Authorization"] = "a", "Bearer right"
	r.add(wrong, connected)

	handler.Store(mcp.NewStreamableHTTPHandler(one(fixture()), nil))
	servertest.Fails(t, r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: "a", ToolName: "echo"}, daemon.CodeMCPDown)
	contains(t, r.call("a", "echo", `{"back":true}`), "back")
	contains(t, r.add(distant("b", daemon.OverSSE, pointing), failing).Problem.Error(), "not its own address")
}

func TestSwitchesStopAServerAndSecretsStayInTheDaemon(t *testing.T) {
	t.Setenv("DAEMON_SECRET", "inherited")
	r := start(t)
	listed := r.add(local("a", "plain"), connected).Server
	if listed.Env["API_KEY"] != daemon.MaskedValue {
		t.Fatalf("listed %v", listed.Env)
	}
	listed.Name = "renamed"
	servertest.Succeeds(t, r.Client, daemon.SaveMCPServer, listed)
	isDown := func() {
		t.Helper()
		servertest.Fails(t, r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: "a", ToolName: "echo"}, daemon.CodeMCPDown)
		if tools := servertest.Succeeds(t, r.Client, daemon.ListMCPTools, daemon.None{}).Tools; len(tools) > 0 {
			t.Fatalf("%d tools are still listed", len(tools))
		}
	}
	for _, id := range []string{"a", ""} {
		servertest.Succeeds(t, r.Client, daemon.ToggleMCPServer, daemon.MCPToggle{ID: id})
		isDown()
		servertest.Succeeds(t, r.Client, daemon.ToggleMCPServer, daemon.MCPToggle{ID: id, Enabled: true})
		r.until("a", connected)
	}
	servertest.Succeeds(t, r.Client, daemon.DisconnectMCPServer, daemon.MCPRef{ID: "a"})
	isDown()
	servertest.Succeeds(t, r.Client, daemon.ConnectMCPServer, daemon.MCPRef{ID: "a"})
	if got := r.call("a", "env", "{}"); got != "key-123456789" {
		t.Fatalf("the server's environment has %q", got)
	}
	servertest.Fails(t, r.Client, daemon.SaveMCPServer, local("RENAMED", "plain"), daemon.CodeExists)
	logs := fmt.Sprint(testkit.Must(r.Audit.Query(daemon.LogsRequest{})))
	if contains(t, logs, "tool:env"); strings.Contains(logs, "key-123456789") {
		t.Fatal("the audit log holds the key")
	}
	servertest.Succeeds(t, r.Client, daemon.RemoveMCPServer, daemon.MCPRef{ID: "a"})
	contains(t, string(testkit.Must(os.ReadFile(r.Config.Home+"/"+FileName))), `"servers": []`)
}
