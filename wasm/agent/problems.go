package agent

import (
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
)

func problem(code, en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: code, Message: i18n.T(en, zh).With(args...)}
}

func settingsProblem(code, en, zh string, args ...any) *i18n.Problem {
	p := problem(code, en, zh, args...)
	p.InSettings = true
	return p
}

var (
	problemEmptyMessage = problem("empty_message", "Write a message first.", "请先输入消息。")
	problemTooLarge     = problem("message_too_large",
		"A message may hold %d MB of text and %d files. Send it in parts.", "一条消息最多包含 %d MB 文字和 %d 个文件，请分开发送。",
		wire.MaxMessageBytes>>20, maxAttachments)
	problemNoModel = settingsProblem("no_model", "No model is set up. Choose one in settings.", "尚未设置模型，请在设置中选择。")
	problemNoPage  = problem("no_page",
		"There is no web page to read here. Open one, then try again.", "当前没有可读取的网页。请打开网页后重试。")
	problemNotResumable = problem("not_resumable",
		"This run has finished, or is more than 7 days old. Send a new message instead.", "此次运行已结束或已超过 7 天，请发送新消息。")
	problemEmptyReply = problem("empty_reply",
		"The model's reply was empty. Resume to ask again, or try another model.", "模型的回复为空。可点击继续重试，或换一个模型。")
	problemOutputSpent = problem("output_spent",
		"The model reached its output limit before it finished an answer or a call. Resume to ask again, or raise the limit on its server.",
		"模型还没写完回答或调用就达到了输出上限。可点击继续重试，或在模型服务端提高上限。")
)

func problemSteps(limit int) *i18n.Problem {
	return settingsProblem("step_limit",
		"The run reached its limit of %d steps before it finished. Resume it, or raise the limit in settings.",
		"运行尚未完成，但已达到 %d 步的上限。可以继续运行，或在设置中提高上限。", limit)
}

func problemRunTime(seconds int) *i18n.Problem {
	return settingsProblem("time_limit",
		"The run reached its limit of %d seconds before it finished. Resume it, or raise the limit in settings.",
		"运行尚未完成，但已达到 %d 秒的时限。可以继续运行，或在设置中提高上限。", seconds)
}

func problemCap(limit i18n.Text) *i18n.Problem {
	return settingsProblem("spend_limit",
		"The next request would take this run past its cap of %s. Resume it, or raise the cap in settings.",
		"下一次请求将超出本次运行 %s 的上限。可以继续运行，或在设置中提高上限。", limit)
}

func problemLoop(repeated, changes i18n.Text) *i18n.Problem {
	return problem("loop",
		"The task is not finished. The model kept repeating “%s” with the same result, even after a warning, so the run was stopped. Changes made: %s. Resume with a hint, or try another model.",
		"任务未完成。模型在收到警告后仍反复执行“%s”且结果不变，运行已停止。已做的更改：%s。可补充提示后继续，或换一个模型。", repeated, changes)
}

func problemWindow(window int) *i18n.Problem {
	return settingsProblem("window_too_small",
		"A context window of %d tokens cannot hold the tools and this task. Set a larger window in settings, or choose another model.",
		"%d 个 token 的上下文窗口容纳不下工具和当前任务。请在设置中调大窗口，或换一个模型。", window)
}

func problemModelGone(name string) *i18n.Problem {
	return problem("model_gone",
		"The provider of %s is no longer saved. Pick another model for this chat or its assistant.",
		"%s 的服务商已被删除。请为此对话或其助手另选一个模型。", name)
}
