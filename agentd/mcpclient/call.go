package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/agentd/mcpauth"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

const usualCallTime = time.Minute

// call sends a call at most once. It waits a little for a server that is on its way back.
func (l *link) call(ctx context.Context, request daemon.MCPCall) (none daemon.MCPResult, _ error) {
	limit := cmp.Or(time.Duration(max(request.Timeout, 0))*time.Millisecond, usualCallTime)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	c, err := l.ready(ctx, min(l.timing.ready, limit/2))
	if err != nil {
		return none, err
	}
	l.change(func() { l.calls++ })
	go l.probeDuring(ctx, c)
	oversized := c.oversized.Load()
	result, err := c.callTool(ctx, request)
	answer, timedOut := answerIn(err), err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded)
	l.change(func() {
		if l.calls--; l.current != c {
			return
		}
		if l.timeouts++; !timedOut {
			l.timeouts = 0
		}
		// A call that its caller gave up says nothing about the server.
		l.doubted = l.doubted || timedOut || err != nil && answer == nil && ctx.Err() == nil
	})
	switch {
	case err == nil:
		reply := resultOf(result)
		reply.Content = l.hide(reply.Content)
		return reply, nil
	case l.untaken(err) != nil:
		return none, l.untaken(err)
	case c.oversized.Load() > oversized:
		return none, daemon.Fail(daemon.CodeMCPLost, "The MCP server %s sent a message of over %d MB, so the result was lost. Ask it for less at a time.",
			"MCP 服务器 %s 发送的消息超过 %d MB，结果已丢失。请减少单次请求的内容。", l.server.Name, maxMessageBytes>>20)
	case answer != nil:
		return daemon.MCPResult{IsError: true, Content: l.hide(answer.Message)}, nil
	case errors.Is(err, mcp.ErrSessionMissing):
		return none, down("The MCP server %s has forgotten the connection, so it did not take the call. Call it again.", "MCP 服务器 %s 已丢失连接，未接受此次调用。请重新调用。", l.server.Name)
	case timedOut:
		return none, daemon.Fail(daemon.CodeMCPLost, "The MCP server %s gave no result within %.0f s. If it hangs, it is restarted.",
			"MCP 服务器 %s 在 %.0f 秒内没有返回结果。如果已卡死，它会被重启。", l.server.Name, limit.Seconds())
	default:
		why, worded := errors.AsType[*i18n.Problem](err)
		if !worded {
			why = i18n.AsProblem(l.whyEnded(c, err))
		}
		return none, &i18n.Problem{Code: daemon.CodeMCPLost, Detail: why.Detail, Message: i18n.T(
			"The MCP server %s broke off in the middle of the call. %s", "MCP 服务器 %s 在调用过程中中断。%s").With(l.server.Name, why.Message)}
	}
}

// probeDuring tells a long call from a server that hangs, well before the call's time is up.
func (l *link) probeDuring(call context.Context, c *connection) {
	for {
		select {
		case <-time.After(l.timing.silence):
			l.change(func() { l.doubted = l.doubted || l.current == c })
		case <-call.Done():
			return
		}
	}
}

// callTool returns when the call's time is up or the connection ends, even if the request is still being written.
func (c *connection) callTool(ctx context.Context, request daemon.MCPCall) (*mcp.CallToolResult, error) {
	params := &mcp.CallToolParams{Name: request.ToolName, Arguments: json.RawMessage("{}")}
	if len(request.Args) > 0 && string(request.Args) != "null" {
		params.Arguments = request.Args
	}
	var result *mcp.CallToolResult
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = c.session.CallTool(ctx, params)
		done <- err
	}()
	var cause error
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.ended.Done():
		cause = context.Cause(c.ended)
	}
	// A program may have answered just before it ended.
	select {
	case err := <-done:
		if err == nil || answerIn(err) != nil || errors.Is(err, mcp.ErrSessionMissing) || errors.Is(err, mcpauth.ErrWanted) || errors.Is(err, mcpauth.ErrNotRenewed) {
			return result, err
		}
	case <-time.After(leaveTime):
	}
	return nil, cause
}

func (l *link) ready(ctx context.Context, patience time.Duration) (c *connection, _ error) {
	latest := time.Now().Add(patience)
	ctx, cancel := context.WithDeadline(ctx, latest)
	defer cancel()
	var state daemon.MCPState
	var problem *i18n.Problem
	l.await(ctx, func() bool {
		if state, problem = l.state, l.problem; !l.doubted {
			c = l.current
		}
		return c != nil || state == daemon.MCPOff || state == daemon.MCPDisconnected || state == daemon.MCPSignedOut ||
			state == daemon.MCPRetrying && l.retryAt.After(latest)
	})
	switch {
	case c != nil:
		return c, nil
	case state == daemon.MCPOff || state == daemon.MCPDisconnected:
		return nil, down("The MCP server %s is switched off or disconnected in settings.", "MCP 服务器 %s 已在设置中关闭或断开。", l.server.Name)
	case state == daemon.MCPSignedOut:
		return nil, problem
	case problem == nil:
		return nil, down("The MCP server %s is not ready yet. Try again shortly.", "MCP 服务器 %s 尚未就绪，请稍后重试。", l.server.Name)
	default:
		return nil, down("The MCP server %s is down, and will be tried again. %s", "MCP 服务器 %s 当前不可用，稍后会重试。%s", l.server.Name, problem.Message)
	}
}
