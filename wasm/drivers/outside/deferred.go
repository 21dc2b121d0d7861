package outside

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
)

// A user may take an hour, and an agent's client gives up within a minute. So the agent is told to wait, and its call
// goes on without it. Until it has the result, none of its calls is run: one of them may be that call again.

const howToPickUp = `Call browser_wait with {"condition":"user"} for its result, as often as it takes.`

var (
	stillWaiting = run.Verdict{Outcome: api.Waiting, Text: "Waiting for the user, who has been notified. The call stays open and goes on when they answer, so do not make it again. " + howToPickUp}
	stillRunning = run.Verdict{Outcome: api.Waiting, Text: "The user has answered, and the call is under way. Do not make it again. " + howToPickUp}
	notItsTurn   = run.Verdict{Outcome: events.Skipped, Text: "Not run: an earlier call of yours had to wait for the user, and you do not have its result yet. " + howToPickUp}
)

// isOwed reports whether the agent has yet to get a deferred result. agentd may send the call that picked it up again.
func isOwed(state *chat.State, id string) bool {
	deferred := state.Deferred
	if deferred == nil {
		return false
	}
	// A responder's next task starts afresh.
	isOfEarlierTask := state.Run.Driver.Is(events.Responder) && state.Calls[deferred.Call].Round.Seq < state.Run.Seq
	return deferred.PickedUpBy == id || deferred.PickedUpBy == "" && !isOfEarlierTask
}

// putOff tells the agent to wait for a call.
func putOff(s *session.Chat, id string) error {
	note := &events.Note{Text: "[The outside agent was told to wait for the user.]", Deferred: &events.Deferred{Call: id}}
	if err := s.Commit(events.Event{Note: note}); err != nil {
		return err
	}
	return stillWaiting
}

// pickUp answers with the result of the deferred call, if that ends before ctx does. Making the same call again asks for it too.
func (g *Agents) pickUp(ctx context.Context, s *session.Chat, sent api.AgentCall, id string, calls []events.Call, result *api.AgentResult) error {
	if s.State().Deferred == nil {
		return run.Failure("no call of yours waits for the user.")
	}
	deferred := s.State().Deferred.Call
	same := func(made *chat.Call, again events.Call) bool {
		return made.Tool == again.Tool && made.Args == again.Args
	}
	if calls[0].Tool != catalog.PickUp && !slices.EqualFunc(s.State().Calls[deferred].Round.Calls, calls, same) {
		return notItsTurn
	}
	if s.Await(ctx, func() bool { return hasEnded(s, deferred) }); !hasEnded(s, deferred) {
		if s.State().Status() == events.Running {
			return stillRunning
		}
		return stillWaiting
	}
	if s.State().Deferred.PickedUpBy == "" {
		note := &events.Note{Text: "[The outside agent picked up the result.]", Deferred: &events.Deferred{Call: deferred, PickedUpBy: id}}
		if err := s.Commit(events.Event{Note: note}); err != nil {
			return err
		}
	}
	g.hand(s, sent, deferred, result)
	return nil
}
