package outside

import (
	"context"
	"encoding/json"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

// A responder's run gives the user's messages to an outside agent, and lasts until that has ended them. Meanwhile agentd
// addresses the agent's calls and reports to this chat.

const (
	// silencePatience is how long a run outlasts the socket of an agent that is silent too.
	silencePatience = 15 * time.Second
	linkPatience    = 5 * time.Second
	// withdrawPatience bounds the one request that is made with the chat locked.
	withdrawPatience = 2 * time.Second

	// ResumedTask opens a task that is given again.
	ResumedTask = "[The user resumed this task. Parts of it may be done: look first, and redo nothing.]"
)

func problemResponderAway(name string) *i18n.Problem {
	return i18n.Fail("agent_away",
		"%s is not connected. Connect it to agentd and resume, or pick another model or agent for this chat.",
		"%s 未连接。请将它连接到 agentd 后继续，或为此对话另选模型或智能体。", name)
}

func problemResponderBusy(name string) *i18n.Problem {
	return i18n.Fail("agent_busy",
		"%s is at work in another chat. Resume this one when that has ended.", "%s 正在另一个对话中工作，请等它结束后再继续此对话。", name)
}

func problemResponderFailed(name, why string) *i18n.Problem {
	failed := i18n.Fail("agent_failed", "%s could not finish the task. Resume to give it the task again.", "%s 未能完成任务。可点击继续，再次交给它。", name)
	failed.Detail = why
	return failed
}

type responder struct{ *Agents }

func (g responder) Terms() run.Terms {
	terms := outsideTerms
	terms.Release = g.release
	return terms
}

// Chosen returns the driver of the chat's next run, or nil if that is a model's.
func Chosen(state *chat.State) *events.Driver {
	chosen := state.Options.Model
	if _, _, isAgent := chosen.Agent(); !isAgent {
		return nil
	}
	return &events.Driver{Kind: events.Responder, Name: chosen.Name, Data: plainjson.Of(chosen.Provider)}
}

func responderOf(state *chat.State) settings.ModelRef {
	ref := settings.ModelRef{Name: state.Run.Driver.Name}
	_ = json.Unmarshal(state.Run.Driver.Data, &ref.Provider) // with none, it is never connected
	return ref
}

func (g *Agents) taskRef(r run.Handle) (*daemon.Client, api.TaskRef, error) {
	state := r.State()
	address, id, _ := responderOf(state).Agent()
	client, err := g.Link.Client(address)
	return client, api.TaskRef{Agent: id, Chat: state.ID, Run: state.Run.StartedAt}, err
}

// Next gives the agent a message, or waits for it to do something.
func (g responder) Next(ctx context.Context, r run.Handle) (finished bool, err error) {
	ref := responderOf(r.State())
	// Nothing that an agent sends names its task, so it serves one chat at a time.
	if holder, _ := g.busyIn.LoadOrStore(ref.Provider, r.State().ID); holder != r.State().ID {
		return false, problemResponderBusy(ref.Name)
	}
	switch progress := r.State().Responder; {
	case len(progress.Unsent) > 0:
		return false, g.handOver(ctx, r)
	case progress.Finished && progress.Failure != nil:
		return false, problemResponderFailed(ref.Name, progress.Failure.Error)
	case progress.Finished:
		return true, nil
	}
	inTime, cancel := run.InRunTime(ctx, r)
	defer cancel()
	connected, lose := context.WithCancelCause(inTime)
	defer lose(nil)
	go func() {
		g.Link.Agents.AwaitLoss(connected, ref, silencePatience)
		lose(problemResponderAway(ref.Name))
	}()
	seen := len(r.State().Events)
	r.Await(connected, func() bool { return len(r.State().Events) > seen })
	return false, context.Cause(connected)
}

// handOver gives the agent the next message. If the worker dies before that is journalled, agentd knows the repeat.
func (g *Agents) handOver(ctx context.Context, r run.Handle) error {
	client, ref, err := g.taskRef(r)
	if err != nil {
		return err
	}
	task, rounds, agent := api.Task{TaskRef: ref}, r.State().Responder.Unsent[:1], responderOf(r.State())
	if r.State().Responder.Resumed {
		task.Task, rounds = ResumedTask, r.State().Responder.Unsent
	}
	for _, round := range rounds {
		task.Seq, task.Task = round.Seq, chat.Lines(task.Task, taskText(round))
		if tab := gate.Shown(r.Settings().Locks, round.Message.Tab); tab != nil {
			task.TabURL = tab.URL
		}
	}
	if err := g.Guard.Hand(run.ErrandOf(r, "task"), agent.Name, &task.Task, &task.TabURL); err != nil {
		return err
	}
	r.Waiting(func() {
		if err = problemResponderAway(agent.Name); g.Link.Agents.Has(ctx, agent, linkPatience) {
			limited, cancel := client.Briefly(ctx)
			defer cancel()
			_, err = daemon.Call(limited, client, api.GiveTask, task)
		}
	})
	if daemon.Is(err, api.CodeNotFound) {
		return problemResponderAway(agent.Name)
	} else if err != nil {
		return err
	}
	return r.Record(events.Event{Handed: &events.Handed{Through: task.Seq}})
}

// taskText is a message, and then the tabs and files that came with it.
func taskText(round *chat.Round) string {
	text := round.Message.Text
	for _, read := range round.Calls {
		text = chat.Lines(text, read.Text)
	}
	return text
}

// release frees the agent of a run that has ended, and tells it if it has not finished.
func (g *Agents) release(r run.Handle) {
	defer g.busyIn.CompareAndDelete(responderOf(r.State()).Provider, r.State().ID)
	if client, ref, err := g.taskRef(r); err == nil && !r.State().Responder.Finished {
		ctx, cancel := context.WithTimeout(context.Background(), withdrawPatience)
		defer cancel()
		_, _ = daemon.Call(ctx, client, api.WithdrawTask, ref) // an agent that does not hear has its next call refused
	}
}
