package agent

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// foreignShare is the bytes of declarations that a server or a page may add at once, for each token of a request: about a fifth of it.
const foreignShare = 0.8

// tools returns the catalog as the thread last saw it, with the tools of MCP servers and of its working tab.
func (r *runner) tools() catalog.Catalog {
	if servers := r.engine.serverTools(); len(servers)+len(r.pageTools) > 0 {
		return slices.Concat(r.engine.Catalog, servers, r.pageTools)
	}
	return r.engine.Catalog
}

// refreshFor lists foreign tools anew before a call of one is judged, so that the rule is today's.
func (r *runner) refreshFor(ctx context.Context, name string) {
	if catalog.IsForeign(name) {
		r.refreshServers(ctx)
		r.refreshPage()
	}
}

// refreshPage asks the working tab for its tools. They are the page's own words, so a site outside the scope is not asked.
func (r *runner) refreshPage() {
	r.pageTools = nil
	if r.engine.PageTools == nil || !r.mayUse(&catalog.Tool{Name: catalog.PageCategory, Category: catalog.PageCategory}) {
		return
	}
	tab, err := r.engine.Browser.Tab(r.thread().Tab)
	if err != nil || tab == nil {
		return
	}
	site := gate.ScopeOf(tab.URL)
	if site == "" || !r.gateFor(&chat.Call{}).MayRead(site) {
		return
	}
	var tools catalog.Catalog
	r.waiting(func() { tools = catalog.OfPage(site, r.engine.PageTools(*tab)) })
	for _, tool := range tools {
		tool.Description = "Offered by the page in your working tab, which says:\n" + chat.AsData(tool.Description)
	}
	r.pageTools = tools
}

// offerForeign is the last step before a request: the page's tools are offered for as long as it is in use.
func (r *runner) offerForeign(ctx context.Context) error {
	if !r.knowsServers {
		r.refreshServers(ctx)
	}
	r.refreshPage()
	return r.offer(r.affordable(slices.DeleteFunc(slices.Clone(r.pageTools), func(tool *catalog.Tool) bool { return !r.mayUse(tool) })), 0)
}

// affordable keeps the first tools that fit their share of a request. The others can still be found.
func (r *runner) affordable(tools catalog.Catalog) (kept catalog.Catalog) {
	left := int(foreignShare * float64(r.budget().Request))
	for _, tool := range tools {
		if size := len(tool.Name) + len(tool.Description) + len(tool.Schema()); size <= left && len(kept) < maxOffered/2 && !slices.Contains(kept, tool) {
			kept, left = append(kept, tool), left-size
		}
	}
	return kept
}

// currentSpec follows a foreign tool whose declaration has changed since it was offered.
func currentSpec(offered events.ToolSpec, tool *catalog.Tool) events.ToolSpec {
	if tool.Foreign == nil {
		return offered
	}
	return events.ToolSpec{Name: tool.Name, Description: tool.Description, Schema: tool.Schema()}
}

// aimForeign ties a call to the server or the site that declared its tool.
func (r *runner) aimForeign(a *attempt) error {
	switch site := a.tool.Foreign.Site; site {
	case "":
		return r.aimAtServer(a)
	case a.Destination:
		return nil
	default:
		return failure("the tab has left %s, which offered this tool. Nothing was done.", site)
	}
}
