package app

import (
	"context"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/hiding"
	"outrigger/wasm/tools/signins"
)

// guardedBrowser sends through the sign-ins' guard all that takes a call or gives a page's text.
type guardedBrowser struct {
	Browser
	guard *signins.Browser
}

func (g guardedBrowser) Tab(id int) (*events.Tab, error) { return g.guard.Tab(id) }
func (g guardedBrowser) Tabs() ([]events.Tab, error)     { return g.guard.Tabs() }

func (g guardedBrowser) Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error) {
	return g.guard.Prepare(ctx, call)
}

func (g guardedBrowser) Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	return g.guard.Run(ctx, call)
}

// guardingSignIns returns parts from whose browser no saved secret comes.
func guardingSignIns(parts Parts) (Parts, *signins.Browser) {
	guard := &signins.Browser{Chrome: parts.Browser, Config: parts.Config}
	parts.Browser = guardedBrowser{parts.Browser, guard}
	if declared := parts.PageTools; declared != nil {
		parts.PageTools = func(tab events.Tab) []api.MCPTool { return hiding.Hidden(guard.Config.Hider(), declared(tab)) }
	}
	return parts, guard
}
