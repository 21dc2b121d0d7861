package catalog

import "outrigger/shared/i18n"

func mediaTools() []*Tool {
	return family("media", InBrowser,
		&Tool{
			Name:        CapturePage,
			Description: "Take a screenshot of the viewport, the full page or an element, to look at (analyze) or save.",
			Keywords: "screenshot/screen-shot/screengrab/snapshot/capture, chart/graph/diagram/canvas/layout/visual/visually, take/describe/what/grab picture/image/photo, look how/does/like, " +
				"截 图/屏, 图里/图中/图上/图表/快照/布局/排版/样子/外观",
			InOrder: true,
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
			Keywords:    "copy/paste/selection, selected/highlighted text/i/word, 剪贴板/剪切板/粘贴/复制/拷贝/选中",
			InOrder:     true,
			Params: []Param{
				oneOf("action", "copy", "paste", "get_selected").required(), str("text"), oneOf("format", "text", "html"), tabID, cursor.unlisted(),
			},
			Rule: Rule{Label: i18n.T("Read the clipboard", "读取剪贴板"), Effect: Reads, Resource: Clipboard},
			Cases: []Case{
				onAction("copy", Rule{Label: i18n.T("Copy", "复制"), Colon: true, Effect: Changes, Resource: Clipboard, Idempotent: true, Shows: []string{"text"}}),
				onAction("get_selected", readsTab("Read the selection", "读取选中内容")),
			},
		},
		&Tool{
			Name:        "qrcode",
			Description: "Show the user a QR code.",
			Keywords:    "qr/scan, 二维码/扫码/扫一扫",
			Params:      []Param{str("content").doc("default: this page's URL"), tabID, oneOf("errorCorrection", "L", "M", "Q", "H").unlisted()},
			Rule:        readsTab("Make a QR code of the page", "生成页面二维码"),
			Cases:       []Case{{Param: "content", Rule: Rule{Label: i18n.T("Make a QR code", "生成二维码"), Effect: Reads}}},
		},
		&Tool{
			Name:        PreviewUI,
			Description: "Show the user an HTML prototype and keep it (preview), or read a kept one (get). One self-contained page: it has no network, so no CDN.",
			Keywords:    "prototype/mockup/mock-up/wireframe, design/sketch ui/interface/screen/landing, 原型/线框/设计稿, 设计 界面/页面",
			InOrder:     true,
			Params: []Param{
				oneOf("action", "preview", "get").required(), str("html"), str("title"), str("description"),
				str("prototypeId").doc("to replace or get; get without it lists all"), cursor.unlisted(),
			},
			Rule:  Rule{Label: i18n.T("Show the prototype", "展示原型"), Colon: true, Effect: Changes, Idempotent: true, Shows: []string{"title"}},
			Cases: []Case{onAction("get", Rule{Label: i18n.T("Read a prototype", "读取原型"), Effect: Reads, Quotes: Prototypes})},
		},
		&Tool{
			Name:        "download_file",
			Description: "Download a URL to the Downloads folder and this chat's files.",
			Keywords:    "download, save computer/disk/locally/file/pdf/image/video, 下载/另存, 存 本地/电脑",
			Params:      []Param{str("url").required(), str("filename")},
			Rule:        Rule{Label: i18n.T("Download", "下载"), Effect: Sensitive, Address: "url", Sends: true, Shows: []string{"url", "filename"}},
		},
		&Tool{
			Name:        "notify",
			Description: "Show a desktop notification.",
			Keywords:    "notification/remind/ping/alert-me, let-me-know/tell-me when/once, 通知/提醒",
			Params:      []Param{str("title").required(), str("message").required(), boolean("silent").unlisted(), boolean("requireInteraction").unlisted()},
			Rule:        Rule{Label: i18n.T("Notify", "通知"), Colon: true, Effect: Changes, Shows: []string{"title", "message"}},
		},
		&Tool{
			Name:        "inject_css",
			Description: "Restyle a page with CSS until it reloads. No URLs.",
			Keywords: "css/style/restyle/theme/dark/night-mode/font/hide/background/contrast, make bigger/larger/smaller/wider, remove/block ad/banner/sidebar, " +
				"样式/字体/字号/背景/深色/暗色/夜间/隐藏/屏蔽/广告, 字 大/小",
			Params: []Param{str("css").required(), boolean("remove").doc("undo the same css"), tabID, str("targetSelector").unlisted()},
			Rule:   changesTab("Add the style", "添加样式", "css", "targetSelector").colon().sending().idempotent(),
			Cases:  []Case{whenTrue("remove", changesTab("Remove the style", "移除样式", "css").colon().idempotent())},
		},
		&Tool{
			Name:        "highlight_text",
			Description: "Highlight text on a page for the user. Empty text clears the highlights.",
			Keywords: "highlight/underline, mark word/sentence/text/passage/yellow/red/green, " +
				"高亮/标出/标记/标注/划出, 标 黄/红",
			Params: []Param{str("text").required(), str("color"), integer("ref"), str("selector"), tabID},
			Rule:   changesTab("Highlight", "高亮", "text").colon().idempotent(),
		},
	)
}
