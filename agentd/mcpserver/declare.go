package mcpserver

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"outrigger/shared/catalog"
)

// Instructions are what a client is told when it connects.
const Instructions = "These tools work in the user's own signed-in browser, where opening an address can change things. " + catalog.NoGuessing

// Declare puts a tool in MCP's form. Any input to a page may be one that cannot be taken back, so no change is called harmless.
func Declare(tool *catalog.Tool) *mcp.Tool {
	hints := &mcp.ToolAnnotations{ReadOnlyHint: tool.OnlyReads()}
	if !hints.ReadOnlyHint {
		hints.DestructiveHint = new(true)
	}
	return &mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema(), Annotations: hints}
}
