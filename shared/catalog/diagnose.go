package catalog

func diagnoseTools() []*Tool {
	return family("diagnose", InBrowser,
		&Tool{
			Name:        "page_performance",
			Description: "Diagnose a slow page: LCP, CLS, INP, TTFB, long tasks and the heaviest resources.",
			Keywords: "performance/slow/sluggish/lag/laggy/speed/vital/lighthouse/lcp/cls/inp/ttfb, load time/long/fast/take, " +
				"性能/速度/卡顿/耗时/慢, 很卡/太卡/么卡/好卡",
			Params: []Param{tabID},
			Rule:   readsTab("Measure the page's performance", "测量页面性能"),
		},
		&Tool{
			Name:        PageErrors,
			Description: "List a page's console errors and failed network requests since this run began.",
			Keywords: "console/error/exception/debug/not-working/does-nothing/blank-page, request fail, " +
				"控制台/报错/错误/异常/白屏/没反应/排查/调试, 请求 失败",
			Params: []Param{boolean("sinceLoad").doc("earlier ones too"), cursor, tabID},
			Rule:   readsTab("Check the page for errors", "检查页面错误"),
		},
	)
}
