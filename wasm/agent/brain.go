package agent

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
)

// A brain run gives the user's messages to an outside agent, and lasts until that has ended them. Meanwhile agentd
// addresses the agent's calls and reports to this chat.

const (
	// brainPatience is how long a run outlasts the socket of an agent that is silent too.
	brainPatience = 15 * time.Second
	linkPatience  = 5 * time.Second
	// withdrawPatience bounds the one request that is made with the chat locked.
	withdrawPatience = 2 * time.Second

	resumedTask = "[The user resumed this task. Parts of it may be done: look first, and redo nothing.]"
)

func problemBrainAway(name string) *i18n.Problem {
	return problem("agent_away",
		"%s is not connected. Connect it to agentd and resume, or pick another model or agent for this chat.",
		"%s 未连接。请将它连接到 agentd 后继续，或为此对话另选模型或智能体。", name)
}

func problemBrainBusy(name string) *i18n.Problem {
	return problem("agent_busy",
		"%s is at work in another chat. Resume this one when that has ended.", "%s 正在另一个对话中工作，请等它结束后再继续此对话。", name)
}

func problemBrainFailed(name, why string) *i18n.Problem {
	failed := problem("agent_failed", "%s could not finish the task. Resume to give it the task again.", "%s 未能完成任务。可点击继续，再次交给它。", name)
	failed.Detail = why
	return failed
}

func (s *session) brained() bool { return s.Run.Driver.Is(events.Responder) }

// chosenBrain returns the driver of the chat's next run, or nil if that is a model's.
func (s *session) chosenBrain() *events.Driver {
	chosen := s.Options.Model
	if _, _, isAgent := chosen.Agent(); !isAgent {
		return nil
	}
	return &events.Driver{Kind: events.Responder, Name: chosen.Name, Data: plainjson.Of(chosen.Provider)}
}

// brain returns the agent of a brain run.
func (s *session) brain() settings.ModelRef {
	ref := settings.ModelRef{Name: s.Run.Driver.Name}
	_ = json.Unmarshal(s.Run.Driver.Data, &ref.Provider) // with none, it is never connected
	return ref
}

func (s *session) taskRef() (*daemon.Client, api.TaskRef, error) {
	address, id, _ := s.brain().Agent()
	client, err := s.engine.Workspaces.Link.Client(address)
	return client, api.TaskRef{Agent: id, Chat: s.ID, Run: s.Run.StartedAt}, err
}

// followBrain is a brain run's driver.
func (r *runner) followBrain(ctx context.Context) (finished bool, err error) {
	ref := r.brain()
	// Nothing that an agent sends names its task, so it serves one chat at a time.
	if holder, _ := r.engine.brains.LoadOrStore(ref.Provider, r.ID); holder != r.ID {
		return false, problemBrainBusy(ref.Name)
	}
	switch brain := r.Responder; {
	case len(brain.Unsent) > 0:
		return false, r.handOver(ctx)
	case brain.Finished && brain.Failure != nil:
		return false, problemBrainFailed(ref.Name, brain.Failure.Error)
	case brain.Finished:
		return true, nil
	}
	inTime, cancel := r.inRunTime(ctx)
	defer cancel()
	connected, lose := context.WithCancelCause(inTime)
	defer lose(nil)
	go func() {
		r.engine.Workspaces.Link.Agents.AwaitLoss(connected, ref, brainPatience)
		lose(problemBrainAway(ref.Name))
	}()
	seen := len(r.Events)
	r.await(connected, func() bool { return len(r.Events) > seen })
	return false, context.Cause(connected)
}

// handOver gives the agent the next message. If the worker dies before that is journalled, agentd knows the repeat.
func (r *runner) handOver(ctx context.Context) error {
	client, ref, err := r.taskRef()
	if err != nil {
		return err
	}
	task, rounds, agent := api.Task{TaskRef: ref}, r.Responder.Unsent[:1], r.brain()
	if r.Responder.Resumed {
		task.Task, rounds = resumedTask, r.Responder.Unsent
	}
	for _, round := range rounds {
		task.Seq, task.Task = round.Seq, joinLines(task.Task, taskText(round))
		if tab := r.engine.shown(round.Message.Tab); tab != nil {
			task.TabURL = tab.URL
		}
	}
	if err := r.engine.Guard.Hand(r.errand("task"), agent.Name, &task.Task, &task.TabURL); err != nil {
		return err
	}
	r.waiting(func() {
		if err = problemBrainAway(agent.Name); r.engine.Workspaces.Link.Agents.Has(ctx, agent, linkPatience) {
			limited, cancel := client.Briefly(ctx)
			defer cancel()
			_, err = daemon.Call(limited, client, api.GiveTask, task)
		}
	})
	if daemon.Is(err, api.CodeNotFound) {
		return problemBrainAway(agent.Name)
	} else if err != nil {
		return err
	}
	return r.record(events.Event{Handed: &events.Handed{Through: task.Seq}})
}

// taskText is a message, and then the tabs and files that came with it.
func taskText(round *chat.Round) string {
	text := round.Message.Text
	for _, read := range round.Calls {
		text = joinLines(text, read.Text)
	}
	return text
}

// releaseBrain frees the agent of a run that has ended, and tells it if it has not finished.
func (s *session) releaseBrain() {
	if !s.brained() {
		return
	}
	defer s.engine.brains.CompareAndDelete(s.brain().Provider, s.ID)
	if client, ref, err := s.taskRef(); err == nil && !s.Responder.Finished {
		ctx, cancel := context.WithTimeout(context.Background(), withdrawPatience)
		defer cancel()
		_, _ = daemon.Call(ctx, client, api.WithdrawTask, ref) // an agent that does not hear has its next call refused
	}
}
