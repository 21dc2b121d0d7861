package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

const (
	// lastWithHandshake is the newest revision that opens with initialize.
	lastWithHandshake = "2025-11-25"
	// codeRejected is the SDK's code for a request that its transport could not complete.
	codeRejected = -32005
	// maxListBytes bounds the declarations of one server's tools.
	maxListBytes = 4 << 20
)

// timing holds how long a link waits for what.
type timing struct {
	// connect leaves time for npx or uvx to download a server.
	connect, discover, probe time.Duration
	// A link waits firstRetry after a failure, and twice as long after each further one. Staying up for lastRetry clears them.
	firstRetry, lastRetry time.Duration
	// silence is how often a server is probed while it works on a call.
	silence time.Duration
	// relist catches the changes that a server does not announce, and a remote server that has gone.
	relist time.Duration
	// settle is how long a list of tools waits for a server that is starting or listing, and ready how long a call does.
	settle, ready time.Duration
}

var usualTiming = timing{
	connect: 2 * time.Minute, discover: 10 * time.Second, probe: 3 * time.Second, firstRetry: time.Second, lastRetry: time.Minute,
	silence: time.Minute, relist: 5 * time.Minute, settle: 3 * time.Second, ready: 15 * time.Second,
}

func down(en, zh string, args ...any) error { return daemon.Fail(daemon.CodeMCPDown, en, zh, args...) }

// connection is one life of a server. It has a program or a remote.
type connection struct {
	session *mcp.ClientSession
	program *program
	remote  *remote
	// ended is done, with the reason as its cause, once the link has given the connection up.
	ended context.Context
	// oversized counts the messages that were over the limit. The SDK drops that cause, or has it only in words.
	oversized atomic.Int32
}

// connect opens a session in the newest revision that the server speaks.
func (l *link) connect(ctx context.Context) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, l.timing.connect)
	defer cancel()
	if l.server.Transport != daemon.OverSSE {
		c, err := l.open(ctx, "")
		// Some older programs exit when anything comes before initialize.
		if err == nil || c.program == nil || ctx.Err() != nil {
			return c, err
		}
	}
	return l.open(ctx, lastWithHandshake)
}

func (l *link) open(ctx context.Context, revision string) (c *connection, err error) {
	c = &connection{}
	var transport mcp.Transport
	if l.server.Transport == daemon.OverStdio {
		if c.program, err = startProgram(l.server, l.daemon.Config.Get().Workdir, l.printed, &c.oversized); err != nil {
			return c, err
		}
		transport = c.program.transport
		// The SDK's own way out waits for a program that may never read.
		defer context.AfterFunc(ctx, c.program.stop)()
	} else {
		c.remote = &remote{server: l.server, account: l.account, oversized: &c.oversized}
		transport = c.remote.transport()
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "outrigger", Version: l.version}, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { l.change(func() { l.stale = true }) },
	})
	client.AddSendingMiddleware(l.limitDiscovery)
	client.AddReceivingMiddleware(l.listOnceSubscribed)
	if c.session, err = client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: revision}); err == nil {
		return c, nil
	}
	defer c.close()
	switch {
	case ctx.Err() != nil:
		return c, down("The server did not answer within %.0f s. Check that this is an MCP server.", "服务器在 %.0f 秒内没有响应，请确认它是 MCP 服务器。", l.timing.connect.Seconds())
	case l.untaken(err) != nil:
		return c, l.untaken(err)
	case c.remote != nil && c.remote.refusal() != nil:
		return c, l.detailed(c.remote.refusal(), err)
	default:
		return c, l.whyEnded(c, err)
	}
}

// limitDiscovery gives up on server/discover, which an older server may ignore. The SDK then sends initialize.
func (l *link) limitDiscovery(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "server/discover" {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, l.timing.discover)
			defer cancel()
		}
		return next(ctx, method, request)
	}
}

// listOnceSubscribed covers a change between the first list and the subscription, which the SDK makes in the background.
func (l *link) listOnceSubscribed(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == "notifications/subscriptions/acknowledged" {
			l.change(func() { l.stale = true })
		}
		return next(ctx, method, request)
	}
}

func (c *connection) close() {
	if c.program != nil {
		c.program.stop()
	}
	if c.session != nil {
		_ = c.session.Close()
	}
}

var problemBroken = down("The connection to the server failed.", "与服务器的连接失败。")

// exited words the end of the program, which explains any other error. It is nil if there is none, or it runs on.
func (c *connection) exited() error {
	if c.program == nil || !c.program.endsSoon() {
		return nil
	}
	return down("The program ended (%s). Its output, in settings, may say why.", "程序已退出（%s）。可在设置中查看其输出以了解原因。", c.program.exit)
}

// whyEnded words an error that was not the server's own answer.
func (l *link) whyEnded(c *connection, cause error) error {
	return cmp.Or(c.exited(), l.detailed(problemBroken, cause))
}

// detailed adds the cause to a problem, less the address and values that may hold a key.
func (l *link) detailed(worded, cause error) error {
	problem := *i18n.AsProblem(worded)
	if request, ok := errors.AsType[*url.Error](cause); ok {
		cause = request.Err
	}
	if cause != nil {
		problem.Detail = l.hide(withoutSecrets(cause.Error(), l.server))
		if l.server.URL != "" {
			problem.Detail = strings.ReplaceAll(problem.Detail, l.server.URL, "its address")
		}
	}
	return &problem
}

// answerIn returns the error that the server itself sent, if err is one.
func answerIn(err error) *jsonrpc.Error {
	answer, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok || answer.Code == codeRejected || errors.Is(err, mcp.ErrConnectionClosed) {
		return nil
	}
	return answer
}

// responds reports whether the server answers at all, be it with an error.
func (c *connection) responds(ctx context.Context, within time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	done := make(chan error, 1)
	// Writing to a program that has stopped reading blocks, whatever the context.
	go func() {
		if c.session.InitializeResult().ProtocolVersion <= lastWithHandshake {
			done <- c.session.Ping(ctx, nil)
			return
		}
		_, err := c.session.Discover(ctx, nil)
		done <- err
	}()
	select {
	case err := <-done:
		return err == nil || answerIn(err) != nil
	case <-ctx.Done():
		return false
	}
}

// list fetches every page of the server's tools.
func (l *link) list(ctx context.Context, c *connection) (tools []daemon.MCPTool, _ error) {
	if offers := c.session.InitializeResult().Capabilities; offers == nil || offers.Tools == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.connect)
	defer cancel()
	var count, size int
	for tool, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return nil, cmp.Or(l.untaken(err), l.detailed(down("The server did not list its tools.", "服务器未能列出其工具。"), err))
		}
		schema, _ := json.Marshal(tool.InputSchema) // it was decoded from JSON
		if count, size = count+1, size+len(schema)+len(tool.Description); count > daemon.MaxMCPTools || size > maxListBytes {
			return nil, down("The server lists over %d tools, or over %d MB of them. Set it up to offer fewer.", "服务器列出的工具超过 %d 个或 %d MB，请将其配置为提供较少的工具。", daemon.MaxMCPTools, maxListBytes>>20)
		}
		if slices.ContainsFunc(tools, func(other daemon.MCPTool) bool { return other.Name == tool.Name }) {
			continue
		}
		hints := cmp.Or(tool.Annotations, &mcp.ToolAnnotations{})
		tools = append(tools, daemon.MCPTool{
			ServerID: l.server.ID, ServerName: l.server.Name, Name: tool.Name, Title: cmp.Or(tool.Title, hints.Title), Description: tool.Description,
			InputSchema: schema, ReadOnly: hints.ReadOnlyHint, Destructive: hints.DestructiveHint != nil && *hints.DestructiveHint,
		})
	}
	return tools, nil
}
