package catalog

var dataTypes = map[string]string{"table": "表格", "cards": "卡片", "links": "链接", "forms": "表单", "images": "图片", "metadata": "元数据"}

func extractTools() []*Tool {
	return family("read", InBrowser,
		&Tool{
			Name:        ExtractData,
			Description: "Extract a page's tables, repeated cards, links, forms, images or metadata.",
			Keywords: "table/csv/tsv/excel/spreadsheet/json/extract/scrape, link/hyperlink/url/image/photo/picture all/every/list/each/any/external/internal, meta/metadata/seo/open-graph, " +
				"row/record/entry/order/invoice/customer how-many/highest/lowest/largest/smallest/average/sum, 订单/记录/发票/客户 多少个/多少条/有多少/最高/最低/平均/合计, " +
				"export/collect/gather/save/download/total/sum all/every/each/whole/entire page/list/row/order/issue/product/result/record/grid, export list/order/issue/product/result/grid, xlsx/paginated/pagination, " +
				"所有页/每一页/全部页/翻页/分页, 表格/提取/抓取/爬取/导出/元数据, 链接/图片 所有/全部/都/列出/哪些",
			Params: targeted(
				oneOf("dataType", "table", "cards", "links", "forms", "images", "metadata").required(),
				boolean("all").doc("every page"), str("saveAs").doc(".csv, .xlsx or .json; replies with sums"), object("fields").doc("of cards, {name: example text}"),
				oneOf("format", "markdown", "json"), oneOf("filterType", "all", "internal", "external").doc("of links"), cursor,
				boolean("resume").unlisted(), integer("minWidth").unlisted(), integer("minHeight").unlisted(), integer("maxResults").unlisted(),
			),
			Rule:  readsTab("Extract", "提取", "dataType", "saveAs").wording(dataTypes),
			Cases: []Case{whenTrue("all", changesTab("Turn the pages and extract", "逐页提取", "dataType", "saveAs").wording(dataTypes).idempotent())},
		},
		&Tool{
			Name:        SearchInPage,
			Description: "Find text or a regex in a page or PDF, with the words around each match.",
			Keywords: "regex/regexp/regular-expression/occurrence/mention/ctrl-f, find/search/locate/count/where/times word/phrase/term/keyword/appear/occur/in-the-page/on-the-page/on-this-page, " +
				"正则/查找/提到/提及/关键字, 搜/找 页面/文中/页内/全文, 出现 次",
			Params: targeted(
				str("query").required(), oneOf("mode", "plain", "regex"), boolean("caseSensitive"), boolean("highlight"), cursor,
				integer("contextLength").unlisted(), integer("maxResults").unlisted(),
			),
			Rule:  readsTab("Search the page for", "在页面中搜索", "query"),
			Cases: []Case{whenTrue("highlight", changesTab("Find and highlight", "查找并高亮", "query").colon().idempotent())},
		},
		&Tool{
			Name:        IframeContent,
			Description: "Read the frames embedded in a page as Markdown.",
			Keywords:    "iframe/frame/embed/widget, 内嵌/嵌入/嵌套/子页面/框架",
			Params:      targeted(cursor, boolean("includeNested").unlisted(), integer("maxLength").unlisted()),
			Rule:        readsTab("Read the embedded frames", "读取内嵌框架"),
		},
		&Tool{
			Name:        ScrollCollect,
			Description: "Scroll through a feed or a virtual or infinite list, and collect its text.",
			Keywords: "feed/timeline/infinite/endless/lazy/load-more/virtual-list, collect/gather/harvest, all/every/entire/whole post/tweet/comment/review/item/result/row/message, scroll/load keep/all/everything, " +
				"采集/收集/无限/瀑布流/信息流/懒加载/加载更多/虚拟列表, 所有/全部 评论/评价/帖子/结果/条目",
			InOrder: true,
			Params:  targeted(integer("maxScrolls"), cursor, integer("scrollPixels").unlisted(), integer("pauseMs").unlisted()),
			Rule:    readsTab("Scroll and collect", "滚动并收集内容"),
		},
	)
}

var cursor = integer("cursor")

func whenTrue(param string, rule Rule) Case {
	return Case{Param: param, Values: []string{"true"}, Rule: rule}
}
