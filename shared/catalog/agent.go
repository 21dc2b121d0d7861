package catalog

import "outrigger/shared/i18n"

// FindTools is the tool that loads the others.
const FindTools = "find_tools"

var agentTools = family("agent", InCore,
	&Tool{
		Name:        FindTools,
		Description: "Load more tools by need or name: tables, scrolling, waiting, screenshots, uploads, downloads, HTTP, cookies, plans and more.",
		Core:        true,
		Params:      []Param{str("query").required()},
		Rule:        Rule{Label: i18n.T("Find tools", "查找工具"), Effect: Reads, Shows: []string{"query"}},
	},
)
