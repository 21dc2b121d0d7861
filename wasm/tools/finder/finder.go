// Package finder has find_tools, by which a model loads the tools that it was not offered.
package finder

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/wasm/chat"
	"outrigger/wasm/offer"
	"outrigger/wasm/preselect"
	"outrigger/wasm/run"
)

const (
	maxFound = 4
	// maxNamed is how many more of a server's tools are named.
	maxNamed = 60
)

// Contribution offers the tools that the latest results tell the model to call, which spares it a request to load them.
var Contribution = offer.Contribution{Current: func(_ context.Context, r run.Handle) catalog.Catalog {
	rounds := r.Thread().Rounds
	if len(rounds) == 0 {
		return nil
	}
	// The list of all that can be loaded is no advice.
	calls := slices.DeleteFunc(slices.Clone(rounds[len(rounds)-1].Calls), func(call *chat.Call) bool { return call.Tool == catalog.FindTools })
	return slices.DeleteFunc(run.Enabled(r), func(tool *catalog.Tool) bool {
		isPlainWord := !strings.Contains(tool.Name, "_")
		return isPlainWord || tool.Foreign != nil || !slices.ContainsFunc(calls, func(call *chat.Call) bool { return call.Advises(tool.Name) })
	})
}}

// Finder is the tool's handler.
type Finder struct {
	Catalog catalog.Catalog
	// Servers lists the MCP servers' tools.
	Servers run.Source
}

// Aim implements run.Handler.
func (f Finder) Aim(run.Handle, *run.Attempt) (run.Step, error) { return run.Func(f.findTools), nil }

// Describe implements run.Describer.
func (f Finder) Describe(r run.Handle) string {
	var names []string
	for _, tool := range f.Servers.Tools(r) {
		if name := tool.Foreign.ServerName; !slices.Contains(names, name) && r.MayUse(tool) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return " Also those of the MCP servers " + strings.Join(names, ", ") + "."
}

func (f Finder) findTools(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	f.Servers.Refresh(ctx, r)
	enabled := run.Enabled(r)
	found := preselect.Search(enabled, a.Args.String("query"), maxFound)
	var hint string
	if best := preselect.Search(f.Catalog, a.Args.String("query"), 1); len(best) > 0 && r.MayUse(best[0]) {
		hint = run.Lacks(r, best[0])
	}
	if len(found) > 0 {
		text := "Ready to call: " + toolNames(found)
		more := slices.DeleteFunc(preselect.OfNamedServers(enabled, a.Args.String("query")), func(tool *catalog.Tool) bool {
			return slices.Contains(found, tool) || r.Thread().Offers(tool.Name)
		})
		if len(more) > 0 {
			text += "\nYou can also load these by name: " + toolNames(more[:min(len(more), maxNamed)])
		}
		return run.Reply{Text: text, Hint: hint}, offer.Add(r, found)
	}
	hidden := slices.DeleteFunc(enabled, func(tool *catalog.Tool) bool { return r.Thread().Offers(tool.Name) })
	return run.Reply{Text: "No tool matches. You can load these by name: " + toolNames(hidden), Hint: hint}, nil
}

func toolNames(tools []*catalog.Tool) string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return strings.Join(names, ", ")
}
