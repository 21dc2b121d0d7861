package model

import (
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

const (
	callProperly = "[You wrote a tool call as text, so nothing was run. Make it as a real tool call, in the format that your tools were given with, or answer without it.]"
	// callHeadBytes has room for a tool's name, and for the key that follows it.
	callHeadBytes = 120
)

var noticeUncalled = i18n.T("The model wrote a tool call as text, which does nothing. It was asked again.", "模型把工具调用写成了文字，这不会执行任何操作。已要求它重试。")

// writesOutCall reports whether an answer holds a call that was never made, and so may read as if the deed were done.
// Small models do that, and so do servers that cannot parse a model's calls.
func writesOutCall(thread *chat.Thread, answer string) bool {
	for _, opening := range []string{`"name"`, "<function="} {
		for _, rest := range strings.Split(answer, opening)[1:] {
			head := strings.TrimLeft(rest[:min(len(rest), callHeadBytes)], ": \n\"")
			end := strings.IndexAny(head, `">`)
			if end > 0 && thread.Offers(head[:end]) && (head[end] == '>' || strings.Contains(head, `"arguments"`) || strings.Contains(head, `"parameters"`)) {
				return true
			}
		}
	}
	return false
}

// remindToCall asks again, unless the model has just been asked. Text is never run as a call, as it may quote a page.
func remindToCall(r run.Handle) error {
	rounds := r.Thread().Rounds
	if slices.ContainsFunc(rounds[max(len(rounds)-2, 0):], func(round *chat.Round) bool { return round.Kind == chat.NoteRound && round.Text == callProperly }) {
		return i18n.FailInSettings("calls_as_text",
			"The task is not finished: the model writes its tool calls as text, and those were not run. Choose another model, or switch on tool calling in its server.",
			"任务未完成：模型把工具调用写成了文字，这些调用并未执行。请换一个模型，或在其服务器中启用工具调用。")
	}
	return r.Record(events.Event{Note: &events.Note{Text: callProperly, Shown: &noticeUncalled}})
}
