// Package offer keeps the list of tools that a thread's model has been told of. It only grows, so that providers' caches hit.
package offer

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/llm"
	"outrigger/wasm/run"
)

// maxOffered is the most tools that providers take in a request.
const maxOffered = 128

// foreignShare is the bytes of declarations that a server or a page may add at once, for each token of a request: about a fifth of it.
const foreignShare = 0.8

// A Contribution is what a family of tools adds to a model's requests. Each part may be nil.
type Contribution struct {
	// Prepare is called once for each message, before its tools are chosen. briefing is nil once the system prompt is fixed.
	Prepare func(ctx context.Context, r run.Handle, briefing *events.Briefing) error
	// Picked returns the tools that the user chose for the message.
	Picked func(r run.Handle) catalog.Catalog
	// Standing returns the tools that the chat calls for, whatever the message says.
	Standing func(r run.Handle) catalog.Catalog
	// Current is asked before each request, for tools that come and go.
	Current func(ctx context.Context, r run.Handle) catalog.Catalog
}

// Add tells the thread's model, if it has one, of more tools.
func Add(r run.Handle, tools catalog.Catalog) error {
	if r.State().Driven(r.Thread()) {
		return nil
	}
	return Record(r, events.Offered{}, tools)
}

// Record journals a change of the prefix, with those of the tools that are new, unless there is none.
func Record(r run.Handle, offered events.Offered, tools catalog.Catalog) error {
	// Tools that have gone, such as an earlier page's, leave room for others.
	room := maxOffered - len(Tools(r))
	for i, tool := range tools {
		if !r.Thread().Offers(tool.Name) && slices.Index(tools, tool) == i && len(offered.Tools) < room {
			offered.Tools = append(offered.Tools, events.ToolSpec{Name: tool.Name, Description: r.Describe(tool), Schema: tool.Schema()})
		}
	}
	if offered.System == "" && offered.Tools == nil && offered.For == 0 {
		return nil
	}
	return r.Record(events.Event{Offered: &offered})
}

// Tools returns the tools of the next request: those offered so far, less any switched off since.
func Tools(r run.Handle) []llm.Tool {
	var tools []llm.Tool
	current := r.Tools()
	for _, spec := range r.Thread().Tools {
		if tool := current.Find(spec.Name); tool != nil && r.MayUse(tool) && len(tools) < maxOffered {
			tools = append(tools, llm.Tool(currentSpec(spec, tool)))
		}
	}
	return tools
}

// currentSpec follows a foreign tool whose declaration has changed since it was offered.
func currentSpec(offered events.ToolSpec, tool *catalog.Tool) events.ToolSpec {
	if tool.Foreign == nil {
		return offered
	}
	return events.ToolSpec{Name: tool.Name, Description: tool.Description, Schema: tool.Schema()}
}

// Affordable keeps the first tools that fit their share of a request. The others can still be found.
func Affordable(r run.Handle, tools catalog.Catalog) (kept catalog.Catalog) {
	left := int(foreignShare * float64(r.Budget().Request))
	for _, tool := range tools {
		if size := len(tool.Name) + len(tool.Description) + len(tool.Schema()); size <= left && len(kept) < maxOffered/2 && !slices.Contains(kept, tool) {
			kept, left = append(kept, tool), left-size
		}
	}
	return kept
}
