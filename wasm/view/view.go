// Package view derives what the panel shows from a chat's state.
package view

import (
	"slices"
	"strconv"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/markdown"
)

var (
	noticeStopped     = i18n.T("Stopped.", "已停止。")
	noticeInterrupted = i18n.T("This run was interrupted before it finished.", "此次运行在完成前被中断。")
	noticeResumed     = i18n.T("Resumed.", "已继续。")
	noticeCompacted   = i18n.T("Earlier content was condensed to fit the model's context window.", "为适应模型的上下文窗口，较早的内容已被压缩。")
	noticeTruncated   = i18n.T("The model reached its output limit, so this answer is cut short.", "模型达到输出上限，回答不完整。")
)

type builder struct {
	*chat.State
	tools catalog.Catalog
	items []wire.Item
	seen  map[string]bool
}

// Update returns the items that the events added or changed, as they stand now.
func Update(state *chat.State, tools catalog.Catalog, added []events.Event, now time.Time) wire.ChatUpdate {
	b := &builder{State: state, tools: tools, seen: map[string]bool{}}
	for _, event := range added {
		b.event(event)
	}
	last := state.Main().Last
	used := last.Usage.Input + last.Usage.Output
	return wire.ChatUpdate{
		Chat: state.ID, Items: b.items, Status: state.Status(), Resumable: state.Resumable(now), Usage: state.Usage,
		Context: wire.Context{Used: used, Limit: last.Limit, Window: last.Window, Pressure: budget.PressureOf(used, last.Limit)},
	}
}

func (b *builder) add(item wire.Item) {
	if !b.seen[item.ID] {
		b.seen[item.ID] = true
		b.items = append(b.items, item)
	}
}

func (b *builder) event(e events.Event) {
	item := wire.Item{ID: strconv.Itoa(e.Seq), At: e.At}
	switch {
	case e.Message != nil:
		item.User = &wire.UserItem{Text: e.Message.Text, Attachments: e.Message.Attachments}
		b.add(item)
		b.steps(e.Message.Reads)
	case e.Reply != nil:
		b.reply(item, e)
	case e.Asked != nil:
		b.approval(b.Approvals[e.Seq])
	case e.Answered != nil:
		b.approval(b.Approvals[e.Answered.Asked])
	case e.Intent != nil:
		b.step(b.Calls[e.Intent.Call])
	case e.Result != nil:
		b.step(b.Calls[e.Result.Call])
	case e.Note != nil && e.Note.Shown != nil:
		b.notice(item, *e.Note.Shown)
	case e.Compacted != nil:
		b.notice(item, noticeCompacted)
	case e.Started != nil:
		b.unsettled(e.Seq)
		if e.Started.Cause == events.ByResume {
			b.notice(item, noticeResumed)
		}
	case e.Ended != nil:
		b.unsettled(e.Seq)
		b.ending(item, e.Ended)
	}
}

func (b *builder) notice(item wire.Item, text i18n.Text) {
	item.Notice = &text
	b.add(item)
}

func (b *builder) ending(item wire.Item, ended *events.Ended) {
	switch ended.Status {
	case events.Stopped:
		b.notice(item, noticeStopped)
	case events.Interrupted:
		b.notice(item, noticeInterrupted)
	case events.Errored:
		item.Problem = ended.Problem
		b.add(item)
	}
}

// unsettled refreshes the steps and approvals that were open when a run ended or restarted.
func (b *builder) unsettled(before int) {
	for _, thread := range b.Threads {
		for _, call := range thread.Open {
			if call.Round.Seq < before {
				b.step(call)
			}
			if call.Approval != nil && call.Approval.Seq < before {
				b.approval(call.Approval)
			}
		}
	}
}

func (b *builder) reply(item wire.Item, e events.Event) {
	reply := e.Reply
	if reply.Text != "" || reply.Reasoning != "" {
		item.Reply = &wire.ReplyItem{
			Text: reply.Text, HTML: markdown.HTML(reply.Text), Reasoning: reply.Reasoning, Final: len(reply.Calls) == 0 && reply.Text != "",
		}
		if item.Reply.Final {
			item.Reply.Source = b.source(e.Seq)
		}
		b.add(item)
	}
	b.steps(reply.Calls)
	if reply.Truncated && len(reply.Calls) == 0 {
		b.notice(wire.Item{ID: item.ID + "/truncated", At: e.At}, noticeTruncated)
	}
}

// source returns the page that the core read for the message that a reply answers.
func (b *builder) source(reply int) *wire.Source {
	for _, event := range slices.Backward(b.Events[:reply]) {
		if event.Message == nil {
			continue
		}
		for _, read := range event.Message.Reads {
			if call := b.Calls[read.ID]; call != nil && call.Result != nil && call.Result.Outcome == events.Succeeded {
				return &wire.Source{URL: call.Result.URL, Cut: call.Result.Partial || call.Text != call.Result.Text && call.Text != budget.StaleText}
			}
		}
		break
	}
	return nil
}

func (b *builder) steps(calls []events.Call) {
	for _, made := range calls {
		// A message's reads are not calls until it leaves the inbox.
		if call := b.Calls[made.ID]; call != nil {
			b.step(call)
		}
	}
}

func (b *builder) step(call *chat.Call) {
	id := "call/" + call.ID
	if b.seen[id] {
		return
	}
	step := &wire.StepItem{Tool: call.Tool, Label: b.label(call), Args: call.Args}
	switch result := call.Result; {
	case result != nil:
		step.Outcome, step.Result, step.Millis, step.Image, step.Card = result.Outcome, result.Text, result.Millis, result.Image, result.Card
	case call.Abandoned && call.Intent != nil:
		step.Outcome = events.Unknown
	case call.Abandoned:
		step.Outcome = events.Skipped
	}
	b.add(wire.Item{ID: id, At: b.Events[call.Round.Seq-1].At, Step: step})
}

func (b *builder) label(call *chat.Call) i18n.Text {
	tool := b.tools.Find(call.Tool)
	switch {
	case call.Intent != nil:
		return call.Intent.Action.Label
	case call.Approval != nil:
		return call.Approval.Action.Label
	case tool == nil:
		return i18n.T(call.Tool, call.Tool)
	}
	args, _ := tool.Check(call.Args) // bad arguments get the tool's plain label
	rule := tool.RuleFor(args)
	// Until its target is known, a change may be typing a password.
	if rule.Effect != catalog.Reads && rule.OnTab {
		return rule.Label
	}
	return rule.Describe(args, nil).Label
}

func (b *builder) approval(approval *chat.Approval) {
	item := &wire.ApprovalItem{
		Action: approval.Action.Label, Where: approval.Action.Where, Details: approval.Action.Details,
		Choices: gate.Choices(approval.Needs), Deadline: approval.Deadline, Answer: approval.Answer,
	}
	for _, need := range approval.Needs {
		item.Reasons = append(item.Reasons, gate.Reason(need))
	}
	b.add(wire.Item{ID: strconv.Itoa(approval.Seq), At: b.Events[approval.Seq-1].At, Approval: item})
}
