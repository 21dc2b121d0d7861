package outside

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
)

// A lent run takes an outside agent's calls. Each is journalled under the ID that agentd gave it, so one that
// is sent again after a restart is answered from the journal.

// LentIdle is how long a run waits for the next call, holding on to its tabs and offering Stop.
const LentIdle = time.Minute

var (
	problemWithdrawn = i18n.Fail("withdrawn", "The outside agent stopped waiting for this call.", "外部智能体已不再等待此次调用。")
	refusedTakenOver = run.Refusal("the user has taken over. Try again once they have handed back.")
	errChatDeleted   = errors.New("the chat was deleted")

	noticeLent = i18n.T("%s, an outside agent, is using this browser.", "外部智能体 %s 正在使用此浏览器。")
)

type lent struct{}

func (lent) Terms() run.Terms { return outsideTerms }

// Next waits for the agent's next call.
func (lent) Next(ctx context.Context, r run.Handle) (finished bool, err error) {
	idle, cancel := context.WithDeadline(ctx, time.UnixMilli(r.State().Main().LastAt).Add(LentIdle))
	defer cancel()
	hasWork := func() bool { return len(r.State().Main().Open)+len(r.State().Main().Inbox) > 0 || r.State().Run.Paused }
	r.Await(idle, hasWork)
	return !hasWork() && ctx.Err() == nil, nil
}

// Lend runs an outside agent's call in that agent's chat, and returns once it has ended. If ctx
// ends with daemon.ErrWithdrawn the call is stopped; with any other cause it goes on.
func (g *Agents) Lend(ctx context.Context, sent api.AgentCall) api.AgentResult {
	if sent.Report != nil {
		return g.hear(ctx, sent)
	}
	result := api.AgentResult{ID: sent.ID}
	calls, err := catalog.Translate(sent.Tool, string(sent.Args))
	serve := func(s *session.Chat) error { return g.serve(ctx, s, sent, calls, &result) }
	switch {
	case err != nil:
		err = run.Failure("%v. Nothing was run; correct the call.", err)
	case sent.Chat != "":
		err = g.Runs.With(sent.Chat, serve)
	default:
		err = g.inOwnChat(sent.Agent, serve)
	}
	if ending, ok := errors.AsType[run.Verdict](err); ok {
		result.Outcome, result.Text = ending.Outcome, ending.Text
	} else if err != nil {
		result.Outcome, result.Text = events.Failed, "Error: "+err.Error()
	}
	return result
}

// inOwnChat calls use with the first of an agent's chats for which it does not return errChatDeleted.
func (g *Agents) inOwnChat(agent api.Agent, use func(*session.Chat) error) error {
	for number := 0; ; number++ {
		if err := g.Runs.With(g.ChatOf(agent, number), use); !errors.Is(err, errChatDeleted) {
			return err
		}
	}
}

// ChatOf names an agent's chat. It has a new one in each browser process, and after the user deletes the last.
func (g *Agents) ChatOf(agent api.Agent, number int) string {
	return fmt.Sprintf("%s%.12x-%d", chatsOfToken(agent), sha256.Sum256([]byte(g.Session+"\n"+agent.ID)), number)
}

func (g *Agents) serve(ctx context.Context, s *session.Chat, sent api.AgentCall, calls []events.Call, result *api.AgentResult) error {
	id := "lent_" + sent.ID
	patience, cancel := context.WithTimeout(ctx, api.UserPatience-time.Duration(sent.WaitedMillis)*time.Millisecond)
	defer cancel()
	owed := func() bool { return isOwed(s.State(), id) }
	// An agent's calls take turns.
	s.Await(ctx, func() bool {
		state := s.State()
		return state.Calls[id] != nil || owed() || !s.Running() || !state.Run.Driver.IsOutsideAgent() || state.Run.Paused || len(state.Main().Open) == 0 && !state.Run.StopAsked
	})
	if s.State().Calls[id] == nil {
		take := g.take
		switch {
		case ctx.Err() != nil:
			return run.Verdict{Outcome: events.Skipped, Text: "Not run: the call was withdrawn."}
		case s.State().Shelf == events.Deleted && sent.Chat == "":
			return errChatDeleted
		case owed() || calls[0].Tool == catalog.PickUp:
			return g.pickUp(patience, s, sent, id, calls, result)
		case sent.Chat != "":
			take = g.takeForTask
		}
		if err := take(s, sent.Agent, id, calls); err != nil {
			return err
		}
	}
	ended := func() bool { return hasEnded(s, id) }
	s.Await(patience, ended)
	s.Await(ctx, func() bool { return ended() || s.State().Status() == events.Waiting })
	switch {
	case ended():
	case errors.Is(context.Cause(ctx), daemon.ErrWithdrawn):
		s.Cancel(problemWithdrawn)
	case ctx.Err() == nil:
		return putOff(s, id)
	}
	g.hand(s, sent, id, result)
	return nil
}

func hasEnded(s *session.Chat, id string) bool {
	last := chat.Latest(s.State().Calls[id].Round.Calls, 1)[0]
	return !s.Running() || last.Result != nil || last.Abandoned
}

// hand words a call's result for the agent, by the way out.
func (g *Agents) hand(s *session.Chat, sent api.AgentCall, id string, result *api.AgentResult) {
	g.report(g.Runs.Main(s), s.State().Calls[id].Round, result)
	if err := g.Guard.Hand(run.ErrandOf(g.Runs.Main(s), sent.Tool), sent.Agent.Name, &result.Text); err != nil {
		result.Text, result.Image = "The result is withheld: "+err.Error(), nil
	}
}

// take journals a new call, and starts a run for it if there is none.
func (g *Agents) take(s *session.Chat, agent api.Agent, id string, calls []events.Call) error {
	if err := s.CloseStalled(); err != nil {
		return err
	}
	state := s.State()
	switch {
	case state.Status() == events.Stopped && state.Run.Driver.Is(events.Lent):
		return refusedStopped(state.Title)
	case state.Run.Active && (state.Run.Paused || !state.Run.Driver.Is(events.Lent)):
		return refusedTakenOver
	}
	if err := g.checkNotStopped(state, agent); err != nil {
		return err
	}
	if err := g.needsTab(g.Runs.Main(s), &calls[0]); err != nil {
		return err
	}
	added := append(append(introduce(s, agent), startingSite(state, calls[0])...), events.Event{Reply: &events.Reply{Calls: numbered(id, calls)}})
	if state.Run.Active {
		return s.Commit(added...)
	}
	return s.Start(append([]events.Event{s.StartedBy(events.Driver{Kind: events.Lent, Name: agent.Name}, nil)}, added...)...)
}

// numbered gives the first call the ID, and the others IDs that follow from it.
func numbered(id string, calls []events.Call) []events.Call {
	for i := range calls {
		if calls[i].ID = id; i > 0 {
			calls[i].ID += "_" + strconv.Itoa(i)
		}
	}
	return calls
}

// introduce opens an agent's own chat, if it is new.
func introduce(s *session.Chat, agent api.Agent) []events.Event {
	if s.State().Exists() {
		return nil
	}
	return []events.Event{
		{Titled: &events.Titled{Title: agent.Name}},
		{Note: &events.Note{Text: "[An outside agent made the calls that follow.]", Shown: new(noticeLent.With(agent.Name))}},
	}
}
