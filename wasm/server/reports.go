package server

import (
	"fmt"
	"log"
	"maps"
	"slices"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

// What becomes of a schedule goes to the inbox, and most of it to a notification too.

const resultRunes = 200

// post does not hold up what it tells of.
func (s *Server) post(entry wire.InboxEntry) {
	entry.At = time.Now().UnixMilli()
	if err := s.Inbox.Post(entry); err != nil {
		log.Println("an entry could not be put in the inbox:", err)
	}
}

func (s *Server) tell(entry wire.InboxEntry) {
	s.post(entry)
	if s.Notify != nil {
		message := i18n.T(chat.Clip(entry.Message.En, resultRunes), chat.Clip(entry.Message.Zh, resultRunes))
		s.Notify(wire.Attention{Chat: entry.Chat, Title: &entry.Title, Message: message, Language: s.engine.Config.Settings().Language})
	}
}

// reportUnattended tells how a scheduled run ended, unless the user stopped it.
func (s *Server) reportUnattended(state *chat.State, added []events.Event) {
	at := slices.IndexFunc(added, func(event events.Event) bool { return event.Ended != nil })
	if state.Run.Unattended != nil && at >= 0 && added[at].Ended.Status != events.Stopped {
		s.tell(entryOfRun(state, added[at].Ended))
	}
}

func entryOfRun(state *chat.State, ended *events.Ended) wire.InboxEntry {
	entry := wire.InboxEntry{ID: "run/" + state.ID, Chat: state.ID, Kind: wire.EntryDone, Title: i18n.T("“%s” has finished", "“%s”已完成")}
	entry.Message = i18n.T("Open it to see each step.", "打开可查看每个步骤。")
	if answer := state.Main().Answer(); answer != nil {
		entry.Message = verbatim(answer.Text)
	}
	if ended.Problem != nil {
		entry.Message = ended.Problem.Message
	}
	anyCall := func(outcome events.Outcome) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(state.Calls)), func(call *chat.Call) bool { return call.Outcome() == outcome })
	}
	unconfirmed := anyCall(events.Unknown) || slices.ContainsFunc(state.Receipts, (*chat.Receipt).Unconfirmed)
	if state.Run.Driver.Is(events.ByWorkflow) {
		if results, err := workflow.Results(state, wire.BatchQuery{Count: 1}); err == nil && len(results.Rows) > 0 {
			entry.Values, unconfirmed = valuesOfRow(results.Columns, results.Rows[0]), results.Unknown > 0
			if problem := results.Rows[0].Problem; problem != nil {
				entry.Message = problem.Message
			}
		}
	}
	switch {
	case ended.Status == events.Interrupted:
		entry.Kind, entry.Title = wire.EntryUnconfirmed, i18n.T("“%s” was interrupted", "“%s”已中断")
	case unconfirmed:
		entry.Kind, entry.Title = wire.EntryUnconfirmed, i18n.T("“%s” is unconfirmed", "“%s”的结果未确认")
	case ended.Status != events.Done:
		entry.Kind, entry.Title = wire.EntryFailed, i18n.T("“%s” failed", "“%s”失败")
	case anyCall(events.Refused):
		entry.Kind, entry.Title = wire.EntryFailed, i18n.T("“%s” has finished, but a step was refused", "“%s”已结束，但有步骤被拒绝")
	}
	entry.Title = entry.Title.With(state.Run.Unattended.Name)
	return entry
}

// valuesOfRow puts the result first, as an entry keeps only so many lines.
func valuesOfRow(columns []string, row wire.BatchRow) (values []wire.EntryValue) {
	if row.Output != "" {
		values = append(values, wire.EntryValue{Name: i18n.T("Output", "输出"), Value: row.Output})
	}
	if row.Problem != nil && row.Problem.Detail != "" {
		values = append(values, wire.EntryValue{Name: i18n.T("Details", "详情"), Value: row.Problem.Detail})
	}
	for i, name := range columns {
		if row.Values[i] != "" {
			values = append(values, wire.EntryValue{Name: verbatim(name), Value: row.Values[i]})
		}
	}
	return values
}

func (s *Server) reportNoStart(due wire.Schedule, id string, err error) {
	entry := wire.InboxEntry{
		ID: "run/" + id, Chat: id, Schedule: due.ID, Kind: wire.EntryFailed,
		Title: i18n.T("“%s” could not start", "“%s”未能启动").With(due.Terms.Name), Message: i18n.AsProblem(err).Message,
	}
	for _, name := range slices.Sorted(maps.Keys(due.Task.Values)) {
		entry.Values = append(entry.Values, wire.EntryValue{Name: verbatim(name), Value: due.Task.Values[name]})
	}
	s.tell(entry)
}

// Skipped implements schedule.Runner. One entry counts all the times that a run has been in the way of.
func (r scheduledRuns) Skipped(due wire.Schedule) {
	r.server.post(wire.InboxEntry{
		ID: "skipped/" + due.Last.Chat, Chat: due.Last.Chat, Schedule: due.ID, Kind: wire.EntryMissed,
		Title: i18n.T("“%s” skipped a run", "“%s”跳过了运行").With(due.Terms.Name),
		Message: i18n.T("Its last run was still waiting for you, or under way. Times skipped: %d. They are not made up for.",
			"上一次运行当时仍在等你回应或尚未结束。已跳过 %d 次，不会补运行。").With(due.Last.Skipped),
	})
}

// Missed implements schedule.Runner.
func (r scheduledRuns) Missed(once wire.Schedule) {
	r.server.post(wire.InboxEntry{
		ID: fmt.Sprintf("missed/%s-%d", once.ID, once.Timing.At), Schedule: once.ID, Kind: wire.EntryMissed,
		Title:   i18n.T("“%s” never ran", "“%s”从未运行").With(once.Terms.Name),
		Message: i18n.T("It was paused when its time came.", "到预定时间时它处于暂停状态。"),
	})
}

func verbatim(text string) i18n.Text { return i18n.T(text, text) }
