package responders

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"outrigger/agentd/browsers"
	"outrigger/agentd/control"
	"outrigger/agentd/mcpserver"
	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
)

// revisions are those of MCP that have an initialize, newest first.
var revisions = []string{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}

// connection is one agent's socket. It speaks JSON-RPC itself, as the SDK drops notifications that it does not know.
type connection struct {
	*responders
	socket  *websocket.Conn
	tokenID string
	ended   chan struct{}
	// name is guarded by the lock of responders. named means that the first frame gave it.
	name  string
	named bool
	// underWay holds a context.CancelFunc for each call, by its ID.
	underWay sync.Map
}

func (c *connection) agent() daemon.Agent {
	c.mu.Lock()
	defer c.mu.Unlock()
	return daemon.Agent{ID: c.tokenID + "/" + c.name, Name: c.name}
}

func (c *connection) notify(method string, params any) error {
	return c.send(map[string]any{"jsonrpc": "2.0", "method": method, "params": params})
}

// readAuth returns the zero frame for anything that is not one.
func readAuth(ctx context.Context, socket *websocket.Conn) (frame daemon.AuthFrame) {
	if _, first, err := socket.Read(ctx); err == nil {
		_ = json.Unmarshal(first, &frame)
	}
	return frame
}

// follow takes the agent's messages in order until the socket closes, which cancels its calls.
func (c *connection) follow(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for ctx.Err() == nil && c.stillAdmitted() {
			select {
			case <-ctx.Done():
			case <-time.After(tokenCheck):
			}
		}
	}()
	for {
		_, frame, err := c.socket.Read(ctx)
		if err != nil || !c.stillAdmitted() {
			return
		}
		if message := gjson.ParseBytes(frame); json.Valid(frame) && message.IsObject() {
			c.receive(ctx, message)
		} else {
			c.answer(gjson.Result{}, nil, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: fmt.Sprintf("Send one JSON object at a time, in UTF-8, not %.80q.", frame)})
		}
	}
}

func (c *connection) stillAdmitted() bool {
	admitted := c.server.Tokens.Has(c.tokenID)
	if !admitted {
		_ = c.socket.Close(websocket.StatusPolicyViolation, "the token was revoked")
	}
	return admitted
}

// answer replies to a request. Of a notification, only a failure is told.
func (c *connection) answer(message gjson.Result, result any, failure *jsonrpc.Error) {
	if failure != nil || message.Get("id").Exists() {
		_ = c.send(mcpserver.Response(message, result, failure)) // the next read fails too
	}
}

func (c *connection) receive(ctx context.Context, message gjson.Result) {
	method, params := message.Get("method").Str, message.Get("params")
	switch kind, isReport := browsers.ReportKind(method); {
	case isReport:
		c.answer(message, daemon.None{}, c.hub.Report(ctx, c.agent(), kind, message))
	case method == "initialize":
		c.answer(message, c.initialize(params), nil)
	case method == "tools/list":
		c.answer(message, map[string]any{"tools": c.listTools()}, nil)
	case method == "tools/call":
		c.call(ctx, message)
	case method == "notifications/cancelled":
		if cancel, found := c.underWay.Load(params.Get("requestId").Raw); found {
			cancel.(context.CancelFunc)()
		}
	case method == "ping" || slices.Contains([]string{"initialized", "progress", "roots/list_changed"}, strings.TrimPrefix(method, daemon.Notification)):
		c.answer(message, daemon.None{}, nil)
	default:
		c.answer(message, nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: fmt.Sprintf("There is no method %.80q. GET / lists them.", method)})
	}
}

func (c *connection) initialize(params gjson.Result) *mcp.InitializeResult {
	if !c.named {
		c.change(func() { c.name = cmp.Or(control.Label(params.Get("clientInfo.name").Str), c.name) })
	}
	return &mcp.InitializeResult{
		ProtocolVersion: revisions[max(slices.Index(revisions, params.Get("protocolVersion").Str), 0)],
		Capabilities:    &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		Instructions:    mcpserver.Instructions,
		ServerInfo:      &mcp.Implementation{Name: "outrigger", Title: "Outrigger", Version: c.version},
	}
}

func (c *connection) listTools() (tools []*mcp.Tool) {
	for _, tool := range c.hub.Present(catalog.Offered()) {
		tools = append(tools, mcpserver.Declare(tool))
	}
	return tools
}

// call does not wait, so that the agent can report and cancel meanwhile.
func (c *connection) call(ctx context.Context, message gjson.Result) {
	id, agent := message.Get("id").Raw, c.agent()
	ctx, cancel := context.WithCancel(ctx)
	c.underWay.Store(id, cancel)
	go func() {
		defer cancel()
		result := c.hub.Call(ctx, agent, message.Get("params.name").Str, json.RawMessage(cmp.Or(message.Get("params.arguments").Raw, "{}")))
		c.underWay.Delete(id)
		c.answer(message, mcpserver.ResultOf(result), nil)
	}()
}
