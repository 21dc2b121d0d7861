package catalog

import "outrigger/shared/i18n"

// Weekdays count from Sunday, as a schedule's do.
var Weekdays = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

func proposalTools() []*Tool {
	return family("agent", InCore,
		&Tool{
			Name: ProposeAutomation,
			Description: "Propose a workflow, a schedule or a page watch, for the user to confirm. " +
				"With no prompt or content, it repeats the task done in this chat, or the saved workflow named.",
			Keywords: "automate/recurring/hourly/remind-me/notify-me/alert-me/keep-an-eye, save/make/create/turn/record workflow, " +
				"schedule this/that/it/workflow/task, do/run/repeat/check/send daily/weekly/nightly/tomorrow, " +
				"every-monday/every-tuesday/every-wednesday/every-thursday/every-friday/every-saturday/every-sunday/every-weekday, " +
				"every-day/every-morning/every-evening/every-night/every-week/every-hour/each-day/each-morning/each-week, every minutes/hours, " +
				"tell-me/let-me-know/ping-me/warn-me when/if/once drops/falls/rises/changes/below/above/back/available/appears/opens, watch/monitor page/price/stock/changes, " +
				"每天/每日/每周/每星期/每个星期/每小时/每晚/每隔/定时/定期/提醒我/通知我/监控/监视/盯着, 保存/存为/存成/做成/创建 工作流, 低于/高于/降到/跌到/涨到/降价/有货/变化/变了 告诉我",
			InOrder: true,
			Params: []Param{
				oneOf("action", "workflow", "schedule", "watch").required(), str("name"), object("params"),
				str("prompt").doc("to schedule, if each run needs a model"), str("content").doc("a workflow's YAML"),
				oneOf("repeat", "once", "minutes", "hours", "daily", "weekly"), integer("every"),
				str("time").doc("09:00; once: 2027-01-31 09:00"), oneOf("weekday", Weekdays...),
				str("url"), oneOf("when", "changes", "contains", "lacks", "above", "below", "words"),
				str("text").doc("sought, the label before the number, or the condition in words"), number("number"),
			},
			// A proposal is only shown. Nothing but the user's own click stores it.
			Rule: Rule{Label: i18n.T("Propose a workflow", "提议工作流"), Effect: Reads},
			Cases: []Case{
				onAction("schedule", Rule{Label: i18n.T("Propose a schedule", "提议定时任务"), Effect: Reads}),
				onAction("watch", Rule{Label: i18n.T("Propose a watch", "提议监视网页"), Effect: Reads}),
			},
		},
	)
}
