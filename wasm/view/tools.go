package view

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

// Tools lists the catalog for the tool picker.
func Tools(tools catalog.Catalog) wire.ToolList {
	var list wire.ToolList
	for _, tool := range tools {
		if tool.DrivenOnly || tool.ScriptOnly {
			continue
		}
		list.Tools = append(list.Tools, wire.ToolInfo{Name: tool.Name, Category: tool.Category, Label: tool.Rule.Label, Description: tool.Description})
		if tool.Foreign == nil {
			continue
		}
		list.Tools[len(list.Tools)-1].Label = i18n.T(tool.Foreign.Label(), tool.Foreign.Label())
		if group := (catalog.Category{ID: tool.Category, Label: i18n.T(tool.Foreign.ServerName, tool.Foreign.ServerName)}); !slices.Contains(list.Groups, group) {
			list.Groups = append(list.Groups, group)
		}
	}
	// Pages' tools come and go, so one switch stands for them all.
	pages := i18n.T("Tools that pages offer", "页面提供的工具")
	list.Tools = append(list.Tools, wire.ToolInfo{Name: catalog.PageCategory, Category: catalog.PageCategory, Label: pages})
	list.Groups = append(list.Groups, catalog.Category{ID: catalog.PageCategory, Label: i18n.T("WebMCP", "WebMCP")})
	return list
}
