package catalog

import "outrigger/shared/i18n"

var mediaTools = family("media", InBrowser,
	&Tool{
		Name:        "capture_page",
		Description: "Take a screenshot of the viewport, the full page or an element, to look at (analyze) or save.",
		InOrder:     true,
		Params: targeted(
			oneOf("action", "analyze", "download", "both"), boolean("fullPage"),
			oneOf("format", "jpeg", "png").unlisted(), integer("quality").unlisted(),
			integer("visionMaxDim").unlisted(), integer("visionQuality").unlisted(),
		),
		Rule: readsTab("Take a screenshot", "截图"),
		Cases: []Case{
			{Param: "action", Values: []string{"download", "both"}, Rule: Rule{Label: i18n.T("Save a screenshot", "保存截图"), Effect: Sensitive, OnTab: true}},
		},
	},
	&Tool{
		Name:        "clipboard",
		Description: "Copy text to the clipboard, read it (paste), or get the text selected on the page.",
		InOrder:     true,
		Params: []Param{
			oneOf("action", "copy", "paste", "get_selected").required(), str("text"), oneOf("format", "text", "html"), tabID, cursor.unlisted(),
		},
		Rule: Rule{Label: i18n.T("Read the clipboard", "读取剪贴板"), Effect: Reads, Resource: Clipboard},
		Cases: []Case{
			onAction("copy", Rule{Label: i18n.T("Copy", "复制"), Effect: Changes, Resource: Clipboard, Idempotent: true, Shows: []string{"text"}}),
			onAction("get_selected", readsTab("Read the selection", "读取选中内容")),
		},
	},
	&Tool{
		Name:        "qrcode",
		Description: "Show the user a QR code.",
		Params:      []Param{str("content").doc("default: this page's URL"), tabID, oneOf("errorCorrection", "L", "M", "Q", "H").unlisted()},
		Rule:        readsTab("Make a QR code of the page", "生成页面二维码"),
		Cases:       []Case{{Param: "content", Rule: Rule{Label: i18n.T("Make a QR code", "生成二维码"), Effect: Reads}}},
	},
	&Tool{
		Name:        "download_file",
		Description: "Download a URL to the user's Downloads folder.",
		Params:      []Param{str("url").required(), str("filename")},
		Rule:        Rule{Label: i18n.T("Download", "下载"), Effect: Sensitive, Address: "url", Sends: true, Shows: []string{"url", "filename"}},
	},
	&Tool{
		Name:        "notify",
		Description: "Show a desktop notification.",
		Params:      []Param{str("title").required(), str("message").required(), boolean("silent").unlisted(), boolean("requireInteraction").unlisted()},
		Rule:        Rule{Label: i18n.T("Notify:", "通知："), Effect: Changes, Shows: []string{"title", "message"}},
	},
	&Tool{
		Name:        "inject_css",
		Description: "Restyle a page with CSS until it reloads. No URLs.",
		Params:      []Param{str("css").required(), boolean("remove").doc("undo the same css"), tabID, str("targetSelector").unlisted()},
		Rule:        changesTab("Add the style", "添加样式", "css", "targetSelector").sending().idempotent(),
		Cases:       []Case{whenTrue("remove", changesTab("Remove the style", "移除样式", "css").idempotent())},
	},
	&Tool{
		Name:        "highlight_text",
		Description: "Highlight text on a page for the user. Empty text clears the highlights.",
		Params:      []Param{str("text").required(), str("color"), integer("ref"), str("selector"), tabID},
		Rule:        changesTab("Highlight", "高亮", "text").idempotent(),
	},
)
