package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/reflection"
)

const (
	taskRunes = 2000
	// evidenceRunes is shared among the results that a review is shown.
	evidenceRunes = 24_000
	adviceRunes   = 800
	recentCalls   = 6
	listedChanges = 12
)

var noticeLoop = i18n.T("The model was warned that it is repeating itself.", "已提醒模型：它正在重复同样的操作。")

// taskOf returns what the thread was asked, later additions included.
func taskOf(thread *chat.Thread) []string {
	var said []string
	for _, round := range slices.Concat(thread.Rounds, thread.Inbox) {
		if round.Kind == chat.UserRound && round.Seq >= thread.TaskSeq {
			said = append(said, round.Text)
		}
	}
	return said
}

// taskText is the task in brief, for a light call.
func (r *runner) taskText() string {
	said := taskOf(r.thread())
	for i, text := range said {
		said[i] = chat.Clip(text, taskRunes)
	}
	return joinLines(said...)
}

func (r *runner) taskCalls() []*chat.Call { return r.CallsSince(r.thread().TaskSeq, r.thread()) }

func logOf(calls []*chat.Call, resultRunes int) string {
	lines := make([]string, len(calls))
	for i, call := range calls {
		lines[i] = call.Line(resultRunes)
	}
	return joinLines(lines...)
}

func latest[T any](all []T, count int) []T { return all[max(len(all)-count, 0):] }

// reflect looks back on the step that has just ended, before the model is asked for the next.
func (r *runner) reflect(ctx context.Context) error {
	thread := r.thread()
	step := thread.Rounds[len(thread.Rounds)-1]
	if step.Kind != chat.ReplyRound || len(step.Calls) == 0 {
		return nil
	}
	switch laps := reflection.Laps(thread.Trail); {
	case laps >= reflection.StopAt:
		changes := chat.Changes(r.taskCalls())
		list := chat.Labels(latest(changes, listedChanges))
		if len(changes) > listedChanges {
			list = i18n.T("%d, ending with %s", "共 %d 项，最近的是 %s").With(len(changes), list)
		}
		return problemLoop(step.Calls[0].Label(r.engine.Catalog), list)
	case laps == reflection.WarnAt:
		return r.record(events.Event{Note: &events.Note{Text: reflection.LoopWarning, Shown: &noticeLoop}})
	case r.settings().Reflection.Enabled:
		return r.advise(ctx, step)
	default:
		return nil
	}
}

func (r *runner) advise(ctx context.Context, step *chat.Round) error {
	var advice []string
	asked := 0
	for _, call := range step.Calls {
		trouble := reflection.Trouble(call, r.thread().Failures, r.settings().Reflection)
		if trouble == "" {
			continue
		}
		if asked++; asked > reflection.MaxAdvicePerStep || call.Advised {
			continue
		}
		text := fmt.Sprintf("The task: %s\nRecent calls:\n%s\n%s\n%s",
			r.taskText(), chat.AsData(logOf(latest(r.taskCalls(), recentCalls), adviceRunes/4)), trouble, chat.AsData(call.Line(adviceRunes)))
		reply, err := r.help(ctx, lightCall{purpose: events.ForAdvice, about: call.ID, system: reflection.AdvicePrompt, text: text})
		if err != nil {
			return err
		}
		advice = append(advice, chat.Clip(reply, adviceRunes))
	}
	// Advice is written from page text, so it has no more authority than that.
	if text := joinLines(advice...); text != "" {
		return r.record(events.Event{Note: &events.Note{Text: "[A reviewer's advice, to weigh:]\n" + chat.AsData(text)}})
	}
	return nil
}

func (r *runner) wantsReview(answer *chat.Round) bool {
	rules, spawned := r.settings().Reflection, r.thread().Spawned
	if !rules.Enabled || answer.Review != nil || r.inAside() {
		return false
	}
	if spawned == nil {
		return rules.Answers
	}
	return rules.Subtasks && spawned.Complex && !reportsFailure(answer.Text)
}

// review scores an answer against the journal, and sends it back if it falls short.
func (r *runner) review(ctx context.Context, answer *chat.Round) error {
	calls := r.taskCalls()
	evidence := logOf(calls, max(evidenceRunes/max(len(calls), 1), 100))
	text := fmt.Sprintf("The task: %s\nThe log:\n%s\nThe answer:\n%s", r.taskText(), chat.AsData(evidence), chat.AsData(answer.Text))
	reply, err := r.help(ctx, lightCall{purpose: events.ForReview, system: reflection.ReviewPrompt, text: text})
	if err != nil {
		return err
	}
	review := reflection.ReadReview(reply, r.thread().Retries+1, r.settings().Reflection)
	review.Answer = answer.Seq
	added := []events.Event{{Reviewed: &review}}
	if instruction := reflection.Instruction(review); instruction != "" {
		remarks := strings.Join(slices.Concat(review.Problems, review.Advice), "\n")
		added = append(added, events.Event{Note: &events.Note{Text: instruction + "\n" + chat.AsData(remarks), Retry: true}})
	}
	return r.record(added...)
}
