package mcpclient

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"reflect"
	"sync"
	"time"

	"outrigger/agentd/commands"
	"outrigger/agentd/mcpauth"
	"outrigger/shared/broadcast"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

// maxTimeouts is how many calls in a row may run out of time before a server that still answers pings counts as hung.
const maxTimeouts = 2

// link keeps one server connected until it is stopped. Other settings get another link.
type link struct {
	*shared
	server daemon.MCPServer
	// account is nil for a server that has no sign-in.
	account *mcpauth.Account
	printed *commands.Tail
	cancel  context.CancelFunc
	// ended is closed once the server's processes are gone.
	ended chan struct{}

	mu sync.Mutex
	// changed is raised whenever a field below changes.
	changed  broadcast.Signal
	state    daemon.MCPState
	problem  *i18n.Problem
	retryAt  time.Time
	current  *connection
	protocol string
	// tools outlast a crash, so that a call says what happened. listing names this list of them.
	tools   []daemon.MCPTool
	listing string
	// stale asks for the tools to be listed, and doubted for a probe. Until settleBy, a new list is worth waiting for.
	stale, doubted  bool
	settleBy        time.Time
	calls, timeouts int
}

// newLink starts connecting once the link before it, if any, has ended. With any other state than connecting, it stays idle.
func newLink(with *shared, server daemon.MCPServer, state daemon.MCPState, before *link) *link {
	ctx, cancel := context.WithCancel(context.Background())
	l := &link{shared: with, server: server, state: state, printed: &commands.Tail{Limit: keptOutputBytes}, cancel: cancel, ended: make(chan struct{})}
	l.account = with.accounts.Of(server)
	if state == daemon.MCPConnecting {
		l.settleBy = time.Now().Add(l.timing.settle)
	}
	if before != nil {
		before.cancel()
		// What was printed is masked by the values in use, so it goes when they do.
		if reflect.DeepEqual(before.server.Env, server.Env) {
			l.printed = before.printed
		}
	}
	with.running.Go(func() {
		defer close(l.ended)
		if before != nil {
			<-before.ended
		}
		if state == daemon.MCPConnecting {
			l.keepConnected(ctx)
		}
	})
	return l
}

func (l *link) change(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
	l.changed.Raise()
}

// await returns once done holds, which is asked with the link locked, or when ctx ends.
func (l *link) await(ctx context.Context, done func() bool) {
	for {
		l.mu.Lock()
		changed, holds := l.changed.Next(), done()
		l.mu.Unlock()
		if holds {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (l *link) keepConnected(ctx context.Context) {
	defer l.change(func() { l.state, l.settleBy = daemon.MCPDisconnected, time.Time{} })
	for wait := l.timing.firstRetry; ctx.Err() == nil; wait = min(2*wait, l.timing.lastRetry) {
		l.change(func() { l.state = daemon.MCPConnecting })
		c, err := l.connect(ctx)
		if began := time.Now(); err == nil {
			if err = l.serve(ctx, c); time.Since(began) > l.timing.lastRetry {
				wait = l.timing.firstRetry
			}
		}
		if ctx.Err() != nil {
			return
		}
		state, pause := daemon.MCPRetrying, wait
		if _, wanted := errors.AsType[wantsSignIn](err); wanted {
			state, pause = daemon.MCPSignedOut, l.timing.relist
		}
		problem, retryAt := i18n.AsProblem(err), time.Now().Add(pause)
		// With no connection, nothing else writes the problem. The same one every minute would bury the log.
		if l.problem == nil || l.problem.Message != problem.Message {
			l.daemon.Audit.Warn(ctx, daemon.LogMCP, "lost", "server", l.server.ID, "reason", problem.Error())
		}
		l.change(func() { l.state, l.problem, l.retryAt, l.settleBy = state, problem, retryAt, time.Time{} })
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// serve looks after a connection until it ends, and returns why it did.
func (l *link) serve(ctx context.Context, c *connection) error {
	ctx, end := context.WithCancelCause(ctx)
	c.ended = ctx
	l.change(func() { l.stale, l.doubted, l.timeouts = true, false, 0 })
	fail := func(err error) {
		// No call is sent while the cause is being found.
		l.change(func() { l.doubted = l.doubted || l.current == c })
		end(cmp.Or(c.exited(), err))
	}
	go func() { fail(l.detailed(problemBroken, c.session.Wait())) }()
	go func() { fail(l.followTools(ctx, c)) }()
	go func() { fail(l.probeOnDoubt(ctx, c)) }()
	<-ctx.Done()
	l.change(func() { l.current = nil })
	c.close()
	return context.Cause(ctx)
}

func (l *link) probeOnDoubt(ctx context.Context, c *connection) error {
	for {
		var hung bool
		l.await(ctx, func() bool {
			hung = l.timeouts >= maxTimeouts
			return l.doubted
		})
		if hung || !c.responds(ctx, l.timing.probe) {
			return down("The server stopped answering.", "服务器已停止响应。")
		}
		l.changeWhile(ctx, func() { l.doubted = l.timeouts >= maxTimeouts })
	}
}

func (l *link) followTools(ctx context.Context, c *connection) error {
	for ctx.Err() == nil {
		idle, cancel := context.WithTimeout(ctx, l.timing.relist)
		l.await(idle, func() bool { return l.stale })
		cancel()
		var lists bool
		l.changeWhile(ctx, func() {
			if l.stale && l.current != nil {
				l.settleBy = time.Now().Add(l.timing.settle)
			}
			// A server that does one thing at a time is not asked in the middle of a call, unless it announced a change.
			lists, l.stale = l.stale || l.calls == 0, false
		})
		if !lists {
			continue
		}
		tools, err := l.list(ctx, c)
		if err != nil {
			return err
		}
		l.changeWhile(ctx, func() {
			if !reflect.DeepEqual(tools, l.tools) {
				l.tools, l.listing = tools, rand.Text()
			}
			l.state, l.problem, l.current, l.settleBy = daemon.MCPConnected, nil, c, time.Time{}
			l.protocol = c.session.InitializeResult().ProtocolVersion
		})
	}
	return ctx.Err()
}

// changeWhile keeps a connection that has ended from changing what is now the next one's.
func (l *link) changeWhile(alive context.Context, change func()) {
	l.change(func() {
		if alive.Err() == nil {
			change()
		}
	})
}

// settled returns the tools and the name of that list, after a short wait if a new list is on its way.
func (l *link) settled(ctx context.Context, latest time.Time) (tools []daemon.MCPTool, listing string) {
	ctx, cancel := context.WithDeadline(ctx, latest)
	defer cancel()
	l.await(ctx, func() bool {
		if tools, listing = l.tools, l.listing; tools == nil && l.state == daemon.MCPSignedOut {
			tools, listing = []daemon.MCPTool{l.standIn()}, l.server.ID+l.problem.Message.En
		}
		return time.Now().After(l.settleBy) && (!l.stale || l.current == nil)
	})
	return tools, listing
}

func (l *link) status() daemon.MCPStatus {
	l.mu.Lock()
	defer l.mu.Unlock()
	printed, _ := l.printed.Text()
	status := daemon.MCPStatus{Server: masked(l.server), State: l.state, Problem: l.problem, Protocol: l.protocol, Stderr: withoutSecrets(printed, l.server)}
	if l.state == daemon.MCPRetrying {
		status.RetryAt = l.retryAt.UnixMilli()
	}
	if l.account != nil {
		status.SignIn = l.account.Status()
	}
	for _, tool := range l.tools {
		status.Tools = append(status.Tools, tool.Name)
	}
	return status
}
