// Package view derives what the panel shows from a chat's state.
package view

import (
	"slices"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/cite"
	"outrigger/wasm/markdown"
)

var (
	noticeStopped      = i18n.T("Stopped.", "已停止。")
	noticeInterrupted  = i18n.T("This run was interrupted before it finished.", "此次运行在完成前被中断。")
	noticeResumed      = i18n.T("Resumed.", "已继续。")
	noticeTakenOver    = i18n.T("You took over.", "你已接管。")
	noticeHandedBack   = i18n.T("You handed back.", "你已交还控制权。")
	noticeCompacted    = i18n.T("Earlier content was condensed to fit the model's context window.", "为适应模型的上下文窗口，较早的内容已被压缩。")
	noticeTruncated    = i18n.T("The model reached its output limit, so this answer is cut short.", "模型达到输出上限，回答不完整。")
	noticeFiltered     = i18n.T("The provider's content filter, or a refusal by the model, cut this answer short.", "服务商的内容过滤或模型的拒绝中止了回答，回答不完整。")
	noticeKept         = i18n.T("No new answer was finished, so the earlier one is kept.", "新的回答未能完成，已保留原来的回答。")
	noticeKeptFiltered = i18n.T("The provider's content filter, or a refusal by the model, cut the new answer short, so the earlier one is kept.",
		"服务商的内容过滤或模型的拒绝中止了新的回答，已保留原来的回答。")
)

type builder struct {
	*chat.State
	tools  catalog.Catalog
	render func(markdown string, hasSources bool) (string, []wire.Citation)
	items  []wire.Item
	seen   map[string]bool
}

// Update returns the items that the events added or changed, as they stand now.
func Update(state *chat.State, tools catalog.Catalog, added []events.Event, now time.Time) wire.ChatUpdate {
	b := &builder{State: state, tools: tools, render: markdown.Cited, seen: map[string]bool{}}
	for _, event := range added {
		b.event(event)
	}
	last := state.Main().Last
	used := last.Usage.Input + last.Usage.Output
	return wire.ChatUpdate{
		Chat: state.ID, Items: b.items, Status: state.Status(), Resumable: state.Resumable(now), Usage: state.Usage, Options: state.Options,
		Context: wire.Context{Used: used, Limit: last.Limit, Window: last.Window, Pressure: budget.PressureOf(used, last.Limit)},
	}
}

// Check derives every item without rendering any. It panics on events that do not fit together.
func Check(state *chat.State, tools catalog.Catalog) {
	b := &builder{State: state, tools: tools, render: func(string, bool) (string, []wire.Citation) { return "", nil }, seen: map[string]bool{}}
	for _, event := range state.Events {
		b.event(event)
	}
}

func (b *builder) add(item wire.Item) {
	if !b.seen[item.ID] && !b.Rewound(item.Seq) {
		b.seen[item.ID] = true
		b.items = append(b.items, item)
	}
}

func (b *builder) event(e events.Event) {
	item, thread := b.itemAt(e.Seq), b.Threads[e.Thread]
	if thread.Spawned != nil {
		b.subtask(thread)
	}
	switch e.Kind() {
	case events.KindMessage:
		item.User = userItem(e.Message)
		b.add(item)
		b.steps(e.Message.Reads)
	case events.KindReply:
		b.replied(item, e)
	case events.KindAsked:
		b.step(b.Calls[e.Asked.Call])
		b.withdrawn(b.Approvals[e.Seq].Replaces)
		b.approval(b.Approvals[e.Seq])
	case events.KindAnswered:
		b.step(b.Calls[b.Approvals[e.Answered.Asked].Call])
		b.approval(b.Approvals[e.Answered.Asked])
	case events.KindIntent:
		b.step(b.Calls[e.Intent.Call])
		b.withdrawn(b.Calls[e.Intent.Call].Approval)
	case events.KindResult:
		b.step(b.Calls[e.Result.Call])
		b.withdrawn(b.Calls[e.Result.Call].Approval)
		b.changesBefore(e)
		b.memory(b.Calls[e.Result.Call])
		// The next call's turn has come.
		if len(thread.Open) > 0 && thread.Open[0].Round.Seq < e.Seq {
			b.step(thread.Open[0])
		}
	case events.KindSpawned:
		b.lastStarted(b.Calls[e.Spawned.Call], e.Seq)
		if e.Spawned.Args != "" {
			b.step(b.Calls[e.Spawned.Call])
		}
		b.steps(e.Spawned.Calls)
	case events.KindHelped:
		item.Request = e.Helped
		b.add(item)
	case events.KindReviewed:
		b.reply(e.Reviewed.Answer)
		item.Review = e.Reviewed
		b.add(item)
	case events.KindTakenOver:
		b.notice(item, noticeTakenOver)
	case events.KindHandedBack:
		b.notice(item, noticeHandedBack)
	case events.KindNote:
		if e.Note.Shown != nil {
			b.notice(item, *e.Note.Shown)
		}
	case events.KindCompacted:
		b.notice(item, noticeCompacted)
	case events.KindStarted:
		b.unsettled(e.Seq)
		if e.Started.Cause == events.ByResume {
			b.notice(item, noticeResumed)
		}
	case events.KindEnded:
		b.unsettled(e.Seq)
		b.actions(e.Seq)
		b.ending(item, e.Ended)
		b.made(e.Seq)
		b.changes(e.Seq)
		b.receipts(e.Seq)
	case events.KindConfirmed:
		b.step(b.Calls[e.Confirmed.Call])
	case events.KindReceipt:
		b.receiptsBefore(e)
	case events.KindReported:
		b.actions(e.Seq)
	case events.KindPass:
		if e.Pass.Outcome != "" {
			b.pass(item, e.Pass)
		}
	case events.KindResearch:
		b.research(e.Research.ID)
	case events.KindRemembered:
		b.memory(b.Calls[e.Remembered.Call])
	case events.KindUnremembered:
		b.memory(b.WriteAt(e.Unremembered.Seq))
	case events.KindReverted:
		b.changes(e.Reverted.Run)
	case events.KindUnknown, events.KindCreated, events.KindDelivered, events.KindOffered, events.KindCounted, events.KindStopAsked,
		events.KindConfigured, events.KindFinished, events.KindTitled, events.KindShelved, events.KindPinned, events.KindRewound,
		events.KindCopied, events.KindHanded, events.KindBriefed:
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
	if kept := b.Kept[item.Seq]; kept != nil {
		item.ID, item.Problem = item.ID+"/kept", nil
		if kept.Filtered {
			b.notice(item, noticeKeptFiltered)
		} else {
			b.notice(item, noticeKept)
		}
	}
}

func (b *builder) reply(seq int) {
	item, round := b.itemAt(seq), b.Replies[seq]
	reply := round.Reply
	if b.seen[item.ID] || reply.Text == "" && reply.Reasoning == "" {
		return
	}
	item.Reply = &wire.ReplyItem{
		Text: reply.Text, Reasoning: reply.Reasoning, Final: len(reply.Calls) == 0 && reply.Text != "",
		FollowUps: reply.FollowUps, CutShort: cutShort(reply),
		Superseded: round.Review != nil && (round.Review.Verdict == events.Revise || round.Review.Verdict == events.Rerun),
	}
	if item.Reply.Final && item.Group != "" {
		if item.Reply.Text = chat.WithoutFailureMark(reply.Text); item.Reply.Text == "" && reply.Reasoning == "" {
			return
		}
	}
	saved := b.SourcesBefore(seq)
	if item.Reply.Verbatim = markdown.TooLong(item.Reply.Text); !item.Reply.Verbatim {
		item.Reply.HTML, item.Reply.Citations = b.render(item.Reply.Text, len(saved) > 0)
	}
	item.Reply.Sources = cite.Check(item.Reply.Citations, saved)
	if item.Reply.Final && item.Group == "" {
		item.Reply.Source = b.source(seq)
		if item.Reply.Sources == nil {
			item.Reply.Sources = b.searched(seq)
		}
	}
	b.add(item)
}

// replied adds the request, what the model said and the calls that it made.
func (b *builder) replied(item wire.Item, e events.Event) {
	id := item.ID
	// An answer that preselection gave has no request of its own.
	if e.Reply.Exchange.Model != "" {
		request := item
		request.ID, request.Request = id+"/request", &events.Helped{Purpose: events.ForStep, Exchange: e.Reply.Exchange}
		b.add(request)
	}
	b.reply(e.Seq)
	b.steps(e.Reply.Calls)
	if why := cutShort(e.Reply); why != nil {
		item.ID = id + "/truncated"
		b.notice(item, *why)
	}
}

// cutShort says why a reply is not whole, if it is not.
func cutShort(reply *events.Reply) *i18n.Text {
	switch {
	case reply.Truncated && len(reply.Calls) == 0:
		return &noticeTruncated
	case reply.Filtered:
		return &noticeFiltered
	}
	return nil
}

// searched returns what the toolbar's search found for the message that a reply answers, without the text.
func (b *builder) searched(reply int) (found []events.Source) {
	for _, event := range slices.Backward(b.Events[:reply]) {
		if event.Message == nil {
			continue
		}
		if event.Message.IsWebSearch() {
			for _, source := range b.SourcesBefore(reply) {
				source.Text = ""
				found = append(found, source)
			}
		}
		break
	}
	return found
}

// source returns the page that the core read for the message that a reply answers.
func (b *builder) source(reply int) *wire.Source {
	for _, event := range slices.Backward(b.Events[:reply]) {
		if event.Message == nil {
			continue
		}
		for _, read := range event.Message.Reads {
			if call := b.Calls[read.ID]; event.Message.IsSummary() && call != nil && call.Result != nil && call.Result.Outcome == events.Succeeded {
				return &wire.Source{URL: call.Result.URL, Cut: call.Result.Partial || call.Text != call.Result.Text && call.Text != budget.StaleText}
			}
		}
		break
	}
	return nil
}
