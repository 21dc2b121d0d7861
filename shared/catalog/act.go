package catalog

import "outrigger/shared/i18n"

// Irreversible is the parameter by which a model has the user asked before an input. False changes nothing.
const Irreversible = "irreversible"

func changesTab(en, zh string, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Changes, OnTab: true, Shows: shows}
}

func (r Rule) sending() Rule    { r.Sends = true; return r }
func (r Rule) colon() Rule      { r.Colon = true; return r }
func (r Rule) idempotent() Rule { r.Idempotent = true; return r }

func (r Rule) wording(inChinese map[string]string) Rule { r.InChinese = inChinese; return r }

func (r Rule) quoting(store Resource) Rule { r.Quotes = store; return r }

var (
	waitTimeout   = integer("timeout").doc("ms")
	rowWords      = str("row").doc("words in it")
	columnHeading = str("column")
)

func actTools() []*Tool {
	return family("act", InBrowser,
		&Tool{
			Name:        InteractElement,
			Description: "Click or hover an element, or the point x,y within it. text narrows a ref or a row; row and column name a cell.",
			Core:        true,
			Params: targeted(
				oneOf("action", "click", "double_click", "right_click", "hover"), integer("x"), integer("y"),
				rowWords, columnHeading, str("modifiers").doc("Control, Shift"), boolean(Irreversible),
				str("tag").unlisted(), integer("timeout").unlisted(),
			),
			Rule: changesTab("Click", "点击", "row", "column", "modifiers"),
			Cases: []Case{
				onAction("double_click", changesTab("Double-click", "双击")),
				onAction("right_click", changesTab("Right-click", "右键点击")),
				onAction("hover", changesTab("Hover over", "悬停于").idempotent()),
			},
		},
		&Tool{
			Name:        DragDrop,
			Description: "Drag an element onto a target, or by x,y pixels: cards, sortable lists, sliders.",
			Keywords: "drag/drop-it/slider/reorder/rearrange/kanban, move card/column/item/above/below/before/after, " +
				"拖/滑块/看板, 调整/调换/交换 顺序/位置, 移到/移动到/挪",
			Params: []Param{
				integer("sourceRef"), str("sourceText"), str("sourceSelector"),
				integer("targetRef"), str("targetText"), str("targetSelector"),
				integer("x"), integer("y"), tabID,
			},
			Rule: changesTab("Drag", "拖动"),
		},
		&Tool{
			Name:        ScrollTo,
			Description: "Scroll to an element, or with target scroll the page or the pane that holds the element.",
			Keywords: "scroll/page-down/page-up, go/jump/take/skip/back bottom/top/section/footer/end, " +
				"滚动/滚到/下滑/上滑/翻到/底部/顶部, 往下/往上/向下/向上 滑/翻/拉",
			Params: targeted(
				oneOf("target", "up", "down", "top", "bottom", "coordinates", "selector", "text"), integer("x"), integer("y"),
				oneOf("align", "start", "center", "end", "nearest").unlisted(), integer("maxScrolls").unlisted(),
			),
			Rule: readsTab("Scroll", "滚动页面", "text").colon(),
		},
		&Tool{
			Name:        WaitElement,
			Description: "Wait until an element or text is visible (default), hidden, in the page or gone. With only timeout, pause.",
			Keywords: "wait/until/as-soon-as/pause, when/once/after appear/disappear/show/visible/ready/available/gone, " +
				"等待/等到/直到, 等 出现/消失/完/好/再",
			Params: targeted(oneOf("state", "visible", "hidden", "appeared", "disappeared"), waitTimeout),
			Rule:   readsTab("Wait for", "等待", "text", "selector"),
		},
		&Tool{
			Name:        "wait_navigation",
			Description: "Wait for a slow or late page load, or for the network to go idle. Actions already wait for their own.",
			Keywords:    "redirect/network-idle, wait/until load/navigation/network, 跳转/重定向, 等 加载",
			Params:      []Param{oneOf("waitUntil", "load", "domcontentloaded", "networkidle"), waitTimeout, tabID},
			Rule:        readsTab("Wait for the page to load", "等待页面加载"),
		},
		&Tool{
			Name:        HandleDialog,
			Description: "Answer the open alert, confirm, prompt or leave-page dialog.",
			Keywords:    "dialog/alert/popup/pop-up/confirmation/confirm-box/prompt-box, 弹窗/弹框/对话框/确认框/提示框/警告框",
			Params:      []Param{oneOf("action", "accept", "dismiss").required(), str("text").doc("for a prompt"), tabID},
			Rule:        changesTab("Accept the dialog", "确认对话框"),
			Cases: []Case{
				onAction("dismiss", changesTab("Dismiss the dialog", "取消对话框")),
				{Param: "text", Rule: changesTab("Answer the dialog", "回答对话框", "text").colon().sending()},
			},
		},
	)
}
