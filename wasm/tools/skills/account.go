package skills

import (
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
)

const (
	// listedRows bounds the rows of a batch that are named one by one. Those that did not succeed come first.
	listedRows     = 50
	rowOutputRunes = 200
)

var outcomeWords = map[events.Outcome]i18n.Text{
	events.Succeeded: i18n.T("succeeded", "成功"),
	events.Failed:    i18n.T("failed", "失败"),
	events.Refused:   i18n.T("not allowed", "未获允许"),
	events.Unknown:   i18n.T("unconfirmed, so check before any repeat", "未确认，重做前请先检查"),
	events.Skipped:   i18n.T("sent before, so not sent again", "此前已发送，未再次发送"),
}

// account says how a workflow's passes ended. Its first line is in our own words, and the rest may quote pages.
func account(state *chat.State, total int, stopped error) *events.Finished {
	finished, counts := &events.Finished{Outcome: events.Succeeded}, map[events.Outcome]int{}
	var troubled, sound, summary, chinese []string
	summarise := func(part i18n.Text) { summary, chinese = append(summary, part.En), append(chinese, part.Zh) }
	for _, pass := range state.Passes {
		if pass.Ended == nil {
			counts[events.Unknown]++
			continue
		}
		counts[pass.Ended.Outcome]++
		line := detailOf(state, pass.Ended)
		if total > 1 {
			line = fmt.Sprintf("Data row %d: %s. %s", pass.Ended.Index+1, outcomeWords[pass.Ended.Outcome].En, chat.Clip(line, rowOutputRunes))
		}
		if pass.Ended.Outcome == events.Succeeded {
			sound = append(sound, line)
		} else {
			troubled = append(troubled, line)
		}
	}
	for _, outcome := range []events.Outcome{events.Succeeded, events.Skipped, events.Failed, events.Refused, events.Unknown} {
		switch {
		case counts[outcome] == 0:
			continue
		case total > 1:
			summarise(i18n.T("%d %s", "%d 行%s").With(counts[outcome], outcomeWords[outcome]))
		default:
			summarise(outcomeWords[outcome])
		}
		if outcome != events.Skipped {
			finished.Outcome = outcome
		}
	}
	lines := slices.Concat(troubled, sound)
	if left := total - len(state.Passes); left > 0 {
		summarise(i18n.T("%d not run", "%d 行未执行").With(left))
		if finished.Outcome == events.Succeeded {
			finished.Outcome = events.Failed
		}
	}
	if len(lines) > listedRows {
		lines = append(lines[:listedRows], fmt.Sprintf("%d more rows are not listed.", len(lines)-listedRows))
	}
	// The user has each pass's own card for the details.
	finished.Chinese = "工作流：" + strings.Join(chinese, "；") + "。"
	if stopped != nil && len(troubled)+len(sound) < total {
		lines = slices.Insert(lines, 0, i18n.AsProblem(stopped).Message.En)
		finished.Chinese += i18n.AsProblem(stopped).Message.Zh
	}
	finished.Text = chat.Lines("Workflow: "+strings.Join(summary, "; ")+".", chat.Lines(lines...))
	return finished
}

// detailOf is why a pass stopped, or else the output of its last step.
func detailOf(state *chat.State, ended *events.Pass) string {
	if ended.Problem != nil {
		return chat.Lines(ended.Problem.Message.En, ended.Problem.Detail)
	}
	for _, step := range slices.Backward(ended.Steps) {
		if call := state.Calls[step.Call]; call != nil {
			return call.Output()
		}
	}
	return ""
}
