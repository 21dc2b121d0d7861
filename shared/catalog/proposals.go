package catalog

import (
	"strings"

	"outrigger/shared/i18n"
)

// Weekdays count from Sunday, as a schedule's do.
var Weekdays = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// eachOf is the keyword for "every" or "each" before any of these words.
func eachOf(words string) string {
	var choices []string
	for word := range strings.FieldsSeq(words) {
		choices = append(choices, "every-"+word, "each-"+word)
	}
	return strings.Join(choices, "/")
}

func proposalTools() []*Tool {
	return family("agent", InCore,
		&Tool{
			Name: ProposeAutomation,
			Description: "Propose a workflow, a schedule or a page watch, for the user to confirm. " +
				"With no prompt or content, it repeats the task done in this chat, or the saved workflow named.",
			Keywords: "automate/recurring/hourly/remind-me/notify-me/alert-me/keep-an-eye, save/make/create/turn/record workflow, " +
				"schedule this/that/it/workflow/task, do/run/repeat/check/send daily/weekly/nightly/monthly/tomorrow/on-weekdays, " +
				eachOf("monday tuesday wednesday thursday friday saturday sunday weekday day morning afternoon evening night week month hour") + ", every minutes/hours, " +
				"tell-me/let-me-know/ping-me/warn-me/email-me/message-me when/if/once/whenever/as-soon-as " +
				"drops/falls/rises/changes/below/above/under/back/available/appears/opens/in-stock/on-sale/cheaper/updated/new, " +
				"watch/monitor page/price/stock/changes, watch-this-for/watch-it-for/monitor-this/monitor-it, " +
				"每天/每日/每周/每星期/每个星期/每个工作日/每月/每个月/每小时/每晚/每隔/定时/定期/提醒我/通知我/监控/监视/盯着, 保存/存为/存成/做成/创建 工作流, " +
				"明天/明早/今晚/下周 再做/再运行/再执行/再查, 低于/高于/降到/跌到/涨到/降价/有货/变化/变了/有新/有更新 告诉我",
			InOrder: true,
			Params: []Param{
				oneOf("action", "workflow", "schedule", "watch").required(), str("name"), object("params"),
				str("prompt").doc("to schedule, if each run needs a model"), str("content").doc("a workflow's YAML"),
				oneOf("repeat", "once", "minutes", "hours", "daily", "weekly"), integer("every"),
				str("time").doc("09:00; once: 2027-01-31 09:00"), oneOf("weekday", Weekdays...),
				str("url"), oneOf("when", "changes", "contains", "lacks", "above", "below", "words"),
				str("text").doc("sought, the page's words just before the number, or the condition in words"), number("number"),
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
