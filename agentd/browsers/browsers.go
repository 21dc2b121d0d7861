// Package browsers holds the sockets that paired browsers keep open, and carries outside agents' calls over them.
package browsers

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/server"
	"outrigger/shared/broadcast"
	"outrigger/shared/daemon"
)

const writePatience = 10 * time.Second

// Hub knows the browsers that are linked, and those that were a moment ago.
type Hub struct {
	server *server.Server

	mu sync.Mutex
	// browsers are in the order in which they first linked. Calls go to the first, so that an agent stays with its tabs.
	browsers []*browser
	started  time.Time
	closing  bool
	// changed is raised whenever a browser or an agent comes or goes.
	changed broadcast.Signal
	waiting map[string]chan daemon.AgentResult
	roster  *daemon.Roster

	tasks tasks
}

// browser is one browser process. It outlives its worker, and so its socket.
type browser struct {
	tokenID, session string
	socket           *websocket.Conn
	// leftAt counts while there is no socket. It is zero for a browser that will not be back.
	leftAt time.Time
}

// RefuseNewer fails if a hub would write over what a later agentd stored.
func RefuseNewer(home string) error {
	return errors.Join(atomicfile.RefuseNewer(home, tasksFile, tasksFormat), atomicfile.RefuseNewer(home, lacksFile, lacksFormat))
}

// Register serves the link.
func Register(s *server.Server) *Hub {
	h := &Hub{server: s, started: time.Now(), waiting: map[string]chan daemon.AgentResult{}, roster: &daemon.Roster{}}
	h.loadTasks()
	s.HandleHTTP("GET "+daemon.LinkPath, daemon.Owner, h.serve)
	h.serveRuns()
	s.OnShutdown(func() {
		h.change(func() {
			h.closing = true
			for _, b := range h.browsers {
				b.drop()
			}
		})
	})
	return h
}

func (h *Hub) change(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	h.changed.Raise()
}

// drop gives up on a browser.
func (b *browser) drop() {
	if b.socket != nil {
		go b.socket.CloseNow() //nolint:errcheck // it is done with either way
	}
	b.socket, b.leftAt = nil, time.Time{}
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request) error {
	if socket, ok := server.Upgrade(w, r); ok {
		defer socket.CloseNow() //nolint:errcheck // as above
		socket.SetReadLimit(daemon.MaxFrameBytes)
		tokenID := server.Caller(r.Context()).ID
		h.noteLacks(tokenID, r.URL.Query()["lacks"])
		h.follow(r.Context(), h.arrive(tokenID, r.URL.Query().Get("session"), socket), socket)
	}
	return nil
}

// arrive gives a browser its new socket. Another session with the same token means that the browser was restarted.
func (h *Hub) arrive(tokenID, session string, socket *websocket.Conn) *browser {
	arrived := &browser{tokenID: tokenID, session: session}
	h.change(func() {
		at := slices.IndexFunc(h.browsers, func(b *browser) bool { return b.tokenID == tokenID })
		if at < 0 {
			at, h.browsers = len(h.browsers), append(h.browsers, arrived)
		}
		if h.browsers[at].drop(); h.browsers[at].session == session {
			arrived = h.browsers[at]
		}
		h.browsers[at], arrived.socket = arrived, socket
	})
	return arrived
}

// follow takes a browser's frames until its socket closes.
func (h *Hub) follow(ctx context.Context, b *browser, socket *websocket.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go h.beat(ctx, b, socket)
	var err error
	for err == nil {
		var frame daemon.LinkFrame
		patient, stop := context.WithTimeout(ctx, 3*daemon.LinkBeat)
		if err = wsjson.Read(patient, socket, &frame); err == nil {
			h.receive(frame)
		}
		if frame.Lacks != nil {
			h.noteLacks(b.tokenID, frame.Lacks)
		}
		stop()
	}
	h.change(func() {
		if b.socket != socket {
			return
		}
		// A browser closes in good order only when the user has unpaired it or switched lending off.
		if b.drop(); websocket.CloseStatus(err) != websocket.StatusNormalClosure {
			b.leftAt = time.Now()
		}
	})
}

func (h *Hub) receive(frame daemon.LinkFrame) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if result := frame.Result; result != nil {
		select {
		case h.waiting[result.ID] <- *result:
		default:
		}
	}
}

// beat keeps a browser awake, and its roster current.
func (h *Hub) beat(ctx context.Context, b *browser, socket *websocket.Conn) {
	var told *daemon.Roster
	for beats := time.Tick(daemon.LinkBeat); ; {
		h.mu.Lock()
		roster, changed := h.roster, h.changed.Next()
		h.mu.Unlock()
		if roster != told {
			told = roster
			h.send(b, socket, daemon.LinkFrame{Roster: roster})
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-beats:
			h.send(b, socket, daemon.LinkFrame{})
		}
	}
}

// send reports false if it sent nothing, because the browser's token was revoked. If a write fails, so does the next read.
func (h *Hub) send(b *browser, socket *websocket.Conn, frame daemon.LinkFrame) bool {
	if !h.server.Tokens.Has(b.tokenID) {
		h.change(b.drop)
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), writePatience)
	defer cancel()
	_ = wsjson.Write(ctx, socket, frame)
	return true
}
