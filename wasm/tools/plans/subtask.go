// Package plans has the tools that start subtasks. Each is a thread of the chat's journal, so it shares the chat's scope,
// caps, Stop button and recovery.
package plans

import (
	"context"
	"errors"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/gate"
	"outrigger/wasm/mask"
	"outrigger/wasm/run"
)

// Tools is the family.
type Tools struct {
	Tabs   run.Tabs
	Models *consult.Models
}

// Handlers returns the family's.
func (f Tools) Handlers() run.Handlers {
	return run.Handlers{catalog.PlanTask: run.Func(f.planTask), catalog.DispatchTask: dispatcher{f.dispatchTask}, catalog.RunTask: run.Func(f.runTask)}
}

// spawn opens a subtask's thread, unless a life of the worker before this one did.
func (f Tools) spawn(r run.Handle, id string, call *chat.Call, spawned events.Spawned, ownTab bool, more ...events.Event) error {
	if r.State().Threads[id] != nil {
		return nil
	}
	spawned.Parent, spawned.Call = r.Thread().ID, call.ID
	// Only the brief keeps its placeholders.
	spawned.Task = run.Restore(r, spawned.Task)
	if len(call.Threads) == 0 && mask.Holds(call.Args) {
		spawned.Args = mask.InJSON(call.Args, func(_, text string) string { return run.Restore(r, text) })
	}
	// Where nothing may change, one tab serves all.
	if ownTab && r.Settings().Mode != settings.ReadOnly {
		tab, err := f.Tabs.Tab(spawned.Tab)
		if err != nil {
			return err
		}
		if spawned.Tab = 0; tab != nil && strings.HasPrefix(tab.URL, "http") && r.Gate(call).MayRead(gate.ScopeOf(tab.URL)) {
			spawned.Calls = []events.Call{{ID: r.State().NewCallID(0), Tool: catalog.ManageTab, Args: string(plainjson.Of(catalog.Args{"action": "open", "url": tab.URL}))}}
		}
	}
	return r.Subtask(id).Record(append([]events.Event{{Spawned: &spawned}}, more...)...)
}

// work runs a subtask's thread until it has finished. It returns only the errors that end the whole run.
func work(ctx context.Context, r run.Subtask) error {
	if r.Thread().Finished != nil {
		return nil
	}
	err := r.Run(ctx)
	finished := &events.Finished{Outcome: events.Failed}
	switch problem, _ := errors.AsType[*i18n.Problem](err); {
	case err == nil && r.Thread().Answer().Reply.Filtered:
		finished.Text = r.Thread().Answer().Reply.Text + "\n[The provider's content filter, or a refusal, cut this report short.]"
		finished.Chinese = r.Thread().Answer().Reply.Text + "\n[服务商的内容过滤或模型的拒绝中止了这份报告。]"
	case err == nil:
		if finished.Text = r.Thread().Answer().Reply.Text; !chat.ReportsFailure(finished.Text) {
			finished.Outcome = events.Succeeded
		}
	case ctx.Err() == nil && problem != nil && slices.Contains([]string{"step_limit", "loop", "empty_reply"}, problem.Code):
		finished.Text, finished.Chinese = problem.Message.En, problem.Message.Zh
	default:
		return err
	}
	return r.Record(events.Event{Finished: finished})
}

// background gives a subtask the user's own words, whose limits bind it too.
func background(r run.Handle) string {
	return "For background, and for the limits that it sets, the user asked: " + r.Counter().Cut(chat.Lines(r.State().Main().Task()...), r.Budget().Result())
}
