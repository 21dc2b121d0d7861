package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const (
	failureMark = "FAILED"
	briefEnding = "[End with a short report of what you did and found. If you could not do it, begin the report with " + failureMark + ".]"
)

func reportsFailure(report string) bool {
	return strings.HasPrefix(strings.TrimLeft(report, " \n*#`"), failureMark)
}

// spawn opens a subtask's thread, unless a life of the worker before this one did.
func (r *runner) spawn(id string, call *chat.Call, spawned events.Spawned, ownTab bool, more ...events.Event) error {
	if r.Threads[id] != nil {
		return nil
	}
	spawned.Parent, spawned.Call = r.threadID, call.ID
	// Where nothing may change, one tab serves all.
	if ownTab && r.settings().Mode != settings.ReadOnly {
		tab, err := r.engine.Browser.Tab(spawned.Tab)
		if err != nil {
			return err
		}
		if spawned.Tab = 0; tab != nil && strings.HasPrefix(tab.URL, "http") && r.gateFor(call).MayRead(gate.ScopeOf(tab.URL)) {
			spawned.Calls = []events.Call{{ID: r.newCallID(0), Tool: catalog.ManageTab, Args: string(plainjson.Of(catalog.Args{"action": "open", "url": tab.URL}))}}
		}
	}
	return newRunner(r.session, id).record(append([]events.Event{{Spawned: &spawned}}, more...)...)
}

// work runs a subtask's thread until it has finished. It returns only the errors that end the whole run.
func (r *runner) work(ctx context.Context) error {
	if r.thread().Finished != nil {
		return nil
	}
	err := r.run(ctx)
	finished := &events.Finished{Outcome: events.Failed}
	switch problem, _ := errors.AsType[*i18n.Problem](err); {
	case err == nil:
		if finished.Text = r.thread().Answer().Reply.Text; !reportsFailure(finished.Text) {
			finished.Outcome = events.Succeeded
		}
	case ctx.Err() == nil && problem != nil && slices.Contains([]string{"step_limit", "loop", "empty_reply"}, problem.Code):
		finished.Text = problem.Message.En
	default:
		return err
	}
	return r.record(events.Event{Finished: finished})
}

// account reports on subtasks. Beside each one's own words stands what the journal says that it changed.
func (r *runner) account(threads []*chat.Thread) string {
	var reports []string
	for _, thread := range threads {
		outcome, text := "unfinished", ""
		if thread.Finished != nil {
			outcome, text = string(thread.Finished.Outcome), thread.Finished.Text
		}
		reports = append(reports, fmt.Sprintf("## %s: %s", thread.Spawned.Name.En, outcome), r.engine.Counter.Cut(text, r.budget().Result()/len(threads)))
		if changes := chat.Changes(r.CallsSince(thread.TaskSeq, thread)); len(changes) > 0 {
			reports = append(reports, "Changes made: "+chat.Labels(changes).En)
		}
	}
	return joinLines(reports...)
}

func (r *runner) dispatchTask(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	id, task := a.call.ID, a.args.String("task")
	assistant, known := r.settings().Assistant(a.args.String("subAgentId"))
	if !known && r.Threads[id] == nil {
		return wire.BrowserResult{}, failure("there is no such assistant. Choose from: %s.", r.assistantNames())
	}
	inParallel := slices.ContainsFunc(a.call.Round.Calls, func(call *chat.Call) bool { return call != a.call && call.Tool == catalog.DispatchTask })
	spawned := events.Spawned{
		Name: i18n.T(assistant.Name, assistant.Name), Task: task, Assistant: &assistant, Tab: r.thread().Tab,
		Brief: joinLines(r.background(), "Your part: "+task, briefEnding),
	}
	if err := r.spawn(id, a.call, spawned, inParallel); err != nil {
		return wire.BrowserResult{}, err
	}
	if err := newRunner(r.session, id).work(ctx); err != nil {
		return wire.BrowserResult{}, err
	}
	if r.Threads[id].Finished.Outcome != events.Succeeded {
		return wire.BrowserResult{Failed: true, Text: "The assistant could not do it.", Data: r.account(a.call.Threads)}, nil
	}
	return wire.BrowserResult{Data: r.account(a.call.Threads)}, nil
}

// background gives a subtask the user's own words, whose limits bind it too.
func (r *runner) background() string {
	return "For background, and for the limits that it sets, the user asked: " + r.engine.Counter.Cut(joinLines(taskOf(r.Main())...), r.budget().Result())
}
