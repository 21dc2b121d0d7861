package plans

import (
	"context"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

type dispatcher struct{ run.Func }

// Describe implements run.Describer.
func (dispatcher) Describe(r run.Handle) string {
	return " subAgentId is one of: " + assistantNames(r) + "."
}

func assistantNames(r run.Handle) string {
	var names []string
	for _, assistant := range r.Settings().AllAssistants() {
		if name := chat.Clip(assistant.Name, 200); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

func (f Tools) dispatchTask(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	id, task := a.Call.ID, a.Args.String("task")
	assistant, known := r.Settings().Assistant(a.Args.String("subAgentId"))
	if !known && r.State().Threads[id] == nil {
		return run.Reply{}, run.Failure("there is no such assistant. Choose from: %s.", assistantNames(r))
	}
	inParallel := slices.ContainsFunc(a.Call.Round.Calls, func(call *chat.Call) bool { return call != a.Call && call.Tool == catalog.DispatchTask })
	spawned := events.Spawned{
		Name: assistant.Label(), Task: task, Assistant: &assistant, Tab: r.Thread().Tab,
		Brief: chat.Lines(background(r), "Your part: "+task, chat.BriefEnding),
	}
	if err := f.spawn(r, id, a.Call, spawned, inParallel); err != nil {
		return run.Reply{}, err
	}
	if err := work(ctx, r.Subtask(id)); err != nil {
		return run.Reply{}, err
	}
	if r.State().Threads[id].Finished.Outcome != events.Succeeded {
		return run.Reply{Failed: true, Text: "The assistant could not do it.", Data: run.Account(r, a.Call.Threads)}, nil
	}
	return run.Reply{Data: run.Account(r, a.Call.Threads)}, nil
}

// runTask has the chat's own model do a task. Its words are not the user's, so the sites that it names are not in scope.
func (f Tools) runTask(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	if _, err := profile.Endpoint(r); err != nil {
		return run.Reply{}, run.Failure("%v The other tools need no model.", err)
	}
	task := a.Args.String("task")
	tab, err := f.Tabs.Tab(r.Thread().Tab)
	if err != nil {
		return run.Reply{}, err
	}
	spawned := events.Spawned{
		Name: i18n.T("Outrigger", "Outrigger"), Task: task, Tab: r.Thread().Tab,
		Brief: chat.Lines(task, chat.Situation(time.Now(), gate.Shown(r.Settings().Locks, tab)), chat.BriefEnding),
	}
	if err := f.spawn(r, a.Call.ID, a.Call, spawned, false); err != nil {
		return run.Reply{}, err
	}
	if err := work(ctx, r.Subtask(a.Call.ID)); err != nil {
		return run.Reply{}, err
	}
	thread := r.State().Threads[a.Call.ID]
	reply := run.Reply{Data: run.Account(r, a.Call.Threads), WorkingTab: thread.Tab}
	if thread.Finished.Outcome != events.Succeeded {
		reply.Failed, reply.Text = true, "The task was not finished."
	}
	return reply, nil
}
