package agent

import (
	"context"
	"errors"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
)

var errNotItsChat = errors.New("the chat is no longer this agent's")

// answersTo reports whether the chat's latest run was given to that agent.
func (s *session) answersTo(agent api.Agent) bool {
	return s.brained() && s.Shelf != events.Deleted && strings.HasPrefix(settings.AgentProvider+agent.ID, s.brain().Provider+"/")
}

// takeForTask journals a call that belongs to a task.
func (r *runner) takeForTask(agent api.Agent, id string, calls []events.Call) error {
	switch {
	case r.cancel == nil || !r.answersTo(agent):
		return &verdict{events.Refused, "Refused: the user stopped this task, or it has ended. Do no more of it. " +
			"To use the browser for something else, first send notifications/task_failed."}
	case r.Run.Paused:
		return refusedTakenOver
	}
	if err := r.needsTab(&calls[0]); err != nil {
		return err
	}
	return r.commit(events.Event{Reply: &events.Reply{Calls: numbered(id, calls)}})
}

// hear journals an agent's report in the chat of its task. Text that has no such chat goes to the agent's own.
func (e *Engine) hear(ctx context.Context, sent api.AgentCall) api.AgentResult {
	result, err := api.AgentResult{ID: sent.ID, Outcome: events.Succeeded}, errNotItsChat
	if sent.Chat != "" {
		err = e.with(sent.Chat, func(s *session) error {
			err := s.hearOfTask(ctx, sent)
			result.TaskOpen = s.cancel != nil && s.answersTo(sent.Agent) && !s.Responder.Finished
			return err
		})
	}
	if errors.Is(err, errNotItsChat) && sent.Report.Kind == events.AgentMessage {
		err = e.inOwnChat(sent.Agent, func(s *session) error { return s.hearUnasked(sent) })
	}
	if err != nil && !errors.Is(err, errNotItsChat) {
		result.Outcome, result.Text = events.Unknown, err.Error()
	}
	return result
}

// reported returns the events of a report, with masked values put back for the user.
func (s *session) reported(sent *api.AgentReport) []events.Event {
	report := *sent
	report.Text, report.Description, report.Error = s.restore(report.Text), s.restore(report.Description), s.restore(report.Error)
	if report.Kind != events.AgentMessage {
		return []events.Event{{Reported: &report.Report}}
	}
	return []events.Event{{Reported: &report.Report}, {Reply: &events.Reply{Text: report.Text}}}
}

func (s *session) hearOfTask(ctx context.Context, sent api.AgentCall) error {
	// A quick agent answers before its task is journalled as given, and sends on before its run has wound down.
	s.await(ctx, func() bool {
		driving := s.cancel != nil && s.brained() && !s.Run.Paused && len(s.Main().Open) == 0
		return !driving || len(s.Responder.Unsent)+len(s.Main().Inbox) == 0 && !s.Responder.Finished
	})
	report, ended := sent.Report, s.Run.Ended
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.Responder.Heard[report.ID]:
		return nil
	case !s.answersTo(sent.Agent):
		return errNotItsChat
	case s.Run.Active || report.Kind == events.AgentMessage:
		return s.commit(s.reported(report)...)
	case report.Kind == events.TaskAccepted && s.Responder.Unaccepted > 0 && s.Responder.Finished && ended != events.Stopped:
		started := &events.Started{Cause: events.ByDriver, Session: s.engine.Session, Driver: s.Run.Driver}
		return s.start(append([]events.Event{{Started: started}}, s.reported(report)...)...)
	default:
		return nil
	}
}

func (s *session) hearUnasked(sent api.AgentCall) error {
	switch {
	case s.Shelf == events.Deleted:
		return errChatDeleted
	case s.Responder.Heard[sent.Report.ID]:
		return nil
	case s.Run.Active && s.lent():
		return s.commit(s.reported(sent.Report)...)
	case s.Run.Active || s.Status() == events.Stopped:
		return errNotItsChat
	}
	opening := append([]events.Event{s.startedBy(events.Driver{Kind: events.Lent, Name: sent.Agent.Name}, nil)}, s.introduce(sent.Agent)...)
	return s.commit(append(append(opening, s.reported(sent.Report)...), events.Event{Ended: &events.Ended{Status: events.Done}})...)
}
