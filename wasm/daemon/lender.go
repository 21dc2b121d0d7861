package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"sync"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/wasm/http"
	"outrigger/wasm/policy"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 5 * time.Second
	// statusSilent closes a link on which nothing comes, as when a tunnel hangs.
	statusSilent = 4000
)

// ErrWithdrawn ends the context of a call whose agent has stopped waiting.
var ErrWithdrawn = errors.New("the agent withdrew the call")

// Lender keeps a socket open to each paired daemon, and serves the outside agents' calls that come over it.
type Lender struct {
	Link *Link
	// Session identifies this browser process.
	Session string
	Serve   func(context.Context, api.AgentCall) api.AgentResult
	// Watch is told the addresses for whose sake a stopped worker is to be woken, and whether each is linked now.
	Watch func(linked map[string]bool)

	mu     sync.Mutex
	kept   map[settings.Daemon]context.CancelFunc
	linked map[string]bool
}

// Sync opens and closes links to match the settings.
func (l *Lender) Sync() {
	l.mu.Lock()
	defer l.mu.Unlock()
	current, before, wasLinked := l.Link.Config.Settings(), l.kept, l.linked
	l.kept, l.linked = map[settings.Daemon]context.CancelFunc{}, map[string]bool{}
	for _, paired := range current.Daemons {
		if paired.Token == "" || !current.Lending.Enabled {
			continue
		}
		if l.kept[paired], l.linked[paired.Address] = before[paired], wasLinked[paired.Address]; before[paired] == nil {
			ctx, cancel := context.WithCancel(context.Background())
			l.kept[paired] = cancel
			go l.keep(ctx, &Client{paired, l.Link.HTTP})
		}
		delete(before, paired)
	}
	for _, cancel := range before {
		cancel()
	}
	l.Watch(maps.Clone(l.linked))
}

// Close closes every link.
func (l *Lender) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, cancel := range l.kept {
		cancel()
	}
}

func (l *Lender) note(ctx context.Context, address string, linked bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() == nil {
		l.linked[address] = linked
		l.Watch(maps.Clone(l.linked))
	}
}

// keep links again and again, until the daemon refuses the token.
func (l *Lender) keep(ctx context.Context, client *Client) {
	for delay := firstRetry; ctx.Err() == nil; delay = min(2*delay, lastRetry) {
		// The token goes only to an agentd, and a socket cannot tell why it was refused.
		_, err := client.Describe(ctx)
		if Is(err, api.CodeBadToken) {
			return
		}
		if err == nil && l.link(ctx, client) {
			delay = firstRetry
		}
		select {
		case <-ctx.Done():
		case <-time.After(delay):
		}
	}
}

// lacks names the tools that agentd should not list. It is never nil.
func (l *Lender) lacks() []string {
	locks := l.Link.Config.Settings().Locks
	return append([]string{}, catalog.Unusable(func(tool *catalog.Tool) bool { return policy.Forbids(locks, tool) })...)
}

// link serves one socket until it closes, and reports whether it opened.
func (l *Lender) link(ctx context.Context, client *Client) bool {
	query := url.Values{"token": {client.Token}, "session": {l.Session}, "lacks": l.lacks()}
	socket, err := http.Dial(ctx, client.http, "ws://"+client.Address+api.LinkPath+"?"+query.Encode(), api.MaxFrameBytes)
	if err != nil {
		return false
	}
	l.note(ctx, client.Address, true)
	defer l.note(ctx, client.Address, false)
	defer l.Link.Agents.Set(client.Address, nil)
	open, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(open, func() { socket.Close(http.SocketDone) })
	silence := time.AfterFunc(3*api.LinkBeat, func() { socket.Close(statusSilent) })
	defer silence.Stop()

	line := &line{Lender: l, address: client.Address, socket: socket}
	for {
		message, err := socket.Read()
		var frame api.LinkFrame
		if err != nil || json.Unmarshal(message, &frame) != nil {
			return true
		}
		silence.Reset(3 * api.LinkBeat)
		line.receive(open, frame)
	}
}

// line is one open socket.
type line struct {
	*Lender
	address string
	socket  http.Socket
	// calls holds a context.CancelCauseFunc for each call under way.
	calls sync.Map
}

func (l *line) receive(ctx context.Context, frame api.LinkFrame) {
	switch {
	case frame.Call != nil:
		call := *frame.Call
		call.Agent.ID = l.address + "/" + call.Agent.ID
		ctx, cancel := context.WithCancelCause(ctx)
		l.calls.Store(call.ID, cancel)
		go func() {
			defer cancel(nil)
			defer l.calls.Delete(call.ID)
			// A call that outlives its socket has not ended. agentd asks for it again.
			if result := l.Serve(ctx, call); ctx.Err() == nil {
				l.send(api.LinkFrame{Result: &result})
			}
		}()
	case frame.Roster != nil:
		l.Link.Agents.Set(l.address, frame.Roster)
	case frame.Cancel != "":
		if cancel, found := l.calls.Load(frame.Cancel); found {
			cancel.(context.CancelCauseFunc)(ErrWithdrawn)
		}
	default:
		l.send(api.LinkFrame{Lacks: l.lacks()})
	}
}

func (l *line) send(frame api.LinkFrame) {
	// If this fails, so does the next read.
	_ = l.socket.Write(plainjson.Of(frame))
}
