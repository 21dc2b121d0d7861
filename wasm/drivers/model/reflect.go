package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/reflection"
	"outrigger/wasm/run"
)

const (
	// evidenceRunes is shared among the results that a review is shown.
	evidenceRunes = 24_000
	adviceRunes   = 800
	recentCalls   = 6
)

var noticeLoop = i18n.T("The model was warned that it is repeating itself.", "已提醒模型：它正在重复同样的操作。")

func problemLoop(repeated, changes i18n.Text) *i18n.Problem {
	return i18n.Fail("loop",
		"The task is not finished. The model kept repeating “%s” with the same result, even after a warning, so the run was stopped. Changes made: %s. Resume with a hint, or try another model.",
		"任务未完成。模型在收到警告后仍反复执行“%s”且结果不变，运行已停止。已做的更改：%s。可补充提示后继续，或换一个模型。", repeated, changes)
}

// reflect looks back on the step that has just ended, before the model is asked for the next.
func (d *Driver) reflect(ctx context.Context, r run.Handle) error {
	thread := r.Thread()
	step := thread.Rounds[len(thread.Rounds)-1]
	if step.Kind != chat.ReplyRound || len(step.Calls) == 0 {
		return nil
	}
	switch laps := reflection.Laps(thread.Trail); {
	case laps >= reflection.StopAt:
		changes := chat.Changes(r.State().TaskCalls(r.Thread()))
		list := chat.Labels(chat.Latest(changes, chat.ListedChanges))
		if len(changes) > chat.ListedChanges {
			list = i18n.T("%d, ending with %s", "共 %d 项，最近的是 %s").With(len(changes), list)
		}
		return problemLoop(step.Calls[0].Label(r.Tools()), list)
	case laps == reflection.WarnAt:
		return r.Record(events.Event{Note: &events.Note{Text: reflection.LoopWarning, Shown: &noticeLoop}})
	case r.Settings().Reflection.Enabled:
		return d.advise(ctx, r, step)
	default:
		return nil
	}
}

func (d *Driver) advise(ctx context.Context, r run.Handle, step *chat.Round) error {
	var advice []string
	asked := 0
	for _, call := range step.Calls {
		trouble := reflection.Trouble(call, r.Thread().Failures, r.Settings().Reflection)
		if trouble == "" {
			continue
		}
		if asked++; asked > reflection.MaxAdvicePerStep || call.Advised {
			continue
		}
		text := fmt.Sprintf("The task: %s\nRecent calls:\n%s\n%s\n%s",
			r.Thread().TaskInBrief(), chat.AsData(chat.Log(chat.Latest(r.State().TaskCalls(r.Thread()), recentCalls), adviceRunes/4)), trouble, chat.AsData(call.Line(adviceRunes)))
		reply, err := d.Models.Help(ctx, r, consult.LightCall{Purpose: events.ForAdvice, About: call.ID, System: reflection.AdvicePrompt, Text: text})
		if err != nil {
			return err
		}
		advice = append(advice, chat.Clip(reply, adviceRunes))
	}
	// Advice is written from page text, so it has no more authority than that.
	if text := chat.Lines(advice...); text != "" {
		return r.Record(events.Event{Note: &events.Note{Text: "[A reviewer's advice, to weigh:]\n" + chat.AsData(text)}})
	}
	return nil
}

func wantsReview(r run.Handle, answer *chat.Round) bool {
	rules, spawned := r.Settings().Reflection, r.Thread().Spawned
	if !rules.Enabled || answer.Review != nil || !mannerOf(r).usesTools {
		return false
	}
	if spawned == nil {
		return rules.Answers
	}
	return rules.Subtasks && spawned.Complex && !chat.ReportsFailure(answer.Text)
}

// review scores an answer against the journal, and sends it back if it falls short.
func (d *Driver) review(ctx context.Context, r run.Handle, answer *chat.Round) error {
	calls := r.State().TaskCalls(r.Thread())
	evidence := chat.Log(calls, max(evidenceRunes/max(len(calls), 1), 100))
	text := fmt.Sprintf("The task: %s\nThe log:\n%s\nThe answer:\n%s", r.Thread().TaskInBrief(), chat.AsData(evidence), chat.AsData(answer.Text))
	reply, err := d.Models.Help(ctx, r, consult.LightCall{Purpose: events.ForReview, System: reflection.ReviewPrompt, Text: text})
	if err != nil {
		return err
	}
	review := reflection.ReadReview(reply, r.Thread().Retries+1, r.Settings().Reflection)
	review.Answer = answer.Seq
	added := []events.Event{{Reviewed: &review}}
	if instruction := reflection.Instruction(review); instruction != "" {
		remarks := strings.Join(slices.Concat(review.Problems, review.Advice), "\n")
		added = append(added, events.Event{Note: &events.Note{Text: instruction + "\n" + chat.AsData(remarks), Retry: true}})
	}
	return r.Record(added...)
}
