package mcpclient

import (
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
)

func TestAResultOverTheLimitIsNamedAndTheNextCallWorks(t *testing.T) {
	streamable := func(options mcp.StreamableHTTPOptions) string {
		return serveHTTP(t, mcp.NewStreamableHTTPHandler(one(fixture()), &options))
	}
	for _, server := range []daemon.MCPServer{
		local("stdio", "plain"),
		distant("json", daemon.OverHTTP, streamable(mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true})),
		distant("stream", daemon.OverHTTP, streamable(mcp.StreamableHTTPOptions{})),
		distant("sse", daemon.OverSSE, serveHTTP(t, mcp.NewSSEHandler(one(fixture()), nil))),
	} {
		t.Run(server.Name, func(t *testing.T) {
			r := start(t)
			r.add(server, connected)
			call := daemon.MCPCall{ServerID: server.Name, ToolName: "pour", Args: fmt.Appendf(nil, `{"bytes":%d}`, maxMessageBytes)}
			contains(t, servertest.Fails(t, r.Client, daemon.CallMCPTool, call, daemon.CodeMCPLost), "over 16 MB")
			if text := r.call(server.Name, "pour", fmt.Sprintf(`{"bytes":%d}`, maxTextBytes+1000)); len(text) >= maxTextBytes+1000 || len(text) < maxTextBytes/2 {
				t.Errorf("a text over 1 MB came as %d bytes", len(text))
			}
		})
	}
}

func TestAListOverTheLimitIsNamed(t *testing.T) {
	r := start(t)
	for count, description := range map[int]string{daemon.MaxMCPTools + 1: "", 1: strings.Repeat("x", maxListBytes)} {
		s := mcp.NewServer(&mcp.Implementation{Name: "many"}, nil)
		for i := range count {
			s.AddTool(&mcp.Tool{Name: fmt.Sprint("tool", i), Description: description, InputSchema: map[string]any{"type": "object"}}, nil)
		}
		server := distant(fmt.Sprint("of", count), daemon.OverHTTP, serveHTTP(t, mcp.NewStreamableHTTPHandler(one(s), nil)))
		contains(t, r.add(server, failing).Problem.Error(), "offer fewer")
	}
}
