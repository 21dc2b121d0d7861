// Package server speaks the wire protocol: it turns pages' requests into commands, and pushes what changes.
package server

import (
	"reflect"
	"sync"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/http"
	"outrigger/wasm/inbox"
	"outrigger/wasm/journal"
	"outrigger/wasm/purge"
	"outrigger/wasm/schedule"
	"outrigger/wasm/toolbar"
	"outrigger/wasm/view"
	"outrigger/wasm/watch"
)

// Server is the engine's Observer. A chat's lock is always taken before the server's.
type Server struct {
	// Notify, if set, raises desktop notifications. It must not block.
	Notify func(wire.Attention)
	// Witness serves a recording by showing.
	Witness Witness
	// Traces removes what a purged chat has left in the browser.
	Traces purge.Browser
	// Inbox takes the news of whatever runs while nobody is there.
	Inbox *inbox.Box

	engine *app.Engine
	client *http.Client
	files  Files
	// methods is made at the first request, when all that it serves has been wired up.
	methods func() map[string]reflect.Value
	// importing keeps two imports of one file from both finding it new, and any from meeting a purge.
	importing sync.Mutex
	// confirming has a double click on a proposal save it once.
	confirming  sync.Mutex
	toolbarRate toolbar.Rate
	schedules   *schedule.Book
	watches     *watch.List

	mu     sync.Mutex
	pages  map[*Page]bool
	chats  map[string]wire.ChatInfo
	drafts map[string]*draft
	// calling holds what each waiting chat's notification is about.
	calling map[string]*chat.Approval
	badge   func(wire.Badge)
}

// Page is the connection of one extension page.
type Page struct {
	send func(json []byte)
	// relay and receive are set for a toolbar, and take the place of the pages' protocol.
	relay   func(wire.Push)
	receive func(json []byte)
	// wanted is the chat that the page last asked for; watching is set once it has been sent that chat.
	wanted, watching string
	// from is the first event of the part of the transcript that the page has.
	from      int
	shown     draftProgress
	searching int
}

// New returns a server, and makes it the engine's observer.
func New(engine *app.Engine, client *http.Client, files Files) (*Server, error) {
	s := &Server{engine: engine, client: client, files: files, pages: map[*Page]bool{}, chats: map[string]wire.ChatInfo{}, drafts: map[string]*draft{}}
	s.calling = map[string]*chat.Approval{}
	s.Inbox = &inbox.Box{Store: engine.Store, Changed: s.countInbox}
	s.methods = sync.OnceValue(s.allMethods)
	engine.Observe(s)
	engine.Workspaces.Link.Changed = func() { s.broadcast(s.settingsPush()) }
	engine.Workspaces.Link.Agents.Changed = func() { s.broadcast(s.agentsPush()) }
	engine.Memory.Changed = func() { s.broadcast(wire.Push{MemoryChanged: true}) }
	engine.Knowledge.Local.Changed = s.knowledgeChanged
	chats, err := journal.List(engine.Store)
	for _, info := range chats {
		if info.Purging {
			engine.BeginPurge(info.ID)
		} else {
			s.chats[info.ID] = info
		}
	}
	return s, err
}

// Connect adds a page and sends it what every page shows. send must not block.
func (s *Server) Connect(send func(json []byte)) *Page {
	page := &Page{send: send}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[page] = true
	chats := &wire.Chats{List: make([]wire.ChatInfo, 0, len(s.chats))}
	for _, info := range s.chats {
		chats.List = append(chats.List, info)
	}
	page.push(s.settingsPush())
	page.push(wire.Push{Chats: chats})
	page.push(s.grantsPush())
	page.push(s.agentsPush())
	page.push(s.inboxPush())
	return page
}

// Disconnect forgets a page. Its runs go on.
func (s *Server) Disconnect(page *Page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.pages, page)
}

func (p *Page) push(message wire.Push) {
	if p.relay != nil {
		p.relay(message)
		return
	}
	p.send(plainjson.Of(message))
}

func (s *Server) broadcast(message wire.Push) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for page := range s.pages {
		page.push(message)
	}
}

func (s *Server) settingsPush() wire.Push {
	return wire.Push{Settings: new(s.engine.Config.Settings())}
}

func (s *Server) agentsPush() wire.Push {
	return wire.Push{Agents: &wire.Agents{List: s.engine.Workspaces.Link.Agents.List()}}
}

func (s *Server) grantsPush() wire.Push {
	grants := &wire.Grants{List: []wire.Grant{}}
	for _, grant := range s.engine.Config.Grants() {
		grants.List = append(grants.List, wire.Grant{Need: grant.Need, Label: gate.GrantLabel(grant.Need), At: grant.At})
	}
	return wire.Push{Grants: grants}
}

// watchers returns the pages that follow a chat. The caller holds mu.
func (s *Server) watchers(chat string) []*Page {
	var pages []*Page
	for page := range s.pages {
		if page.watching == chat {
			pages = append(pages, page)
		}
	}
	return pages
}

// Appended implements app.Observer.
func (s *Server) Appended(state *chat.State, added []events.Event) {
	// The pages hear first.
	defer s.keepTail(state)
	defer s.reportUnattended(state, added)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.announce(state, added)
	s.announceFiles(added)
	s.callUser(state)
	s.noteParked(state, added)
	for _, event := range added {
		if event.Thread == "" && (event.Reply != nil || event.Ended != nil) {
			s.endDraft(state.ID)
		}
	}
	s.list(state.Info())
}

// Progressed implements app.Observer.
func (s *Server) Progressed(state *chat.State, call *chat.Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, page := range s.watchers(state.ID) {
		page.push(wire.Push{Chat: new(view.Within(view.Step(state, s.engine.Catalog, call, time.Now()), page.from))})
	}
}

// Stalled implements app.Observer.
func (s *Server) Stalled(state *chat.State, problem *i18n.Problem) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	update := view.Update(state, s.engine.Catalog, nil, now)
	update.Status, update.Resumable = events.Errored, true
	update.Items = []wire.Item{{ID: "stalled", At: now.UnixMilli(), Problem: problem}}
	for _, page := range s.watchers(state.ID) {
		page.push(wire.Push{Chat: &update})
	}
	s.endDraft(state.ID)
	info := state.Info()
	info.Status = events.Errored
	s.list(info)
}

func (s *Server) list(info wire.ChatInfo) {
	if reflect.DeepEqual(s.chats[info.ID], info) || info.UpdatedAt == 0 {
		return
	}
	waited := s.chats[info.ID].Status == events.Waiting
	if s.chats[info.ID] = info; waited != (info.Status == events.Waiting) {
		s.noteWaiting(info)
	}
	for page := range s.pages {
		page.push(wire.Push{Chats: &wire.Chats{List: []wire.ChatInfo{info}}})
	}
}
