package catalog

var diagnoseTools = family("diagnose", InBrowser,
	&Tool{
		Name:        "page_performance",
		Description: "Diagnose a slow page: LCP, CLS, INP, TTFB, long tasks and the heaviest resources.",
		Params:      []Param{tabID},
		Rule:        readsTab("Measure the page's performance", "测量页面性能"),
	},
	&Tool{
		Name:        "page_errors",
		Description: "List a page's console errors and failed network requests since this run began.",
		Params:      []Param{boolean("sinceLoad").doc("earlier ones too"), cursor, tabID},
		Rule:        readsTab("Check the page for errors", "检查页面错误"),
	},
)
