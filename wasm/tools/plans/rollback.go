package plans

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

// rollBack takes back the threads' changes, latest first and each through the gate. It says what stays.
func (f Tools) rollBack(ctx context.Context, r run.Handle, call *chat.Call, threads []*chat.Thread) (string, error) {
	changes := slices.DeleteFunc(chat.Changes(r.State().CallsSince(call.Round.Seq, r.Thread())), func(change *chat.Call) bool {
		return strings.HasPrefix(change.ID, chat.UndoPrefix) ||
			!slices.ContainsFunc(slices.Collect(change.Thread.Lineage()), func(thread *chat.Thread) bool { return slices.Contains(threads, thread) })
	})
	undoID := func(change *chat.Call) string { return chat.UndoPrefix + change.ID }
	spawned := events.Spawned{Name: i18n.T("Roll back", "回滚")}
	for _, change := range slices.Backward(changes) {
		// An undo that names a tab does not outlive the browser. A plan within this one may have made it already.
		if change.Result != nil && change.Result.Undo != nil && (change.Round.Seq > r.State().SessionSeq || change.Result.File != nil) && r.State().Calls[undoID(change)] == nil {
			spawned.Calls = append(spawned.Calls, events.Call{ID: undoID(change), Tool: change.Result.Undo.Tool, Args: string(change.Result.Undo.Args)})
		}
	}
	id := call.ID + "#rollback"
	child := r.Subtask(id)
	err := f.spawn(r, id, call, spawned, false)
	if err == nil {
		err = child.SettleCalls(ctx)
	}
	if err != nil {
		return "", err
	}
	if child.Thread().Finished == nil {
		var undone, kept []*chat.Call
		for _, change := range changes {
			if undo := r.State().Calls[undoID(change)]; undo != nil && undo.Outcome() == events.Succeeded {
				undone = append(undone, change)
			} else {
				kept = append(kept, change)
			}
		}
		report := i18n.T("Undone: %s\nCould not be undone: %s", "已撤销：%s\n无法撤销：%s").With(chat.Labels(undone), chat.Labels(kept))
		finished := &events.Finished{Outcome: events.Succeeded, Text: report.En, Chinese: report.Zh}
		if err := child.Record(events.Event{Finished: finished}); err != nil {
			return "", err
		}
	}
	return child.Thread().Finished.Text, nil
}
