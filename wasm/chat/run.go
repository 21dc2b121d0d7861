package chat

import (
	"slices"
	"time"

	"outrigger/shared/events"
)

// ResumeWithin is how long an unfinished run can be resumed.
const ResumeWithin = 7 * 24 * time.Hour

const handBackText = "[The user took over the browser and has handed it back. Pages may have changed: look before you act.]"

// Run is the chat's latest run.
type Run struct {
	Active    bool
	StopAsked bool
	// Paused means that the user has taken over.
	Paused bool
	// Ended is how it ended, once it is not Active.
	Ended     events.Status
	Session   string
	StartedAt int64
	// Seq is the event that started or resumed it.
	Seq   int
	Usage events.Usage
	// Driver is nil where a model makes the calls.
	Driver *events.Driver
	// Unattended is set if a schedule started it.
	Unattended *events.Unattended
	// Alike are the needs that the user allowed for all like actions. A message from the user ends them, as does the run.
	Alike []events.Need
	// Restarts counts the worker's restarts since the run last got anywhere.
	Restarts int
	// worked is the time charged to the run up to the event at lastAt.
	worked, lastAt int64
	// open holds the approvals that wait for an answer, by call.
	open map[string]*Approval
	// denied are the approvals that the user has denied since they last wrote.
	denied []*Approval
}

func (s *State) start(e events.Event) {
	started, main := e.Started, s.Main()
	if started.Session != s.Run.Session {
		s.SessionSeq, s.Run.Session = e.Seq, started.Session
		clear(s.OwnTabs)
		for _, thread := range s.Threads {
			thread.Tab = 0
		}
	}
	if started.Tab != nil {
		main.Tab, main.URL = started.Tab.ID, started.Tab.URL
	}
	if started.Cause == events.ByRestart {
		// A run that waits for the user cannot be what ended the worker.
		if s.Status() == events.Running {
			s.Run.Restarts++
		}
		for call, approval := range s.Run.open {
			if !approval.outlivesWorker() {
				s.withdraw(call)
			}
		}
		return
	}
	s.resumeRegeneration(e)
	driver := started.Driver
	// A responder is the chat's choice of model, which the user may have changed since.
	if started.Cause == events.ByResume && driver == nil && !s.Run.Driver.Is(events.Responder) {
		driver = s.Run.Driver
	} else {
		s.Passes = nil
	}
	s.Run = Run{Active: true, Session: started.Session, StartedAt: e.At, Seq: e.Seq, Driver: driver, lastAt: e.At, open: s.Run.open}
	s.Run.Unattended = started.Unattended
	for _, thread := range s.Threads {
		thread.Steps, thread.Ceiling, thread.Failures, thread.Trail = 0, 0, 0, nil
	}
	if started.Cause == events.ByResume {
		main.takeUpSubtasks()
	} else if len(main.Inbox) > 0 {
		main.TaskSeq, main.Retries, main.made, main.spent = main.Inbox[0].Seq, 0, nil, 0
	}
	s.updatedAt, s.UndoneSinceRun, s.MemoryUndoneSinceRun = e.At, nil, false
	s.startResponder(started.Cause)
	s.deliver(main)
}

// takeUpSubtasks lets the calls that had started subtasks go on with them.
func (t *Thread) takeUpSubtasks() {
	for _, call := range t.Open {
		for _, child := range call.Threads {
			call.Abandoned = false
			child.takeUpSubtasks()
		}
	}
}

func (s *State) handBack(e events.Event) {
	s.Run.Paused = false
	for _, thread := range s.Threads {
		if thread.Finished == nil {
			thread.Inbox = append(thread.Inbox, &Round{Seq: e.Seq, Kind: NoteRound, Text: handBackText})
		}
	}
}

// HandedBack reports whether the user has had the browser since the model was last told anything.
func (t *Thread) HandedBack() bool {
	return slices.ContainsFunc(t.Inbox, func(round *Round) bool { return round.Kind == NoteRound })
}

func (s *State) end(e events.Event) {
	s.Run.Active, s.Run.Ended, s.updatedAt = false, e.Ended.Status, e.At
	s.closeFiles(e.Seq)
	s.Responder.closeActions(e.Seq)
	s.closeApprovals()
	for _, thread := range s.Threads {
		for _, call := range thread.Open {
			// Noted now, as a subtask that is not resumed never settles its calls.
			if !call.Abandoned {
				s.doubt(call)
			}
			call.Abandoned = true
		}
	}
	s.endRegeneration(e)
	s.deliver(s.Main())
}

// Worked returns the time that the run has used by now, leaving out waits for the user and downtime.
func (r Run) Worked(now int64) time.Duration {
	worked := r.worked
	if r.Active && !r.Paused && len(r.open) == 0 {
		worked += now - r.lastAt
	}
	return time.Duration(worked) * time.Millisecond
}

// Status is the state of the latest run.
func (s *State) Status() events.Status {
	switch {
	case !s.Run.Active:
		return s.Run.Ended
	case s.Run.Paused:
		return events.Paused
	case len(s.Run.open) > 0:
		return events.Waiting
	default:
		return events.Running
	}
}

// Resumable reports whether the latest run ended early, and recently enough to go on with.
func (s *State) Resumable(now time.Time) bool {
	if status := s.Status(); status != events.Interrupted && status != events.Stopped && status != events.Errored {
		return false
	}
	// An interruption is noticed only at the next start, so the age is that of the run's last work.
	for _, event := range slices.Backward(s.Events) {
		if event.Note != nil && event.Note.Restored {
			return false
		}
		if event.Started != nil || event.Reply != nil || event.Intent != nil || event.Result != nil {
			return now.Sub(time.UnixMilli(event.At)) < ResumeWithin
		}
	}
	return false
}
