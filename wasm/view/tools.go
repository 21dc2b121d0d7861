package view

import (
	"outrigger/shared/catalog"
	"outrigger/shared/wire"
)

// Tools lists the catalog for the tool picker.
func Tools(tools catalog.Catalog) wire.ToolList {
	var list wire.ToolList
	for _, tool := range tools {
		list.Tools = append(list.Tools, wire.ToolInfo{Name: tool.Name, Category: tool.Category, Label: tool.Rule.Label, Description: tool.Description})
	}
	return list
}
