package catalog

import "outrigger/shared/i18n"

func changesTab(en, zh string, shows ...string) Rule {
	return Rule{Label: i18n.T(en, zh), Effect: Changes, OnTab: true, Shows: shows}
}

func (r Rule) sending() Rule    { r.Sends = true; return r }
func (r Rule) idempotent() Rule { r.Idempotent = true; return r }

var actTools = family("act", InBrowser,
	&Tool{
		Name:        "interact_element",
		Description: "Click or hover an element, or the point x,y within it.",
		Core:        true,
		Params: targeted(
			oneOf("action", "click", "double_click", "right_click", "hover"), integer("x"), integer("y"),
			str("tag").unlisted(), integer("timeout").unlisted(),
		),
		Rule: changesTab("Click", "点击"),
		Cases: []Case{
			onAction("double_click", changesTab("Double-click", "双击")),
			onAction("right_click", changesTab("Right-click", "右键点击")),
			onAction("hover", changesTab("Hover over", "悬停于").idempotent()),
		},
	},
)
