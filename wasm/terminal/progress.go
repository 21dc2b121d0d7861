package terminal

import (
	"fmt"
	"strings"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

const (
	maxLines  = 500
	lineRunes = 400
)

// progress words the events after the first from, and returns how many it has got through.
func progress(state *chat.State, tools catalog.Catalog, from int) (lines []string, next int) {
	for next = from; next < len(state.Events) && len(lines) < maxLines; next++ {
		if line := lineOf(state, tools, state.Events[next]); line != "" {
			lines = append(lines, chat.Clip(line, lineRunes))
		}
	}
	return lines, next
}

func lineOf(state *chat.State, tools catalog.Catalog, e events.Event) string {
	switch {
	case e.Result != nil:
		return stepLine(state, tools, state.Calls[e.Result.Call])
	case e.Asked != nil && e.Asked.Question != nil:
		return "Waiting for your answer in the browser: " + e.Asked.Question.Text
	case e.Asked != nil:
		return "Waiting for your approval in the browser: " + strings.TrimSuffix(e.Asked.Action.Label.En+" · "+e.Asked.Action.Where, " · ")
	case e.TakenOver != nil:
		return "You took over. It goes on when you hand back."
	case e.Pass != nil && e.Pass.Outcome != "" && e.Pass.Of > 1:
		line := fmt.Sprintf("%d of %d: %s", e.Pass.Index+1, e.Pass.Of, strings.ReplaceAll(string(rowOutcomes[e.Pass.Outcome]), "_", " "))
		if e.Pass.Problem != nil {
			line += ". " + e.Pass.Problem.Error()
		}
		return line
	case e.Pass != nil && e.Pass.Outcome == events.Skipped && e.Pass.Problem != nil:
		// It ends as done with no step and no answer, so nothing else would say why.
		return "Already done. " + e.Pass.Problem.Error()
	default:
		return ""
	}
}

// stepLine leaves a script's calls to the script's own line, and the steps of a batch's later rows to the row's.
func stepLine(state *chat.State, tools catalog.Catalog, call *chat.Call) string {
	isLaterRow := len(state.Passes) > 1 && call.ResultSeq > state.Passes[1].Seq
	if call.ByScript || call.Workflow != nil && (call.Workflow.Errand != events.ToAct || isLaterRow) {
		return ""
	}
	label := call.Label(tools).En
	if outcome := rowOutcomes[call.Outcome()]; call.Outcome() == events.Skipped {
		return label + ": not run"
	} else if outcome != api.RunDone {
		return label + ": " + string(outcome)
	}
	return label
}
