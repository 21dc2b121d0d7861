// Package agent runs chats: it asks the model, passes each call through the gate and
// records both in the journal. What a run does next follows from the journal alone,
// so a run that was cut off continues by entering the same loop again.
package agent

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/egress"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
	"outrigger/wasm/memory"
	"outrigger/wasm/retrieval"
	"outrigger/wasm/search"
	"outrigger/wasm/skills"
	"outrigger/wasm/store"
	"outrigger/wasm/workspace"
)

// Browser is what the core needs of Chrome.
type Browser interface {
	// Tab returns nil if the tab is closed.
	Tab(id int) (*events.Tab, error)
	Tabs() ([]events.Tab, error)
	Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error)
	// Run returns an error when it is not known whether a change happened.
	Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error)
	// Stamp returns a value that changes whenever the call's page does, or "" if it cannot tell.
	Stamp(ctx context.Context, call wire.BrowserCall) string
	// Release lets go of the tabs of a run that has ended.
	Release(chat string)
	ReadFile(id string) ([]byte, error)
	// ReadPart returns the bytes of a stored file from one offset up to another.
	ReadPart(id string, from, to int) ([]byte, error)
	ReadDocument(name, mediaType string, data []byte) (wire.Document, error)
	// SaveDownload returns the path of the file in the Downloads folder.
	SaveDownload(name string, data []byte) (string, error)
	// SetBusy keeps the worker alive, and has it woken if it is stopped.
	SetBusy(busy bool)
	// NoteEnding keeps a line for a chat in the browser's memory, which outlives the worker and needs no room on disk.
	NoteEnding(chat, note string)
	NotedEnding(chat string) string
}

// Observer is told what happens in chats. It is called with the chat locked, and must not call back.
type Observer interface {
	Appended(state *chat.State, added []events.Event)
	// Progressed reports that a call under way has a new Live card.
	Progressed(state *chat.State, call *chat.Call)
	// Stalled reports a run that had to end without being able to record so.
	Stalled(state *chat.State, problem *i18n.Problem)
	// Draft returns where the reply that is about to stream in should go.
	Draft(chat string) llm.Watcher
}

// Engine runs any number of chats at once.
type Engine struct {
	Store    store.Store
	Config   *config.Config
	Browser  Browser
	Catalog  catalog.Catalog
	Counter  *budget.Counter
	Observer Observer
	// Search must see every commit to Store.
	Search *search.Index
	// Connect returns a client for the endpoint.
	Connect func(settings.Endpoint) llm.Model
	// Guard is the one that Connect goes through.
	Guard *egress.Guard
	// Session identifies this browser process.
	Session    string
	Workspaces workspace.Workspaces
	// PageTools, if set, returns what a tab offers through WebMCP.
	PageTools func(events.Tab) []api.MCPTool
	Skills    *skills.Folders
	Memory    *memory.Store
	Knowledge *retrieval.Base

	servers      daemon.Servers
	lastDocument atomic.Pointer[documentText]

	open openChats

	mu      sync.Mutex
	running int
	// brains holds the chat that each outside agent is at work in.
	brains sync.Map
}

// maxRestarts ends a run that brings the worker down again and again without getting anywhere.
const maxRestarts = 10

// Recover continues the runs that the last worker left, and marks as interrupted those of an earlier browser process.
func (e *Engine) Recover() error {
	chats, err := journal.List(e.Store)
	// With nothing to take up, this clears the last worker's alarm.
	e.addRunning(1)
	defer e.addRunning(-1)
	for _, info := range chats {
		if info.Status == events.Running || info.Status == events.Waiting || info.Status == events.Paused {
			err = errors.Join(err, e.with(info.ID, (*session).takeUp))
		}
	}
	return err
}

func (s *session) takeUp() error {
	if !s.Run.Active || s.cancel != nil {
		return nil
	}
	switch noted := s.notedEnding(); {
	case noted != "":
		s.end(&events.Ended{Status: noted})
		return nil
	case s.Run.StopAsked:
		return s.commit(events.Event{Ended: &events.Ended{Status: events.Stopped}})
	case s.Run.Session != s.engine.Session || s.Run.Restarts >= maxRestarts:
		return s.commit(events.Event{Ended: &events.Ended{Status: events.Interrupted}})
	default:
		return s.start(events.Event{Started: &events.Started{Cause: events.ByRestart, Session: s.engine.Session}})
	}
}

// Inspect calls look with the chat locked, so that no event comes between it and the Observer.
func (e *Engine) Inspect(id string, look func(*chat.State)) error {
	return e.with(id, func(s *session) error {
		err := s.closeStalled()
		look(s.State)
		// The chat can be read all the same, but its journal says that it is running.
		if err != nil {
			e.Observer.Stalled(s.State, i18n.AsProblem(err))
		}
		return nil
	})
}

func (e *Engine) addRunning(change int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	wasBusy := e.running > 0
	if e.running += change; wasBusy != (e.running > 0) {
		e.Browser.SetBusy(!wasBusy)
	}
}
