package browsers

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

var (
	errNotTerminal = daemon.Fail(daemon.CodeDenied, "Only `agentd run` may use this route.", "只有 `agentd run` 才能使用此接口。")
	errNoBrowser   = daemon.Fail(daemon.CodeNoBrowser,
		"No browser is connected. Open Chrome with Outrigger, pair it with a code from `agentd paircode`, and leave “Lend this browser” on.",
		"没有已连接的浏览器。请打开装有 Outrigger 的 Chrome，用 `agentd paircode` 生成的配对码配对，并保持“出借此浏览器”开启。")
)

// serveRuns passes on the requests of `agentd run`. A paired browser may not start runs in another.
func (h *Hub) serveRuns() {
	server.Handle(h.server, daemon.FindBrowser, h.findBrowser)
	server.HandleStream(h.server, daemon.AskOfRun, func(w http.ResponseWriter, r *http.Request) error {
		if server.Caller(r.Context()).Kind != daemon.TerminalToken {
			return errNotTerminal
		}
		var request daemon.RunRequest
		// A batch's file comes in base64.
		if err := server.DecodeUpTo(w, r, 2*daemon.MaxRowsBytes, &request); err != nil {
			return err
		}
		reply, err := h.askOfRun(r.Context(), request)
		if err != nil {
			return err
		}
		return server.Respond(w, reply)
	})
}

func (h *Hub) findBrowser(ctx context.Context, wanted daemon.BrowserRef) (found daemon.BrowserRef, _ error) {
	if server.Caller(ctx).Kind != daemon.TerminalToken {
		return found, errNotTerminal
	}
	for ctx.Err() == nil {
		to, socket, patience, changed := h.route(nil, wanted.Browser)
		if socket != nil {
			return daemon.BrowserRef{Browser: to.tokenID}, nil
		}
		if patience <= 0 {
			break
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(patience):
		}
	}
	return found, errNoBrowser
}

func (h *Hub) askOfRun(ctx context.Context, request daemon.RunRequest) (reply daemon.RunReply, _ error) {
	if request.Browser == "" {
		return reply, daemon.Fail(daemon.CodeBadRequest, "The request names no browser.", "请求未指定浏览器。")
	}
	if order := request.Order; order != nil {
		h.server.Audit.Info(ctx, daemon.LogBrowser, "run", "run", request.Run, "browser", request.Browser, "workflow", order.Workflow)
	}
	switch result := h.carry(ctx, daemon.AgentCall{ID: rand.Text(), Run: &request}, request.Browser); {
	case result.Run != nil:
		reply = *result.Run
	// An earlier extension takes it for a call of no tool.
	case result.Outcome == events.Failed:
		reply.Ending = &daemon.RunEnding{Outcome: daemon.RunNoBrowser, Reason: "The browser's Outrigger is too old for `agentd run`. Update the extension."}
	default:
		return reply, errNoBrowser
	}
	if reply.Ending != nil {
		h.server.Audit.Info(ctx, daemon.LogBrowser, "run_ended", "run", request.Run, "outcome", reply.Ending.Outcome)
	}
	return reply, nil
}
