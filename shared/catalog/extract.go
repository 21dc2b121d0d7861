package catalog

var extractTools = family("read", InBrowser,
	&Tool{
		Name:        "extract_data",
		Description: "Extract a page's tables, links, forms, images or metadata.",
		Params: targeted(
			oneOf("dataType", "table", "links", "forms", "images", "metadata").required(),
			oneOf("format", "markdown", "json"), oneOf("filterType", "all", "internal", "external").doc("of links"), cursor,
			integer("minWidth").unlisted(), integer("minHeight").unlisted(), integer("maxResults").unlisted(),
		),
		Rule: readsTab("Extract", "提取", "dataType"),
	},
	&Tool{
		Name:        "search_in_page",
		Description: "Find text or a regex in a page or PDF, with the words around each match.",
		Params: targeted(
			str("query").required(), oneOf("mode", "plain", "regex"), boolean("caseSensitive"), boolean("highlight"), cursor,
			integer("contextLength").unlisted(), integer("maxResults").unlisted(),
		),
		Rule:  readsTab("Search the page for", "在页面中搜索", "query"),
		Cases: []Case{whenTrue("highlight", changesTab("Find and highlight", "查找并高亮", "query").idempotent())},
	},
	&Tool{
		Name:        "iframe_content",
		Description: "Read the frames embedded in a page as Markdown.",
		Params:      targeted(cursor, boolean("includeNested").unlisted(), integer("maxLength").unlisted()),
		Rule:        readsTab("Read the embedded frames", "读取内嵌框架"),
	},
	&Tool{
		Name:        "scroll_collect",
		Description: "Scroll through a feed or a virtual or infinite list, and collect its text.",
		InOrder:     true,
		Params:      targeted(integer("maxScrolls"), cursor, integer("scrollPixels").unlisted(), integer("pauseMs").unlisted()),
		Rule:        readsTab("Scroll and collect", "滚动并收集内容"),
	},
)

var cursor = integer("cursor")

func whenTrue(param string, rule Rule) Case {
	return Case{Param: param, Values: []string{"true"}, Rule: rule}
}
