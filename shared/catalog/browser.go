package catalog

import "outrigger/shared/i18n"

func browserTools() []*Tool {
	return family("browser", InBrowser,
		&Tool{
			Name:        ManageTab,
			Description: "Open a tab, navigate to a url, or switch the tab you work in.",
			Core:        true,
			InOrder:     true,
			Params: []Param{
				oneOf("action", "open", "navigate", "switch", "close", "back", "forward", "reload").required(),
				str("url"), tabID,
				oneOf("direction", "back", "forward").unlisted(), boolean("active").unlisted(),
				boolean("waitForLoad").unlisted(), integer("loadTimeout").unlisted(), boolean("bypassCache").unlisted(),
			},
			Rule: changesTab("Go back or forward", "后退或前进"),
			Cases: []Case{
				onAction("open", Rule{Label: i18n.T("Open", "打开"), Effect: Changes, Address: "url", Sends: true, Idempotent: true, Shows: []string{"url"}}),
				onAction("switch", readsTab("Switch to a tab", "切换标签页")),
				onAction("close", Rule{Label: i18n.T("Close the tab", "关闭标签页"), Effect: Sensitive, OnTab: true, OrdinaryOnOwnTab: true, Idempotent: true}),
				onAction("back", changesTab("Go back", "后退")),
				onAction("forward", changesTab("Go forward", "前进")),
				onAction("reload", changesTab("Reload the page", "重新加载页面")),
				{Param: "url", Rule: Rule{Label: i18n.T("Go to", "前往"), Effect: Changes, OnTab: true, Address: "url", Sends: true, Idempotent: true, Shows: []string{"url"}}},
			},
		},
		&Tool{
			Name:        ListTabs,
			Description: "List open tabs.",
			// The core decides how much of each address the model may see.
			Place:  InCore,
			Core:   true,
			Params: []Param{oneOf("mode", "all", "active").unlisted(), boolean("includeUrl").unlisted(), boolean("includeTitle").unlisted()},
			Rule:   Rule{Label: i18n.T("List the tabs", "列出标签页"), Effect: Reads},
		},
	)
}
