package catalog

import (
	"slices"

	"outrigger/shared/i18n"
)

func readsSource(en, zh string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Reads, Address: "url", Shows: []string{"url"}}
}

func searchesWeb(address string) Rule {
	return Rule{Label: i18n.T("Search the web for", "在网上搜索"), Effect: Reads, Address: address, Sends: true, Shows: []string{"query"}}
}

var researchTools = slices.Concat(
	family("read", InBrowser, &Tool{
		Name: SearchWeb, Description: "Search the web. Gives titles, URLs and snippets to cite.", NeedsSearchEngine: true,
		Keywords: "web-search/google-it/google-for/google-the/google-how/google-what/google-whether/duckduckgo/look-up/look-it-up/look-that-up/look-this-up, " +
			"search/find/look/check/research the-web/internet/online, latest/recent/today/current/breaking/any news/headline, weather/forecast today/tomorrow/weekend, " +
			"搜/查/找 网上/上网/联网/全网/网络上/互联网, 网页搜索/网络搜索/百度一下/谷歌一下/搜一下/搜搜, 最新/最近/今天/今日 新闻/资讯/进展/动态, 天气 预报/怎么样/如何",
		// Only a research or a redirect gives the address. For a model it comes from the settings.
		Params: []Param{str("url").unlisted(), str("query").required(), boolean("json").unlisted()},
		Rule:   searchesWeb(""),
		Cases:  []Case{{Param: "url", Rule: searchesWeb("url")}},
	}, &Tool{
		Name: ReadSource, Description: "Save a page or PDF as a source: without cookies, or if it needs script or a login, from a background tab.", DrivenOnly: true,
		Params: []Param{str("url").required(), oneOf("needs", "private", "script", "login"), boolean("publicOnly")},
		Rule:   readsSource("Read", "阅读"),
		Cases: []Case{
			{Param: "needs", Values: []string{"script"}, Rule: readsSource("Run the page in a background tab", "在后台标签页中运行页面").colon()},
			{Param: "needs", Values: []string{"login"}, Rule: readsSource("Read with your login, in a background tab", "以你的登录身份在后台标签页中阅读").colon()},
		},
	}),
	family("agent", InCore, &Tool{
		Name: SteerResearch, Description: "Wait for the user, at the plan or after a topic.", DrivenOnly: true, InOrder: true,
		Rule: Rule{Label: i18n.T("Ask you how to go on", "询问你如何继续"), Effect: Reads},
	}),
)

// ForResearch reports whether the tool is one that only deep research calls.
func (t *Tool) ForResearch() bool { return t.DrivenOnly && slices.Contains(researchTools, t) }
