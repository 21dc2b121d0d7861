// Package responders holds the sockets of outside agents that answer in the panel in place of a model.
package responders

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"outrigger/agentd/browsers"
	"outrigger/agentd/control"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

const (
	maxSockets    = 64
	authPatience  = 10 * time.Second
	writePatience = 30 * time.Second
	// tokenCheck is how soon an idle socket closes after its token is revoked.
	tokenCheck = 2 * time.Second
)

var errAway = daemon.Fail(daemon.CodeNotFound, "That agent is not connected.", "该智能体未连接。")

type responders struct {
	server  *server.Server
	hub     *browsers.Hub
	version string

	mu sync.Mutex
	// connected is oldest first. A token is one agent, and its newest socket gets the tasks.
	connected []*connection
}

// Register serves the agents' socket, the page that teaches it, and the routes that give tasks.
func Register(s *server.Server, version string, hub *browsers.Hub) {
	rs := &responders{server: s, hub: hub, version: version}
	s.HandleHTTP("GET /{$}", daemon.Public, serveSkill(hub))
	// The token comes in the first frame.
	s.HandleHTTP("GET "+daemon.AgentSocketPath, daemon.Public, rs.serve)
	server.Handle(s, daemon.GiveTask, rs.give)
	server.Handle(s, daemon.WithdrawTask, rs.withdraw)
	s.OnShutdown(rs.closeAll)
}

// closeAll waits for the reports under way, which may still save a task's end.
func (rs *responders) closeAll() {
	rs.mu.Lock()
	all := slices.Clone(rs.connected)
	rs.mu.Unlock()
	for _, c := range all {
		_ = c.socket.CloseNow()
		<-c.ended
	}
}

// change tells the browsers who is connected afterwards.
func (rs *responders) change(change func()) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	change()
	var agents []daemon.Agent
	for _, c := range slices.Backward(rs.connected) {
		if !slices.ContainsFunc(agents, func(listed daemon.Agent) bool { return listed.ID == c.tokenID }) {
			agents = append(agents, daemon.Agent{ID: c.tokenID, Name: c.name})
		}
	}
	rs.hub.Announce(agents)
}

func (rs *responders) find(tokenID string) *connection {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, c := range slices.Backward(rs.connected) {
		if c.tokenID == tokenID && rs.server.Tokens.Has(tokenID) {
			return c
		}
	}
	return nil
}

func (rs *responders) give(ctx context.Context, task daemon.Task) (daemon.None, error) {
	c := rs.find(task.Agent)
	if c == nil {
		return daemon.None{}, errAway
	}
	isNew, err := rs.hub.Assign(ctx, task)
	if isNew && err == nil {
		rs.server.Audit.Info(ctx, daemon.LogBrowser, "user_task", "agent", c.agent().Name)
		if c.notify(daemon.UserTask, task.TaskParams) != nil {
			err = errAway
		}
	}
	return daemon.None{}, err
}

func (rs *responders) withdraw(_ context.Context, ref daemon.TaskRef) (daemon.None, error) {
	wasOpen, err := rs.hub.Withdraw(ref)
	if c := rs.find(ref.Agent); wasOpen && c != nil {
		_ = c.notify(daemon.TaskCancelled, daemon.None{}) // its calls are refused either way
	}
	return daemon.None{}, err
}

func (rs *responders) serve(w http.ResponseWriter, r *http.Request) error {
	if socket, ok := server.Upgrade(w, r); ok {
		defer socket.CloseNow() //nolint:errcheck // it is done with either way
		c := &connection{responders: rs, socket: socket, ended: make(chan struct{})}
		defer close(c.ended)
		defer rs.change(func() {
			rs.connected = slices.DeleteFunc(rs.connected, func(each *connection) bool { return each == c })
		})
		if ctx, refusal := c.admit(r); refusal == "" {
			c.follow(ctx)
		} else {
			_ = c.send(daemon.AuthFrame{Type: daemon.AuthResult, Error: refusal})
			_ = socket.Close(websocket.StatusPolicyViolation, "not admitted")
		}
	}
	return nil
}

// admit reads the first frame. It confirms it and lists the agent, or returns why not.
func (c *connection) admit(r *http.Request) (_ context.Context, refusal string) {
	limited, cancel := context.WithTimeout(r.Context(), authPatience)
	defer cancel()
	frame := readAuth(limited, c.socket)
	if frame.Type != daemon.AgentAuth {
		return nil, `The first frame must be {"type":"agent_auth","token":"…"}.`
	}
	ctx, admitted := c.server.AdmitToken(r, frame.Token)
	if !admitted {
		return nil, "agentd does not know this token, or it was revoked. `agentd token` prints a new one."
	}
	token, name := server.Caller(ctx), control.Label(frame.Name)
	c.tokenID, c.name, c.named = token.ID, cmp.Or(name, token.Name), name != ""
	c.socket.SetReadLimit(daemon.MaxJSONBytes)
	c.change(func() {
		if len(c.connected) == maxSockets {
			refusal = "Too many agents are connected. Close one, then try again."
			return
		}
		// Under the lock, so that no task comes before it.
		_ = c.send(daemon.AuthFrame{Type: daemon.AuthResult, Success: true})
		c.connected = append(c.connected, c)
	})
	return ctx, refusal
}

// send closes the socket if the agent does not read it.
func (c *connection) send(message any) error {
	ctx, cancel := context.WithTimeout(context.Background(), writePatience)
	defer cancel()
	return wsjson.Write(ctx, c.socket, message)
}
