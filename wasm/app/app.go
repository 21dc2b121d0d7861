// Package app wires the loop to its tools and drivers, and has the commands by which the user starts and files chats.
package app

import (
	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/consult"
	"outrigger/wasm/drivers/outside"
	"outrigger/wasm/drivers/workflows"
	"outrigger/wasm/egress"
	"outrigger/wasm/filespace"
	"outrigger/wasm/llm"
	"outrigger/wasm/memory"
	"outrigger/wasm/once"
	"outrigger/wasm/retrieval"
	"outrigger/wasm/run"
	"outrigger/wasm/schedule"
	"outrigger/wasm/search"
	"outrigger/wasm/session"
	"outrigger/wasm/skills"
	"outrigger/wasm/store"
	"outrigger/wasm/terminal"
	"outrigger/wasm/tools/attachments"
	"outrigger/wasm/tools/browser"
	"outrigger/wasm/tools/files"
	"outrigger/wasm/tools/foreign"
	"outrigger/wasm/tools/scripts"
	"outrigger/wasm/workspace"
)

// Browser is all that the core needs of Chrome.
type Browser interface {
	session.Worker
	browser.Chrome
	files.Documents
	filespace.Store
}

// Observer is told what happens in chats. It is called with the chat locked, and must not call back.
type Observer interface {
	session.Observer
	// Progressed reports that a call under way has a new Live card.
	Progressed(state *chat.State, call *chat.Call)
	// Draft returns where the reply that is about to stream in should go.
	Draft(chat string) llm.Watcher
}

// Parts are what an Engine is made from.
type Parts struct {
	// Store must be one that Guard's trail carries.
	Store   store.Store
	Config  *config.Config
	Browser Browser
	Catalog catalog.Catalog
	Counter *budget.Counter
	Guard   *egress.Guard
	// Connect returns a client for the endpoint, which goes through Guard.
	Connect func(settings.Endpoint) llm.Model
	// Directory, if set, knows the models' windows, sight and prices.
	Directory *llm.Directory
	// Session identifies this browser process.
	Session    string
	Workspaces workspace.Workspaces
	Sandbox    scripts.Sandbox
	// PageTools, if set, returns what a tab offers through WebMCP.
	PageTools func(events.Tab) []api.MCPTool
	CloseTab  func(id int)
}

// Engine is the core. Call Observe, and then Recover.
type Engine struct {
	Parts
	*session.Chats
	// Store and Session are those of Chats, whose commits Search sees.
	Store     store.Store
	Session   string
	Search    *search.Index
	Skills    *skills.Folders
	Memory    *memory.Store
	Keys      *once.Ledger
	Knowledge *retrieval.Base
	// Zone must be set before a one-off can be proposed.
	Zone schedule.Zone

	loop      *run.Engine
	models    *consult.Models
	pages     *browser.Tools
	attached  attachments.Reader
	files     *files.Tools
	servers   *foreign.Servers
	workflows *workflows.Driver
	agents    *outside.Agents
	terminal  *terminal.Runs
}

// New wires a core.
func New(parts Parts) *Engine {
	parts, signIns := guardingSignIns(parts)
	index := &search.Index{Store: parts.Store}
	e := &Engine{
		Parts: parts, Search: index, Store: index, Session: parts.Session,
		Skills: &skills.Folders{Workspaces: parts.Workspaces},
		Memory: &memory.Store{Files: parts.Workspaces.Browser, Config: parts.Config},
		loop:   &run.Engine{Config: parts.Config, Tabs: parts.Browser, Counter: parts.Counter, Directory: parts.Directory, Masker: parts.Guard.Masker, Catalog: parts.Catalog},
		models: &consult.Models{Connect: parts.Connect},
	}
	e.Chats = &session.Chats{Store: index, Worker: parts.Browser, Runner: e.loop, Session: parts.Session}
	e.Knowledge = &retrieval.Base{Local: &retrieval.Library{Store: parts.Store, Settings: parts.Config.Settings, Hold: e.Hold}}
	e.wire(signIns)
	return e
}

// Observe sets who is told what happens.
func (e *Engine) Observe(observer Observer) {
	e.Observer, e.loop.Progressed, e.models.Draft = observer, observer.Progressed, observer.Draft
}

// Main implements run.Runs.
func (e *Engine) Main(s *session.Chat) run.Handle { return e.loop.Main(s) }
