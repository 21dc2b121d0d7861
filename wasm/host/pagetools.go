//go:build js && wasm

package host

import (
	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

// PageTools returns the tools that the tab's page offers through WebMCP. A page that cannot be asked offers none.
func (h *Host) PageTools(tab events.Tab) []daemon.MCPTool {
	tools, _ := decoded[[]daemon.MCPTool](h.call("pageTools", tab.ID, tab.URL))
	return tools
}
