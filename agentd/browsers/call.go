package browsers

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

const (
	maxInFlight = 100

	noBrowser = "Not run: no browser is connected to agentd. Ask the user to open Chrome with Outrigger, to pair it in Outrigger's options " +
		"with a code from `agentd paircode` if it is not paired, and to leave “Lend this browser” on."
	browserGone = "Outcome unknown: the browser went away during this call. It may or may not have happened, and will not be run again. " +
		"Once the browser is back, check the page before you repeat it."
)

// Call runs a tool for an outside agent, whatever it is connected by. Every ending is a result that the agent can read.
func (h *Hub) Call(ctx context.Context, agent daemon.Agent, tool string, args json.RawMessage) daemon.AgentResult {
	call := daemon.AgentCall{ID: rand.Text(), Agent: agent, Tool: tool, Args: args}
	if tool == catalog.MoreTools {
		if answer := h.unwrap(&call); answer != nil {
			return *answer
		}
	}
	// A mistake is reported at once, even with no browser.
	if _, err := catalog.Translate(call.Tool, string(call.Args)); err != nil {
		return *mistake(err)
	}
	var only string
	if task := h.taskOf(agent); task.takesCalls() {
		call.Chat, only = task.Chat, task.Browser
	}
	result := h.carry(ctx, call, only)
	h.server.Audit.Info(ctx, daemon.LogBrowser, call.Tool, "agent", agent.Name, "outcome", result.Outcome)
	return result
}

func mistake(err error) *daemon.AgentResult {
	return &daemon.AgentResult{Outcome: events.Failed, Text: fmt.Sprintf("Error: %v. Nothing was run; correct the call.", err)}
}

// unwrap turns a call of MoreTools into the call that it holds, or else answers it from the catalog.
func (h *Hub) unwrap(call *daemon.AgentCall) *daemon.AgentResult {
	args, err := catalog.Offered().Find(catalog.MoreTools).Check(string(call.Args))
	if err != nil {
		return mistake(err)
	}
	tools := h.Present(catalog.OnRequest())
	switch named := tools.Find(args.String("name")); {
	case args.String("name") == "":
		lines := make([]string, len(tools))
		for i, tool := range tools {
			lines[i] = tool.Name + ": " + tool.Description
		}
		return &daemon.AgentResult{Outcome: events.Succeeded, Text: strings.Join(lines, "\n")}
	case named != nil && args["arguments"] == nil:
		return &daemon.AgentResult{Outcome: events.Succeeded, Text: fmt.Sprintf("%s\nTo run it, give arguments, even if empty: %s", named.Description, named.Schema())}
	}
	call.Tool = args.String("name")
	call.Args, _ = json.Marshal(args["arguments"]) // it was JSON
	return nil
}

// carry sends a call to one browser process, and again each time that one reconnects. It never goes to another.
// If only is set, it is the ID of that browser's token.
func (h *Hub) carry(ctx context.Context, call daemon.AgentCall, only string) daemon.AgentResult {
	answer := make(chan daemon.AgentResult, 1)
	if !h.expect(call.ID, answer) {
		return daemon.AgentResult{Outcome: events.Skipped, Text: fmt.Sprintf("Not run: %d calls are under way already. Wait for them.", maxInFlight)}
	}
	defer h.expect(call.ID, nil)
	began := time.Now()
	var holder *browser
	var sentOn *websocket.Conn
	for {
		to, socket, patience, changed := h.route(holder, only)
		var late <-chan time.Time
		switch {
		case socket != nil && socket != sentOn && ctx.Err() == nil:
			if call.WaitedMillis = time.Since(began).Milliseconds(); h.send(to, socket, daemon.LinkFrame{Call: &call}) {
				holder, sentOn = to, socket
			}
		case socket != nil || len(answer) > 0:
		case patience > 0:
			late = time.After(patience)
		case holder == nil:
			return daemon.AgentResult{Outcome: events.Skipped, Text: noBrowser}
		default:
			return daemon.AgentResult{Outcome: events.Unknown, Text: browserGone}
		}
		select {
		case result := <-answer:
			return result
		case <-ctx.Done():
			if holder == nil {
				return daemon.AgentResult{Outcome: events.Skipped, Text: "Not run: the call was cancelled."}
			}
			h.send(holder, sentOn, daemon.LinkFrame{Cancel: call.ID})
			return daemon.AgentResult{Outcome: events.Unknown, Text: "Outcome unknown: the call was cancelled while it was under way."}
		case <-changed:
		case <-late:
		}
	}
}

// expect says where a call's result goes, or with nil that it is no longer wanted. It reports whether there was room.
func (h *Hub) expect(id string, answer chan daemon.AgentResult) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.waiting, id)
	if answer == nil || len(h.waiting) == maxInFlight {
		return false
	}
	h.waiting[id] = answer
	return true
}

// route returns the browser that holds a call, or else the first that can take it, with its socket or how long to wait for one.
func (h *Hub) route(holder *browser, only string) (to *browser, socket *websocket.Conn, patience time.Duration, changed <-chan struct{}) {
	h.mu.Lock()
	defer h.mu.Unlock()
	candidates := h.browsers
	if holder != nil {
		candidates = []*browser{holder}
	}
	for _, b := range candidates {
		if only != "" && b.tokenID != only {
			continue
		}
		if patience = time.Until(b.leftAt.Add(daemon.LinkPatience)); b.socket != nil || patience > 0 {
			return b, b.socket, patience, h.changed.Next()
		}
	}
	if holder != nil || h.closing {
		return nil, nil, 0, h.changed.Next()
	}
	return nil, nil, h.firstLinkDue(), h.changed.Next()
}

// firstLinkDue is how long a browser may still take to link for the first time since it was paired, or since agentd started.
func (h *Hub) firstLinkDue() time.Duration {
	var since int64
	for _, token := range h.server.Tokens.List() {
		if token.Kind == daemon.BrowserToken && !slices.ContainsFunc(h.browsers, func(b *browser) bool { return b.tokenID == token.ID }) {
			since = max(since, token.CreatedAt, h.started.UnixMilli())
		}
	}
	return time.Until(time.UnixMilli(since).Add(daemon.LinkPatience))
}
