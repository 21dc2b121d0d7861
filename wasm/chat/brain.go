package chat

import (
	"cmp"
	"slices"

	"outrigger/shared/events"
)

// Brain is how far an outside agent has got with the user's messages.
type Brain struct {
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

// startBrain runs before the inbox is delivered.
func (s *State) startBrain(cause events.Cause) {
	b, main := &s.Brain, s.Main()
	b.Finished, b.Failure, b.unfinished = false, nil, 0
	if cause == events.ByDriver {
		return
	}
	if cause != events.ByResume || !s.Run.Driver.Is(events.Brain) {
		b.Unsent = nil
	}
	b.Unaccepted, b.Resumed = 0, cause == events.ByResume && len(b.Unsent) == 0
	// To resume a task, or to answer it again, is to be given it again.
	if s.Run.Driver.Is(events.Brain) && len(b.Unsent)+len(main.Inbox) == 0 && main.Asking != nil {
		b.Unsent = []*Round{main.Asking}
	}
}

func (b *Brain) hand(handed *events.Handed) {
	b.Unsent = slices.DeleteFunc(slices.Clone(b.Unsent), func(round *Round) bool { return round.Seq <= handed.Through })
	b.Unaccepted, b.Resumed, b.Finished = b.Unaccepted+1, false, false
}

func (s *State) hear(e events.Event) {
	b, report := &s.Brain, e.Reported
	b.Heard[report.ID] = true
	if s.Run.Driver.Is(events.Brain) {
		s.Run.worked, s.Run.Restarts = 0, 0
	}
	switch report.Kind {
	case events.TaskAccepted:
		if b.Unaccepted > 0 {
			b.Unaccepted, b.unfinished, b.Finished = b.Unaccepted-1, b.unfinished+1, false
		}
	case events.TaskFailed:
		b.Failure = report
		fallthrough
	case events.TaskCompleted:
		// An agent need not say that it accepts a task.
		if b.unfinished == 0 {
			b.Unaccepted = max(b.Unaccepted-1, 0)
		}
		b.unfinished = max(b.unfinished-1, 0)
		b.Finished = b.unfinished == 0
	case events.AgentAction:
		s.act(e)
	}
}

// act starts an action, or ends the oldest open one of that name.
func (s *State) act(e events.Event) {
	b, report := &s.Brain, e.Reported
	action := &Action{Report: *report, Seq: e.Seq}
	at := slices.IndexFunc(b.open, func(open *Action) bool { return open.Action == report.Action })
	if report.Outcome == "" {
		b.open = append(b.open, action)
	} else if at >= 0 {
		action = b.open[at]
		b.open = slices.Delete(b.open, at, at+1)
		action.Description = cmp.Or(report.Description, action.Description)
		action.Outcome, action.Error, action.Millis = report.Outcome, report.Error, e.At-s.Events[action.Seq-1].At
	}
	b.Actions[e.Seq] = []*Action{action}
}

// closeActions gives up on the actions whose end was never reported.
func (b *Brain) closeActions(seq int) {
	for _, action := range b.open {
		action.Outcome, b.Actions[seq] = events.Unknown, append(b.Actions[seq], action)
	}
	b.open = nil
}
