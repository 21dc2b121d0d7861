package chat

import (
	"cmp"
	"slices"

	"outrigger/shared/events"
)

// Responder is how far an outside agent has got with the user's messages.
type Responder struct {
	// Unsent are the messages that it is yet to be given. Resumed means that they take up a task which it had before.
	Unsent  []*Round
	Resumed bool
	// Unaccepted counts the tasks that it was given and has said nothing of, and unfinished those that it accepted.
	Unaccepted, unfinished int
	// Finished means that it has ended every task that it accepted. Failure is set if one failed.
	Finished bool
	Failure  *events.Report
	// Heard holds the IDs of its reports.
	Heard map[string]bool
	// Actions holds what it says it did, by the events that changed each.
	Actions map[int][]*Action
	open    []*Action
}

// Action is an outside agent's own account of a step, which passed no gate.
type Action struct {
	events.Report
	Seq    int
	Millis int64
}

// startResponder runs before the inbox is delivered.
func (s *State) startResponder(cause events.Cause) {
	r, main := &s.Responder, s.Main()
	r.Finished, r.Failure, r.unfinished = false, nil, 0
	if cause == events.ByDriver {
		return
	}
	if cause != events.ByResume || !s.Run.Driver.Is(events.Responder) {
		r.Unsent = nil
	}
	r.Unaccepted, r.Resumed = 0, cause == events.ByResume && len(r.Unsent) == 0
	// To resume a task, or to answer it again, is to be given it again.
	if s.Run.Driver.Is(events.Responder) && len(r.Unsent)+len(main.Inbox) == 0 && main.Asking != nil {
		r.Unsent = []*Round{main.Asking}
	}
}

func (r *Responder) hand(handed *events.Handed) {
	r.Unsent = slices.DeleteFunc(slices.Clone(r.Unsent), func(round *Round) bool { return round.Seq <= handed.Through })
	r.Unaccepted, r.Resumed, r.Finished = r.Unaccepted+1, false, false
}

func (s *State) hear(e events.Event) {
	r, report := &s.Responder, e.Reported
	r.Heard[report.ID] = true
	if s.Run.Driver.Is(events.Responder) {
		s.Run.worked, s.Run.Restarts = 0, 0
	}
	switch report.Kind {
	case events.TaskAccepted:
		if r.Unaccepted > 0 {
			r.Unaccepted, r.unfinished, r.Finished = r.Unaccepted-1, r.unfinished+1, false
		}
	case events.TaskFailed:
		r.Failure = report
		fallthrough
	case events.TaskCompleted:
		// An agent need not say that it accepts a task.
		if r.unfinished == 0 {
			r.Unaccepted = max(r.Unaccepted-1, 0)
		}
		r.unfinished = max(r.unfinished-1, 0)
		r.Finished = r.unfinished == 0
	case events.AgentAction:
		s.act(e)
	}
}

// act starts an action, or ends the oldest open one of that name.
func (s *State) act(e events.Event) {
	r, report := &s.Responder, e.Reported
	action := &Action{Report: *report, Seq: e.Seq}
	at := slices.IndexFunc(r.open, func(open *Action) bool { return open.Action == report.Action })
	if report.Outcome == "" {
		r.open = append(r.open, action)
	} else if at >= 0 {
		action = r.open[at]
		r.open = slices.Delete(r.open, at, at+1)
		action.Description = cmp.Or(report.Description, action.Description)
		action.Outcome, action.Error, action.Millis = report.Outcome, report.Error, e.At-s.Events[action.Seq-1].At
	}
	r.Actions[e.Seq] = []*Action{action}
}

// closeActions gives up on the actions whose end was never reported.
func (r *Responder) closeActions(seq int) {
	for _, action := range r.open {
		action.Outcome, r.Actions[seq] = events.Unknown, append(r.Actions[seq], action)
	}
	r.open = nil
}
