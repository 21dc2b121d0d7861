package catalog

import (
	"slices"

	"outrigger/shared/i18n"
)

func readsSource(en, zh string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Reads, Address: "url", Shows: []string{"url"}}
}

var researchTools = slices.Concat(
	family("read", InBrowser, &Tool{
		Name: SearchWeb, Description: "Get the links of a results page in a background tab, or of SearXNG's JSON.", DrivenOnly: true,
		Params: []Param{str("url").required(), str("query").required(), boolean("json")},
		Rule:   Rule{Label: i18n.T("Search the web for", "搜索网页"), Effect: Reads, Address: "url", Sends: true, Shows: []string{"query"}},
	}, &Tool{
		Name: ReadSource, Description: "Save a page or PDF as a source: without cookies, or if it needs script or a login, from a background tab.", DrivenOnly: true,
		Params: []Param{str("url").required(), oneOf("needs", "private", "script", "login"), boolean("publicOnly")},
		Rule:   readsSource("Read", "阅读"),
		Cases: []Case{
			{Param: "needs", Values: []string{"script"}, Rule: readsSource("Run the page in a background tab:", "在后台标签页中运行页面：")},
			{Param: "needs", Values: []string{"login"}, Rule: readsSource("Read with your login, in a background tab:", "以你的登录身份在后台标签页中阅读：")},
		},
	}),
	family("agent", InCore, &Tool{
		Name: SteerResearch, Description: "Wait for the user, at the plan or after a topic.", DrivenOnly: true, InOrder: true,
		Rule: Rule{Label: i18n.T("Ask you how to go on", "询问你如何继续"), Effect: Reads},
	}),
)

// ForResearch reports whether the tool is one that only deep research calls.
func (t *Tool) ForResearch() bool { return slices.Contains(researchTools, t) }
