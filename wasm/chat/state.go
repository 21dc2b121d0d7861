// Package chat folds a journal's events into state. It does no I/O and reads no
// clock, so the same events always give the same state.
package chat

import (
	"strings"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

// ResumeWithin is how long an unfinished run can be resumed.
const ResumeWithin = 7 * 24 * time.Hour

const titleRunes = 60

// State is a chat as its events leave it.
type State struct {
	ID     string
	Events []events.Event
	Title  string
	// Messages holds the user's messages by ID.
	Messages    map[string]*events.Message
	Attachments []events.File
	// UserTab is the tab that the user's latest message was sent from.
	UserTab int
	Threads map[string]*Thread
	Calls   map[string]*Call
	// Approvals are keyed by the Seq of the event that asked.
	Approvals map[int]*Approval
	Run       Run
	Usage     events.Usage
	Standing
	updatedAt int64
}

// Run is the chat's latest run.
type Run struct {
	Active    bool
	StopAsked bool
	// Ended is how it ended, once it is not Active.
	Ended     events.Status
	Session   string
	StartedAt int64
	// Restarts counts the worker's restarts since the run last got anywhere.
	Restarts int
	// worked is the time charged to the run up to the event at lastAt.
	worked, lastAt int64
	// open holds the approvals that wait for an answer, by call.
	open map[string]*Approval
}

// Replay returns the state that the events add up to.
func Replay(id string, stored []events.Event) *State {
	s := &State{
		ID:        id,
		Messages:  map[string]*events.Message{},
		Threads:   map[string]*Thread{"": {}},
		Calls:     map[string]*Call{},
		Approvals: map[int]*Approval{},
		Run:       Run{Ended: events.Idle, open: map[string]*Approval{}},
		Standing:  newStanding(),
	}
	for _, event := range stored {
		s.Apply(event)
	}
	return s
}

// Main returns the conversation that the user takes part in.
func (s *State) Main() *Thread { return s.Threads[""] }

// Apply adds one event. It passes over kinds that it does not know.
func (s *State) Apply(e events.Event) {
	s.Events = append(s.Events, e)
	if e.Started == nil {
		s.Run.worked = s.Run.Worked(e.At).Milliseconds()
	}
	s.Run.lastAt = e.At
	thread := s.Threads[e.Thread]
	switch {
	case e.Message != nil:
		s.receive(e)
	case e.Started != nil:
		s.start(e)
	case e.Delivered != nil:
		s.deliver()
	case e.Offered != nil:
		thread.offer(e.Offered)
	case e.Note != nil:
		thread.Rounds = append(thread.Rounds, &Round{Seq: e.Seq, Kind: NoteRound, Text: e.Note.Text})
	case e.Reply != nil:
		s.reply(thread, e)
	case e.Asked != nil:
		s.ask(e)
	case e.Answered != nil:
		s.answer(e.Answered)
	case e.Intent != nil:
		s.Calls[e.Intent.Call].Intent = e.Intent
	case e.Result != nil:
		s.settle(thread, e.Result)
	case e.Counted != nil:
		thread.count(e.Counted)
	case e.Compacted != nil:
		thread.compact(e.Seq, e.Compacted)
	case e.StopAsked != nil:
		s.Run.StopAsked = true
	case e.Ended != nil:
		s.end(e)
	}
}

func (s *State) receive(e events.Event) {
	message := e.Message
	s.Messages[message.ID], s.updatedAt = message, e.At
	s.Attachments = append(s.Attachments, message.Attachments...)
	if s.Title == "" {
		s.Title = Clip(message.Text, titleRunes)
	}
	if message.Tab != nil {
		s.UserTab = message.Tab.ID
	}
	for _, scope := range message.Scopes {
		s.Grants[events.Need{Kind: events.NeedScope, Scope: scope}] = true
	}
	s.Main().Inbox = append(s.Main().Inbox, e)
}

func (s *State) deliver() {
	main := s.Main()
	for _, e := range main.Inbox {
		round := &Round{Seq: e.Seq, Kind: UserRound, Text: e.Message.Text, Message: e.Message}
		s.add(main, round, e.Message.Reads)
		main.Asking = round
	}
	main.Inbox = nil
}

func (s *State) start(e events.Event) {
	started, main := e.Started, s.Main()
	if started.Session != s.Run.Session {
		clear(s.OwnTabs)
		for _, thread := range s.Threads {
			thread.Tab = 0
		}
	}
	if started.Tab != nil {
		main.Tab, main.URL = started.Tab.ID, started.Tab.URL
	}
	if started.Cause == events.ByRestart {
		s.Run.Restarts++
		s.closeApprovals()
		return
	}
	s.Run = Run{Active: true, Session: started.Session, StartedAt: e.At, lastAt: e.At, open: s.Run.open}
	for _, thread := range s.Threads {
		thread.Steps, thread.Ceiling = 0, 0
	}
	if started.Cause == events.ByMessage && len(main.Inbox) > 0 {
		main.TaskSeq = main.Inbox[0].Seq
	}
	s.updatedAt = e.At
	s.deliver()
}

func (s *State) reply(thread *Thread, e events.Event) {
	s.add(thread, &Round{Seq: e.Seq, Kind: ReplyRound, Text: e.Reply.Text, Reply: e.Reply}, e.Reply.Calls)
	if !e.Reply.Abandoned {
		thread.Last = e.Reply.Exchange
	}
	thread.Steps++
	s.Usage = s.Usage.Plus(e.Reply.Exchange.Usage)
	s.Run.Restarts = 0
}

func (s *State) end(e events.Event) {
	s.Run.Active, s.Run.Ended, s.updatedAt = false, e.Ended.Status, e.At
	s.closeApprovals()
	for _, thread := range s.Threads {
		for _, call := range thread.Open {
			call.Abandoned = true
		}
	}
	if e.Ended.Status == events.Done {
		clear(s.Unsure)
	}
	s.deliver()
}

// Worked returns the time that the run has used by now, leaving out waits for the user and downtime.
func (r Run) Worked(now int64) time.Duration {
	worked := r.worked
	if r.Active && len(r.open) == 0 {
		worked += now - r.lastAt
	}
	return time.Duration(worked) * time.Millisecond
}

// Status is the state of the latest run.
func (s *State) Status() events.Status {
	switch {
	case !s.Run.Active:
		return s.Run.Ended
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
	// An interruption is noticed at the next start, so its age is that of the event before.
	last := len(s.Events) - 1
	if s.Run.Ended == events.Interrupted {
		last--
	}
	return now.Sub(time.UnixMilli(s.Events[last].At)) < ResumeWithin
}

// Info returns the chat's line in the list.
func (s *State) Info() wire.ChatInfo {
	return wire.ChatInfo{ID: s.ID, Title: s.Title, UpdatedAt: s.updatedAt, Status: s.Status()}
}

// Clip returns text on one line and at most limit runes long.
func Clip(text string, limit int) string {
	var kept []rune
	for word := range strings.FieldsSeq(text) {
		if kept = append(append(kept, ' '), []rune(word)...); len(kept) > limit+1 {
			return string(kept[1:limit]) + "…"
		}
	}
	return strings.TrimSpace(string(kept))
}
