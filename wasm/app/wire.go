package app

import (
	"maps"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/drivers/model"
	"outrigger/wasm/drivers/outside"
	"outrigger/wasm/drivers/research"
	"outrigger/wasm/drivers/unattended"
	"outrigger/wasm/drivers/workflows"
	"outrigger/wasm/filespace"
	"outrigger/wasm/offer"
	"outrigger/wasm/once"
	"outrigger/wasm/run"
	"outrigger/wasm/terminal"
	"outrigger/wasm/tools/attachments"
	"outrigger/wasm/tools/browser"
	"outrigger/wasm/tools/chats"
	"outrigger/wasm/tools/commands"
	"outrigger/wasm/tools/daemons"
	"outrigger/wasm/tools/files"
	"outrigger/wasm/tools/finder"
	"outrigger/wasm/tools/foreign"
	knowledgetools "outrigger/wasm/tools/knowledge"
	"outrigger/wasm/tools/look"
	memorytool "outrigger/wasm/tools/memory"
	"outrigger/wasm/tools/plans"
	"outrigger/wasm/tools/proposals"
	"outrigger/wasm/tools/scripts"
	"outrigger/wasm/tools/signins"
	skilltool "outrigger/wasm/tools/skills"
	"outrigger/wasm/tools/waits"
	"outrigger/wasm/tools/websearch"
	"outrigger/wasm/workflow"
)

// wire is the one list of the tools' handlers and the drivers.
func (e *Engine) wire(signIns *signins.Browser) {
	link := e.Workspaces.Link
	space := &filespace.Space{Store: e.Browser, Workspaces: e.Workspaces}
	e.attached = attachments.Reader{Files: space}
	e.pages = &browser.Tools{Files: space, Chrome: e.Browser, Config: e.Config, Trail: e.Guard.Trail}
	e.pages.Hint = signIns.Hint
	e.files = &files.Tools{Workspaces: e.Workspaces, Documents: e.Browser, Space: space}
	e.servers = &foreign.Servers{Link: link, Config: e.Config, ReadDocument: e.Browser.ReadDocument}
	e.Keys = &once.Ledger{Store: e.Parts.Store}
	e.workflows = &workflows.Driver{Keys: e.Keys, Tools: e.Catalog, Models: e.models, Tabs: e.Browser, Link: link, Config: e.Config}
	e.agents = &outside.Agents{Runs: e, Store: e.Store, Tabs: e.Browser, Link: link, Guard: e.Guard, ReadFile: e.Browser.ReadFile, Session: e.Session}
	page := &foreign.Page{Tabs: e.Browser, Declared: e.PageTools, Browser: e.pages}
	remembering := memorytool.Tool{Memory: e.Memory}
	library, called := workflow.Library{Folders: e.Skills, Tools: e.Catalog}, workflows.Called{Driver: e.workflows}
	e.terminal = &terminal.Runs{Core: e, Config: e.Config, Store: e.Store, Workflows: library, Files: space, Tabs: e.Browser, CloseTab: e.CloseTab}
	skilled := skilltool.Tool{Skills: e.Skills, ReadDocument: e.Browser.ReadDocument, Workflows: library, Files: space, DriverFor: called.For}
	documents := &knowledgetools.Tools{Knowledge: e.Knowledge, Models: e.models, ReadPage: e.pages.ReadPage, Files: space}
	researcher := &research.Driver{Models: e.models, Browser: e.pages, Search: websearch.Tool{Browser: e.pages}, HasDocuments: documents.HasDocuments}

	handlers := run.Handlers{
		catalog.AgentExec:   commands.Shell{Link: link},
		catalog.AgentMemory: remembering,
		catalog.AgentSkill:  skilled,
		catalog.FindTools:   finder.Finder{Catalog: e.Catalog, Servers: e.servers},
		catalog.ManageAgent: daemons.Manager{Link: link},
		catalog.ProposeAutomation: proposals.Tool{
			Workflows: library, Unmasked: unmasked, CheckUnattended: e.CheckUnattended, Zone: func(wall time.Time) time.Time { return e.Zone(wall) },
		},
		catalog.ReadAttachment: e.attached,
		catalog.ViewPage:       &look.Outliner{Browser: e.pages, Tabs: e.Browser},
	}
	for _, family := range []interface{ Handlers() run.Handlers }{
		e.pages, e.files, space, documents, researcher, waits.Tools{Tabs: e.Browser},
		chats.Tools{Store: e.Store, Search: e.Search}, plans.Tools{Tabs: e.Browser, Models: e.models},
		scripts.Tools{Sandbox: e.Sandbox, DeleteFile: e.Browser.DeleteFile, Models: e.models},
	} {
		maps.Copy(handlers, family.Handlers())
	}
	e.loop.HandlerOf = func(tool *catalog.Tool) run.Handler {
		switch {
		case tool.Foreign != nil && tool.Place == catalog.InCore:
			return e.servers
		case tool.Foreign != nil:
			return page
		case handlers[tool.Name] == nil && tool.Place == catalog.InBrowser:
			return e.pages
		default:
			return handlers[tool.Name]
		}
	}
	e.loop.Sources, e.loop.LookAt, e.loop.FatesOf = []run.Source{e.servers, page}, browser.LookAt, e.Browser.FatesOf
	e.loop.WriteFile = e.Browser.WriteFile

	e.loop.Usual = &model.Driver{Models: e.models, ReadFile: e.Browser.ReadFile, Contributions: []offer.Contribution{
		e.servers.Contribution(), page.Contribution(), attachments.Contribution, skilled.Contribution(), remembering.Contribution(), documents.Contribution(),
		finder.Contribution,
	}}
	e.loop.TermsOf = func(latest chat.Run) []run.Terms {
		return append(unattended.TermsOf(latest), signins.Terms(e.Config), proposals.Terms, run.Terms{Release: called.Release})
	}
	e.loop.Drivers = e.agents.Drivers()
	e.loop.Drivers[events.ByWorkflow], e.loop.Drivers[events.ByResearch] = e.workflows, researcher
	e.loop.Drivers[events.ByCalledWorkflow] = called
}
