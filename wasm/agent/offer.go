package agent

import (
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/preselect"
)

const maxFound = 4

// offerTools records whatever the next request adds to its prefix.
func (r *runner) offerTools() error {
	var core []*catalog.Tool
	for _, tool := range r.engine.Catalog {
		if tool.Core {
			core = append(core, tool)
		}
	}
	return r.offer(systemPrompt, core)
}

func (r *runner) offer(system string, tools []*catalog.Tool) error {
	offered := &events.Offered{}
	if system != r.thread().System {
		offered.System = system
	}
	for _, tool := range tools {
		if !r.thread().Offers(tool.Name) {
			offered.Tools = append(offered.Tools, events.ToolSpec{Name: tool.Name, Description: tool.Description, Schema: tool.Schema()})
		}
	}
	if offered.System == "" && offered.Tools == nil {
		return nil
	}
	return r.record(events.Event{Offered: offered})
}

func (r *runner) findTools(args catalog.Args) (wire.BrowserResult, error) {
	var hidden catalog.Catalog
	for _, tool := range r.engine.Catalog {
		if !r.thread().Offers(tool.Name) {
			hidden = append(hidden, tool)
		}
	}
	found := preselect.Search(hidden, args.String("query"), maxFound)
	if len(found) == 0 {
		return wire.BrowserResult{Text: "No further tool matches. You can load these by name: " + toolNames(hidden)}, nil
	}
	return wire.BrowserResult{Text: "Loaded: " + toolNames(found)}, r.offer(r.thread().System, found)
}

func toolNames(tools []*catalog.Tool) string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return strings.Join(names, ", ")
}
