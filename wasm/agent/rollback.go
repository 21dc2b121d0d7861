package agent

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// undoPrefix and a change's ID name the call that takes it back.
const undoPrefix = "undo_"

// undoOf returns the call that would take a change back, or nil if there is none.
func undoOf(a *attempt, reply wire.BrowserResult) *events.Undo {
	switch action := a.args.String("action"); {
	case reply.Failed || a.tool.Name != catalog.ManageTab:
		return reply.Undo
	case action == "open" && len(reply.OpenedTabs) > 0:
		return &events.Undo{Tool: a.tool.Name, Args: plainjson.Of(catalog.Args{"action": "close", "tabId": reply.OpenedTabs[0]})}
	case slices.Contains([]string{"navigate", "back", "forward"}, action):
		return &events.Undo{Tool: a.tool.Name, Args: plainjson.Of(catalog.Args{"action": "navigate", "url": a.tab.URL, "tabId": a.tab.ID})}
	default:
		return nil
	}
}

// rollBack takes back the threads' changes, latest first and each through the gate. It says what stays.
func (r *runner) rollBack(ctx context.Context, call *chat.Call, threads []*chat.Thread) (string, error) {
	changes := slices.DeleteFunc(chat.Changes(r.CallsSince(call.Round.Seq, r.thread())), func(change *chat.Call) bool {
		return strings.HasPrefix(change.ID, undoPrefix) ||
			!slices.ContainsFunc(slices.Collect(change.Thread.Lineage()), func(thread *chat.Thread) bool { return slices.Contains(threads, thread) })
	})
	undoID := func(change *chat.Call) string { return undoPrefix + change.ID }
	spawned := events.Spawned{Name: i18n.T("Roll back", "回滚")}
	for _, change := range slices.Backward(changes) {
		// An undo that names a tab does not outlive the browser. A plan within this one may have made it already.
		if change.Result != nil && change.Result.Undo != nil && (change.Round.Seq > r.SessionSeq || change.Result.File != nil) && r.Calls[undoID(change)] == nil {
			spawned.Calls = append(spawned.Calls, events.Call{ID: undoID(change), Tool: change.Result.Undo.Tool, Args: string(change.Result.Undo.Args)})
		}
	}
	child := newRunner(r.session, call.ID+"#rollback")
	err := r.spawn(child.threadID, call, spawned, false)
	for err == nil && len(child.thread().Open) > 0 {
		if err = context.Cause(ctx); r.Run.Paused && err == nil {
			child.standBy(ctx)
		} else if err == nil {
			err = child.callTools(ctx)
		}
	}
	if err != nil {
		return "", err
	}
	if child.thread().Finished == nil {
		var undone, kept []*chat.Call
		for _, change := range changes {
			if undo := r.Calls[undoID(change)]; undo != nil && undo.Outcome() == events.Succeeded {
				undone = append(undone, change)
			} else {
				kept = append(kept, change)
			}
		}
		finished := &events.Finished{Outcome: events.Succeeded, Text: "Undone: " + chat.Labels(undone).En + "\nCould not be undone: " + chat.Labels(kept).En}
		if err := child.record(events.Event{Finished: finished}); err != nil {
			return "", err
		}
	}
	return child.thread().Finished.Text, nil
}
