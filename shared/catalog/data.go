package catalog

import "outrigger/shared/i18n"

func onCookies(en, zh string, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Sensitive, Resource: Cookies, Address: "domain", Idempotent: true, Shows: shows}
}

func clearsStorage(en, zh string, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Sensitive, OnTab: true, Idempotent: true, Shows: shows}
}

func request(en, zh string, effect Effect, resource Resource) Rule {
	return Rule{
		Label: i18n.T(en, zh), Effect: effect, Resource: resource, Address: "url", Sends: true,
		Shows: []string{"url", "method", "headers", "body"},
	}
}

func dataTools() []*Tool {
	return family("browser", InBrowser,
		&Tool{
			Name:        SearchBrowserData,
			Description: "Search the user's bookmarks or browsing history.",
			Keywords: "bookmark/favorite/favourite/history/visited-earlier, i read/saw/visit/view/open/look/watch yesterday/earlier/ago/last/recently/before, " +
				"书签/收藏/历史记录/浏览记录/浏览历史/访问记录, 看过/访问过/打开过/浏览过",
			Params: []Param{
				oneOf("action", "bookmark", "history").required(), str("query"),
				integer("startTime").doc("Unix ms"), integer("endTime"), cursor, integer("maxResults").unlisted(),
			},
			Rule: Rule{Label: i18n.T("Search the history", "搜索历史记录"), Colon: true, Effect: Reads, Resource: History, Shows: []string{"query"}},
			Cases: []Case{
				onAction("bookmark", Rule{Label: i18n.T("Search the bookmarks", "搜索书签"), Colon: true, Effect: Reads, Resource: History, Shows: []string{"query"}}),
			},
		},
		&Tool{
			Name:        ManageCookies,
			Description: "List, get, set or remove a site's cookies.",
			Keywords:    "cookie",
			Params: []Param{
				oneOf("action", "list", "get", "set", "remove").required(), str("name"), str("value"), str("domain").doc("default: this page"),
				str("path"), boolean("secure"), boolean("httpOnly"), number("expirationDate").doc("Unix s"), tabID, cursor.unlisted(),
			},
			Rule: onCookies("List the cookies", "列出 Cookie"),
			Cases: []Case{
				onAction("get", onCookies("Read the cookie", "读取 Cookie", "name")),
				onAction("set", onCookies("Set the cookie", "设置 Cookie", "name", "value").sending()),
				onAction("remove", onCookies("Remove the cookie", "删除 Cookie", "name")),
			},
		},
		&Tool{
			Name:        "manage_storage",
			Description: "Read or change a page's localStorage or sessionStorage. get with no key lists it.",
			Keywords:    "localstorage/sessionstorage/storage, 存储",
			Params: []Param{
				oneOf("action", "get", "set", "remove", "clear").required(), oneOf("storage", "local", "session"),
				str("key"), str("value"), tabID, cursor.unlisted(),
			},
			Rule: readsTab("Read the site's storage", "读取网站存储", "key").colon(),
			Cases: []Case{
				onAction("set", changesTab("Set the stored item", "设置存储项", "key", "value").sending().idempotent()),
				onAction("remove", clearsStorage("Remove the stored item", "删除存储项", "key")),
				onAction("clear", clearsStorage("Clear the site's storage", "清空网站存储", "storage").colon()),
			},
		},
		&Tool{
			Name:        ClearData,
			Description: "Clear a site's cookies, cache and stored data.",
			Keywords: "cache, clear/wipe/erase/reset/purge data/site/website/cookie/storage, " +
				"缓存, 清除/清空/清理/重置 数据/网站/站点",
			Params: []Param{str("site").doc("default: this page"), tabID},
			Rule:   Rule{Label: i18n.T("Clear the site's cookies and data", "清除网站的 Cookie 和数据"), Effect: Sensitive, Address: "site", Idempotent: true},
		},
		&Tool{
			Name:        FetchURL,
			Description: "Make an HTTP request to a URL or API, with no tab. HTML and PDF come back as text.",
			Keywords: "api/endpoint/http/curl/fetch/webhook/graphql/status-code, get/post/put/patch/delete/call/request url, send/make request, response header/body, link broken/dead, " +
				"接口/请求/状态码/响应头/死链, 获取/调用 url",
			Params: []Param{
				str("url").required(), oneOf("method", "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"), object("headers"), str("body"),
				boolean("useCookies").doc("as the signed-in user"), boolean("raw").doc("keep HTML source"), cursor, integer("timeout").unlisted(), pdfPage,
			},
			Rule: request("Fetch", "获取", Reads, ""),
			Cases: []Case{
				whenTrue("useCookies", request("Send a signed-in request to", "以登录身份发送请求到", Sensitive, Cookies)),
				{Param: "method", Values: []string{"POST", "PUT", "PATCH", "DELETE"}, Rule: request("Send a request to", "发送请求到", Changes, "")},
			},
		},
		&Tool{
			Name:        "browser_info",
			Description: "Get the browser's version, system, language, time zone and window size.",
			Keywords: "user-agent/resolution/viewport/timezone/time-zone/operating-system/os, browser/chrome version/language/info, window/screen size, " +
				"分辨率/时区/操作系统/窗口大小, 浏览器/chrome 版本/信息/语言",
			Rule: Rule{Label: i18n.T("Check the browser", "查看浏览器信息"), Effect: Reads},
		},
	)
}
