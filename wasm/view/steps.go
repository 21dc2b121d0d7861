package view

import (
	"cmp"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// groupOf returns the ID of the item that heads a thread's items.
func groupOf(thread *chat.Thread) string {
	if thread.Spawned == nil {
		return ""
	}
	return strconv.Itoa(thread.TaskSeq)
}

// itemAt returns the bare item of an event.
func (b *builder) itemAt(seq int) wire.Item {
	event := b.Events[seq-1]
	return wire.Item{ID: strconv.Itoa(seq), Seq: seq, At: event.At, Group: groupOf(b.Threads[event.Thread])}
}

// unsettled refreshes what was under way when a run ended or started again.
func (b *builder) unsettled(before int) {
	if b.Research != nil && b.Research.ID < before {
		b.research(b.Research.ID)
	}
	for _, thread := range b.Threads {
		if thread.Spawned != nil && thread.Finished == nil && thread.TaskSeq < before {
			b.subtask(thread)
		}
		for _, call := range thread.Open {
			if call.Round.Seq < before {
				b.step(call)
				b.lastStarted(call, before)
			}
			if call.Approval != nil && call.Approval.Seq < before {
				b.approval(call.Approval)
			}
		}
	}
}

// Step returns the update for a call that has moved on with no event.
func Step(state *chat.State, tools catalog.Catalog, call *chat.Call, now time.Time) wire.ChatUpdate {
	b, update := &builder{State: state, tools: tools, seen: map[string]bool{}}, Update(state, tools, nil, now)
	b.step(call)
	update.Items = b.items
	return update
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
	item := b.itemAt(call.Round.Seq)
	if item.ID = "call/" + call.ID; b.seen[item.ID] {
		return
	}
	step := &wire.StepItem{Tool: call.Tool, Label: unmasked(call).Label(b.tools), Args: call.Args, StartedAt: call.IntentAt, Card: call.Live, InResearch: call.InResearch}
	switch result := call.Result; {
	case result != nil:
		step.Outcome, step.Result, step.Millis, step.Cached = result.Outcome, result.Text, result.Millis, result.Cached
		step.Image, step.Card = result.Image, cmp.Or(call.Confirmed, result.Card)
		step.Lack = lackOf(call)
	case call.Abandoned:
		step.Outcome = call.Outcome()
	case call.Intent != nil || call.Approval != nil && call.Approval.Answer == "":
	case call.Thread.Open[0] == call || len(call.Threads) > 0:
		step.StartedAt = call.Thread.LastAt
	}
	if len(call.Threads) > 0 && call.Threads[0].IsScript() {
		thread := call.Threads[0]
		step.Script = &wire.ScriptProgress{Group: groupOf(thread), Calls: len(thread.Rounds) - 1 - thread.Skipped, Changes: thread.Changed}
		step.StartedAt = b.Events[thread.TaskSeq-1].At
	}
	item.Step = step
	b.add(item)
}

// lackOf leaves out the parts of pages and lists that a model asks for itself, which are no news to the user.
func lackOf(call *chat.Call) *wire.Lack {
	result := call.Result
	lack := wire.Lack{Gaps: result.Gaps, Sight: result.Sight}
	if result.Image != nil && result.ShownImage() == nil {
		lack.Sight = events.Unseen
	} else if result.Image != nil && result.Sight != events.Unseen {
		lack = lack.WithScansShown()
	}
	readsFile := call.Tool == catalog.ReadAttachment || call.Tool == catalog.AgentFile && gjson.Get(call.Args, "action").Str == "read"
	if result.Partial && (readsFile || call.IsBrought() && call.Tool == catalog.PageContent) {
		lack.Part = result.Length
	}
	if lack.Part == 0 && len(lack.Gaps)+len(lack.Scans) == 0 && lack.Sight == "" {
		return nil
	}
	return &lack
}

// withdrawn refreshes an approval that its call may have just left behind.
func (b *builder) withdrawn(approval *chat.Approval) {
	if approval != nil && approval.Answer == events.Withdrawn {
		b.approval(approval)
	}
}

func (b *builder) approval(approval *chat.Approval) {
	item := b.itemAt(approval.Seq)
	if approval.Question != nil {
		item.Question = &wire.QuestionItem{Question: *approval.Question, Deadline: approval.Deadline, Answer: approval.Answer, Text: approval.Text}
		b.add(item)
		return
	}
	item.Approval = &wire.ApprovalItem{
		Action: approval.Action.Label, Where: approval.Action.Where, Details: approval.Action.Details, Image: approval.Image,
		Choices: gate.ChoicesIn(b.Run.Unattended, approval.Needs), Deadline: approval.Deadline, Answer: approval.Answer,
	}
	item.Approval.Outlook = approval.Outlook
	setEditApart(item.Approval, b.Calls[approval.Call])
	for _, value := range approval.Values {
		item.Approval.Values = append(item.Approval.Values, wire.ShownValue{Value: value, Origin: gate.OriginLabel(value)})
	}
	if risk := approval.Action.Risk; risk != nil {
		item.Approval.Reasons = append(item.Approval.Reasons, *risk)
	}
	item.Approval.Reasons = append(item.Approval.Reasons, gate.Reasons(approval.Needs)...)
	b.add(item)
}

// setEditApart takes an edit's two passages out of its details, where nothing says which is which.
func setEditApart(approval *wire.ApprovalItem, call *chat.Call) {
	if call.Tool != catalog.AgentFile || len(approval.Details) != 3 {
		return
	}
	if args, _ := catalog.Builtin.Find(call.Tool).Check(call.Args); args.String("action") == "edit" {
		edit := &wire.ShownEdit{Old: approval.Details[1], New: approval.Details[2], Everywhere: args.Bool("replaceAll")}
		edit.Cut = catalog.IsCut(edit.Old) || catalog.IsCut(edit.New)
		approval.Edit, approval.Details = edit, approval.Details[:1]
	}
}

func (b *builder) subtask(thread *chat.Thread) {
	item, spawned := b.itemAt(thread.TaskSeq), thread.Spawned
	if b.seen[item.ID] {
		return
	}
	item.Group, item.Subtask = groupOf(thread.Parent), &wire.SubtaskItem{Name: spawned.Name, Task: spawned.Task, Usage: thread.Usage, OfScript: spawned.Script}
	if spawned.Script {
		b.step(b.Calls[spawned.Call])
	}
	if spawned.Assistant != nil {
		item.Subtask.Icon = spawned.Assistant.Icon
	}
	if thread.Finished != nil {
		item.Subtask.Outcome, item.Subtask.Result = thread.Finished.Outcome, chat.WithoutFailureMark(thread.Finished.Text)
		item.Subtask.Chinese = chat.WithoutFailureMark(thread.Finished.Chinese)
	} else if b.Calls[spawned.Call].Abandoned {
		item.Subtask.Outcome = events.Unknown
	}
	item.Subtask.Upcoming = b.upcomingAfter(thread)
	b.add(item)
}

// OpenApprovals returns the approvals and questions that wait for an answer, the oldest first.
func OpenApprovals(state *chat.State) []wire.Item {
	b := &builder{State: state, seen: map[string]bool{}}
	for _, open := range state.Run.OpenApprovals() {
		b.approval(open)
	}
	return b.items
}
