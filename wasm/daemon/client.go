// Package daemon is the core's side of agentd: which daemons are paired, and calls to their routes.
// A call keeps no connection, so there is nothing to mend after either side restarts. Only the Lender holds a socket.
package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const (
	// CodeUnreachable means that no reply came. The request may still have arrived.
	CodeUnreachable = "daemon_unreachable"
	// maxReplyBytes leaves room for the largest file, escaped as JSON.
	maxReplyBytes = 3 * api.MaxFileBytes
	pingTime      = 5 * time.Second
)

// Client calls one daemon. Every error is an i18n.Problem, or the cause of a context that ended.
type Client struct {
	settings.Daemon
	http *http.Client
}

// Call makes a request of a route.
func Call[Request, Reply any](ctx context.Context, c *Client, route api.Route[Request, Reply], request Request) (Reply, error) {
	var body []byte
	if route.Method != http.MethodGet {
		body = plainjson.Of(request)
	}
	return Decode[Reply](c.Send(ctx, route.Method, route.Path, "application/json", body))
}

// Decode reads the JSON that Send returned.
func Decode[Reply any](body []byte, err error) (reply Reply, _ error) {
	if err == nil && json.Unmarshal(body, &reply) != nil {
		err = problemNotAgentd
	}
	return reply, err
}

// Send makes a request whose body or reply is not JSON. The path may have a query.
func (c *Client) Send(ctx context.Context, method, path, mediaType string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+c.Address+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", mediaType)
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.unreachable(ctx)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	switch {
	case err != nil:
		return nil, c.unreachable(ctx)
	case len(reply) > maxReplyBytes:
		return nil, api.Fail(api.CodeTooLarge, "That is over %d MB, too much to fetch at once.", "内容超过 %d MB，无法一次获取。", maxReplyBytes>>20)
	case response.StatusCode == http.StatusOK:
		return reply, nil
	}
	var failure api.Failure
	if json.Unmarshal(reply, &failure) != nil || failure.Message.En == "" {
		return nil, problemNotAgentd
	}
	return nil, failure.Problem()
}

// Ping makes a round trip that needs the token.
func (c *Client) Ping(ctx context.Context) error {
	ctx, cancel := c.Briefly(ctx)
	defer cancel()
	_, err := Call(ctx, c, api.Heartbeat, api.None{})
	return err
}

// Briefly bounds a call that a working daemon answers at once.
func (c *Client) Briefly(ctx context.Context) (context.Context, context.CancelFunc) {
	return c.Within(ctx, pingTime)
}

// Within counts the daemon as unreachable once the time has passed.
func (c *Client) Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, limit, problemUnreachable(c.Address))
}

func (c *Client) unreachable(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return problemUnreachable(c.Address)
}

func problemUnreachable(address string) error {
	return &i18n.Problem{Code: CodeUnreachable, Message: i18n.T(
		"agentd does not answer at %s. Start it with “agentd start”.", "%s 上的 agentd 没有响应。请用“agentd start”启动。").With(address)}
}

var problemNotAgentd = api.Fail("not_agentd",
	"Another program answers at that address, such as AI Helper's daemon. Stop it, or start agentd with another --port.",
	"该地址上运行的是其他程序（例如 AI Helper 的守护进程）。请停止它，或用 --port 在其他端口启动 agentd。")

// Is reports whether err is a problem with that code.
func Is(err error, code string) bool {
	problem, ok := errors.AsType[*i18n.Problem](err)
	return ok && problem.Code == code
}
