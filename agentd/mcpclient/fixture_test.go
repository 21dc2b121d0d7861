package mcpclient

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"outrigger/agentd/server"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/testkit"
)

// With FIXTURE set, the test binary is an MCP server of that manner.
func TestMain(m *testing.M) {
	manner := os.Getenv("FIXTURE")
	if manner == "" {
		os.Exit(m.Run())
	}
	note("start")
	fmt.Println("a banner on standard output")
	fmt.Fprintln(os.Stderr, "starting with", os.Getenv("API_KEY"))
	input := bufio.NewReader(os.Stdin)
	first, _ := input.ReadString('\n')
	switch discovers := strings.Contains(first, "server/discover"); {
	case manner == "broken", manner == "strict" && discovers:
		os.Exit(3)
	case manner == "deaf" && discovers:
		first = ""
	}
	transport := &mcp.IOTransport{Reader: io.NopCloser(io.MultiReader(strings.NewReader(first), input)), Writer: freezable{os.Stdout}}
	_ = fixture().Run(context.Background(), transport)
}

// note adds a line to a file in the working folder, by which a test sees what the server did.
func note(line string) {
	file := testkit.Must(os.OpenFile("notes", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	defer file.Close()
	fmt.Fprintln(file, line)
}

var frozen atomic.Bool

type freezable struct{ io.WriteCloser }

func (f freezable) Write(data []byte) (int, error) {
	if frozen.Load() {
		time.Sleep(time.Hour)
	}
	return f.WriteCloser.Write(data)
}

func fixture() *mcp.Server {
	s := mcp.NewServer(&mcp.Implementation{Name: "fixture"}, &mcp.ServerOptions{PageSize: 2})
	add := func(name string, run func(context.Context, json.RawMessage) string) {
		s.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: run(ctx, request.Params.Arguments)}}}, nil
		})
	}
	echo := func(_ context.Context, args json.RawMessage) string { return string(args) }
	add("echo", echo)
	add("env", func(context.Context, json.RawMessage) string {
		return os.Getenv("API_KEY") + os.Getenv("DAEMON_SECRET")
	})
	add("grow", func(context.Context, json.RawMessage) string { add("grown", echo); return "" })
	add("crash", func(context.Context, json.RawMessage) string { note("crash"); os.Exit(7); return "" })
	add("freeze", func(context.Context, json.RawMessage) string { frozen.Store(true); return "" })
	add("wait", func(ctx context.Context, _ json.RawMessage) string { <-ctx.Done(); return "" })
	add("pour", func(_ context.Context, args json.RawMessage) string {
		return strings.Repeat("x", int(gjson.GetBytes(args, "bytes").Int()))
	})
	return s
}

const fixtureTools = 7

type rig struct {
	*servertest.Daemon
	t *testing.T
}

func start(t *testing.T, adjust ...func(*timing)) rig {
	waits := usualTiming
	waits.firstRetry = 10 * time.Millisecond
	for _, change := range adjust {
		change(&waits)
	}
	return rig{servertest.Start(t, func(s *server.Server) { register(s, "test", waits) }), t}
}

// startWith starts a daemon whose data folder holds these files.
func startWith(t *testing.T, files map[string]string) rig {
	return rig{servertest.Start(t, func(s *server.Server) {
		for name, content := range files {
			testkit.Put(t, filepath.Join(s.Config.Home, name), content)
		}
		Register(s, "test")
	}), t}
}

func local(name, manner string) daemon.MCPServer {
	return daemon.MCPServer{Name: name, Enabled: true, Command: testkit.Must(os.Executable()), Env: map[string]string{"FIXTURE": manner, "API_KEY": "key-123456789"}}
}

// until asks for a server's status until it is as wanted.
func (r rig) until(id string, wanted func(daemon.MCPStatus) bool) daemon.MCPStatus {
	r.t.Helper()
	for began := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		listed := servertest.Succeeds(r.t, r.Client, daemon.ListMCPServers, daemon.None{})
		for _, status := range listed.Servers {
			if status.Server.ID == id && wanted(status) {
				return status
			}
		}
		if time.Since(began) > time.Minute {
			r.t.Fatalf("%s never got there: %+v", id, listed)
		}
	}
}

func connected(status daemon.MCPStatus) bool { return status.State == daemon.MCPConnected }
func failing(status daemon.MCPStatus) bool   { return status.Problem != nil }

func (r rig) add(server daemon.MCPServer, wanted func(daemon.MCPStatus) bool) daemon.MCPStatus {
	r.t.Helper()
	servertest.Succeeds(r.t, r.Client, daemon.SaveMCPServer, server)
	return r.until(server.Name, wanted)
}

func (r rig) call(id, tool, args string) string {
	r.t.Helper()
	return servertest.Succeeds(r.t, r.Client, daemon.CallMCPTool, daemon.MCPCall{ServerID: id, ToolName: tool, Args: json.RawMessage(args)}).Content
}

func (r rig) noted(line string) int {
	return strings.Count(string(testkit.Must(os.ReadFile(r.Workdir+"/notes"))), line)
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("got %q, want %q in it", got, want)
	}
}
