package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"outrigger/agentd/browsers"
	"outrigger/agentd/control"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

const sessionHeader = "Mcp-Session-Id"

// endpoint serves MCP over HTTP. It keeps no sessions, which the 2026-07-28 revision requires, and which lets a
// lone request work and a client outlive a restart of agentd.
type endpoint struct {
	hub *browsers.Hub
	// plain answers in JSON, and streaming in events, which can report progress.
	plain, streaming http.Handler
	// underWay holds a context.CancelFunc for each request, by its agent and its ID.
	underWay sync.Map
}

// caller travels to the tool's handler, whose own context the SDK does not end with the request.
type caller struct {
	daemon.Agent
	ctx context.Context
}

type callerKey struct{}

// Register serves /mcp. The server has checked Host and Origin by then, which the SDK would not.
func Register(s *server.Server, version string, hub *browsers.Hub) {
	run := func(ctx context.Context, request *mcp.CallToolRequest) *mcp.CallToolResult {
		from := ctx.Value(callerKey{}).(caller)
		return ResultOf(hub.Call(from.ctx, from.Agent, request.Params.Name, request.Params.Arguments))
	}
	usual := sync.OnceValue(func() *mcp.Server { return New(s, version, false, run) })
	full := sync.OnceValue(func() *mcp.Server { return New(s, version, true, run) })
	handler := func(inJSON bool) http.Handler {
		return mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
			if r.URL.Query().Get("tools") == "all" {
				return full()
			}
			return usual()
		}, &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: inJSON, MaxRequestBodyBytes: daemon.MaxJSONBytes})
	}
	e := &endpoint{hub: hub, plain: handler(true), streaming: handler(false)}
	s.HandleHTTP(daemon.MCPPath, daemon.AnyToken, e.serve)
}

func (e *endpoint) serve(w http.ResponseWriter, r *http.Request) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, daemon.MaxJSONBytes))
	if err != nil {
		return daemon.Fail(daemon.CodeTooLarge, "The request is over %d MB, or broke off. Send less at a time.", "请求超过 %d MB 或已中断，请减少单次发送的内容。", daemon.MaxJSONBytes>>20)
	}
	message := gjson.ParseBytes(body)
	agent := identify(r, message)
	if kind, isReport := browsers.ReportKind(message.Get("method").Str); isReport && gjson.ValidBytes(body) {
		answerReport(w, message, e.hub.Report(r.Context(), agent, kind, message))
		return nil
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	switch message.Get("method").Str {
	case "initialize":
		w.Header().Set(sessionHeader, rand.Text()+"."+base64.RawURLEncoding.EncodeToString([]byte(agent.Name)))
	case "tools/call":
		key := agent.ID + "\n" + message.Get("id").Raw
		e.underWay.Store(key, cancel)
		defer e.underWay.Delete(key)
	case "notifications/cancelled":
		if cancel, found := e.underWay.Load(agent.ID + "\n" + message.Get("params.requestId").Raw); found {
			cancel.(context.CancelFunc)()
		}
	}
	handler := e.plain
	if message.Get("params._meta.progressToken").Exists() && strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		handler = e.streaming
	}
	r = r.Clone(context.WithValue(r.Context(), callerKey{}, caller{agent, ctx}))
	r.Body = io.NopCloser(bytes.NewReader(body))
	// The SDK insists on these, and curl sends neither. A token, not a media type, is what keeps pages out.
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	handler.ServeHTTP(w, r)
	return nil
}

// identify tells clients apart: by token, then by the session ID that initialize gave out, or else by name.
func identify(r *http.Request, message gjson.Result) daemon.Agent {
	token := server.Caller(r.Context())
	session, encodedName, _ := strings.Cut(r.Header.Get(sessionHeader), ".")
	sessionName, _ := base64.RawURLEncoding.DecodeString(encodedName) // without it, the token's name will do
	name := cmp.Or(control.Label(cmp.Or(
		r.URL.Query().Get("client"), string(sessionName),
		message.Get("params.clientInfo.name").Str, message.Get("params._meta."+gjson.Escape(mcp.MetaKeyClientInfo)+".name").Str,
	)), token.Name)
	return daemon.Agent{ID: token.ID + "/" + cmp.Or(control.Label(session), name), Name: name}
}
