package foreign

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/offer"
	"outrigger/wasm/run"
)

// Page is the source and the handler of the tools that the working tab offers through WebMCP.
type Page struct {
	Tabs run.Tabs
	// Declared, if set, returns what a tab offers.
	Declared func(events.Tab) []api.MCPTool
	// Browser makes the call.
	Browser run.Handler
}

type pageTools catalog.Catalog

// Tools implements run.Source.
func (*Page) Tools(r run.Handle) catalog.Catalog { return catalog.Catalog(*run.InThread[pageTools](r)) }

// Refresh asks the working tab for its tools. They are the page's own words, so a site outside the scope is not asked.
func (p *Page) Refresh(_ context.Context, r run.Handle) {
	*run.InThread[pageTools](r) = nil
	if p.Declared == nil || !r.MayUse(&catalog.Tool{Name: catalog.PageCategory, Category: catalog.PageCategory}) {
		return
	}
	tab, err := p.Tabs.Tab(r.Thread().Tab)
	if err != nil || tab == nil {
		return
	}
	site := gate.ScopeOf(tab.URL)
	if site == "" || !r.Gate(&chat.Call{}).MayRead(site) {
		return
	}
	var tools catalog.Catalog
	r.Waiting(func() { tools = catalog.OfPage(site, p.Declared(*tab)) })
	for _, tool := range tools {
		tool.Description = "Offered by the page in your working tab, which says:\n" + chat.AsData(tool.Description)
	}
	*run.InThread[pageTools](r) = pageTools(tools)
}

// Contribution offers the page's tools for as long as it is in use.
func (p *Page) Contribution() offer.Contribution {
	return offer.Contribution{Current: func(ctx context.Context, r run.Handle) catalog.Catalog {
		p.Refresh(ctx, r)
		return offer.Affordable(r, slices.DeleteFunc(slices.Clone(p.Tools(r)), func(tool *catalog.Tool) bool { return !r.MayUse(tool) }))
	}}
}

// Aim ties a call to the site that declared its tool.
func (p *Page) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	if site := a.Tool.Foreign.Site; site != a.Destination {
		return nil, run.Failure("the tab has left %s, which offered this tool. Nothing was done.", site)
	}
	return p.Browser.Aim(r, a)
}
