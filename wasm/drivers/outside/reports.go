package outside

import (
	"context"
	"errors"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
)

var errNotItsChat = errors.New("the chat is no longer this agent's")

// answersTo reports whether the chat's latest run was given to that agent.
func answersTo(s *session.Chat, agent api.Agent) bool {
	state := s.State()
	return state.Run.Driver.Is(events.Responder) && state.Shelf != events.Deleted && strings.HasPrefix(settings.AgentProvider+agent.ID, responderOf(state).Provider+"/")
}

// takeForTask journals a call that belongs to a task.
func (g *Agents) takeForTask(s *session.Chat, agent api.Agent, id string, calls []events.Call) error {
	switch {
	case !s.Running() || !answersTo(s, agent):
		return run.Refusal("the user stopped this task, or it has ended. Do no more of it. " +
			"To use the browser for something else, first send notifications/task_failed.")
	case s.State().Run.Paused:
		return refusedTakenOver
	}
	if err := g.needsTab(g.Runs.Main(s), &calls[0]); err != nil {
		return err
	}
	return s.Commit(events.Event{Reply: &events.Reply{Calls: numbered(id, calls)}})
}

// hear journals an agent's report in the chat of its task. Text that has no such chat goes to the agent's own.
func (g *Agents) hear(ctx context.Context, sent api.AgentCall) api.AgentResult {
	result, err := api.AgentResult{ID: sent.ID, Outcome: events.Succeeded}, errNotItsChat
	if sent.Chat != "" {
		err = g.Runs.With(sent.Chat, func(s *session.Chat) error {
			err := g.hearOfTask(ctx, s, sent)
			result.TaskOpen = s.Running() && answersTo(s, sent.Agent) && !s.State().Responder.Finished
			return err
		})
	}
	if errors.Is(err, errNotItsChat) && sent.Report.Kind == events.AgentMessage {
		err = g.inOwnChat(sent.Agent, func(s *session.Chat) error { return g.hearUnasked(s, sent) })
	}
	if err != nil && !errors.Is(err, errNotItsChat) {
		result.Outcome, result.Text = events.Unknown, err.Error()
	}
	return result
}

// reported returns the events of a report, with masked values put back for the user.
func (g *Agents) reported(s *session.Chat, sent *api.AgentReport) []events.Event {
	r, report := g.Runs.Main(s), *sent
	report.Text, report.Description, report.Error = run.Restore(r, report.Text), run.Restore(r, report.Description), run.Restore(r, report.Error)
	if report.Kind != events.AgentMessage {
		return []events.Event{{Reported: &report.Report}}
	}
	return []events.Event{{Reported: &report.Report}, {Reply: &events.Reply{Text: report.Text}}}
}

func (g *Agents) hearOfTask(ctx context.Context, s *session.Chat, sent api.AgentCall) error {
	// A quick agent answers before its task is journalled as given, and sends on before its run has wound down.
	s.Await(ctx, func() bool {
		state := s.State()
		driving := s.Running() && state.Run.Driver.Is(events.Responder) && !state.Run.Paused && len(state.Main().Open) == 0
		return !driving || len(state.Responder.Unsent)+len(state.Main().Inbox) == 0 && !state.Responder.Finished
	})
	state := s.State()
	report, ended := sent.Report, state.Run.Ended
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case state.Responder.Heard[report.ID]:
		return nil
	case !answersTo(s, sent.Agent):
		return errNotItsChat
	case state.Run.Active || report.Kind == events.AgentMessage:
		return s.Commit(g.reported(s, report)...)
	case report.Kind == events.TaskAccepted && state.Responder.Unaccepted > 0 && state.Responder.Finished && ended != events.Stopped:
		started := &events.Started{Cause: events.ByDriver, Session: s.Session(), Driver: state.Run.Driver}
		return s.Start(append([]events.Event{{Started: started}}, g.reported(s, report)...)...)
	default:
		return nil
	}
}

func (g *Agents) hearUnasked(s *session.Chat, sent api.AgentCall) error {
	state := s.State()
	switch {
	case state.Shelf == events.Deleted:
		return errChatDeleted
	case state.Responder.Heard[sent.Report.ID]:
		return nil
	case state.Run.Active && state.Run.Driver.Is(events.Lent):
		return s.Commit(g.reported(s, sent.Report)...)
	case state.Run.Active || state.Status() == events.Stopped:
		return errNotItsChat
	}
	opening := append([]events.Event{s.StartedBy(events.Driver{Kind: events.Lent, Name: sent.Agent.Name}, nil)}, introduce(s, sent.Agent)...)
	return s.Commit(append(append(opening, g.reported(s, sent.Report)...), events.Event{Ended: &events.Ended{Status: events.Done}})...)
}
