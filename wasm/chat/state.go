// Package chat folds a journal's events into state. It does no I/O and reads no
// clock, so the same events always give the same state.
package chat

import (
	"cmp"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
)

const (
	titleRunes = 60
	// forwardedText leaves new work to the user's own thread, or every subtask would do it.
	forwardedText = "[The user has added this. Keep to any limit or correction in it. New work in it is not your part.]\n"
)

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
	Options settings.ChatOptions
	Threads map[string]*Thread
	Calls   map[string]*Call
	// Replies holds every reply's round by Seq, dropped or not.
	Replies map[int]*Round
	// Approvals are keyed by the Seq of the event that asked.
	Approvals map[int]*Approval
	Run       Run
	// Passes are those of the latest run that a workflow drove, as far as it has got.
	Passes []*Pass
	// SessionSeq is the event from which the browser process is the latest run's. Earlier tab IDs are void.
	SessionSeq int
	Usage      events.Usage
	// Days is the usage by local date.
	Days map[string]events.Usage
	// MemoryUndoneSinceRun means that the user has undone a write to memory since a run last started.
	MemoryUndoneSinceRun bool
	// Sources are what answers can cite, in the order of their numbers. savedAt has the event of each.
	Sources []events.Source
	savedAt []int
	// Researches holds the latest state of each, by ID, and Research is the latest of all.
	Researches map[int]*events.Research
	Research   *events.Research
	Standing
	Sent
	Library
	Files
	Responder Responder
	// Deferred is the latest call that an outside agent was told to wait for.
	Deferred  *events.Deferred
	updatedAt int64
}

// Replay returns the state that the events add up to.
func Replay(id string, stored []events.Event) *State {
	s := &State{
		ID:         id,
		Messages:   map[string]*events.Message{},
		Threads:    map[string]*Thread{"": {}},
		Calls:      map[string]*Call{},
		Replies:    map[int]*Round{},
		Days:       map[string]events.Usage{},
		Approvals:  map[int]*Approval{},
		Run:        Run{Ended: events.Idle, open: map[string]*Approval{}},
		Researches: map[int]*events.Research{},
		Sent:       Sent{byRequest: map[string]*Receipt{}, byInput: map[string]*Call{}, unheard: map[string]*Call{}},
		Standing:   newStanding(),
		Library:    Library{Redrawn: map[int]int{}, Kept: map[int]*Kept{}},
		Files:      Files{Changed: map[int][]*ChangedFile{}, Uncovered: map[int][]*Call{}},
		Responder:  Responder{Heard: map[string]bool{}, Actions: map[int][]*Action{}},
	}
	for _, event := range stored {
		s.Apply(event)
	}
	return s
}

// Exists reports whether anything has been said in the chat. Until then it is not listed.
func (s *State) Exists() bool { return len(s.Messages)+len(s.Replies) > 0 }

// Main returns the conversation that the user takes part in.
func (s *State) Main() *Thread { return s.Threads[""] }

// Apply adds one event. It passes over kinds that it does not know.
func (s *State) Apply(e events.Event) {
	s.Events = append(s.Events, e)
	if e.Started == nil {
		s.Run.worked = s.Run.Worked(e.At).Milliseconds()
	}
	s.Run.lastAt = e.At
	if e.Spawned != nil {
		s.spawn(e)
	}
	thread := s.Threads[e.Thread]
	thread.LastAt = e.At
	switch e.Kind() {
	case events.KindMessage:
		s.receive(e)
	case events.KindStarted:
		s.start(e)
	case events.KindDelivered:
		s.deliver(thread)
	case events.KindOffered:
		thread.offer(e.Offered)
	case events.KindNote:
		thread.note(e)
		s.widen(e.Note.Scopes)
		s.Deferred = cmp.Or(e.Note.Deferred, s.Deferred)
	case events.KindReply:
		s.reply(thread, e)
	case events.KindAsked:
		s.ask(e)
	case events.KindAnswered:
		s.answer(e.Answered)
	case events.KindIntent:
		call := s.Calls[e.Intent.Call]
		if call.Intent, call.IntentAt = e.Intent, e.At; !e.Intent.Reads {
			thread.Changed++
		}
		s.withdraw(call.ID)
	case events.KindResult:
		s.settle(thread, e.Result)
	case events.KindCounted:
		thread.count(e.Counted)
	case events.KindCompacted:
		thread.compact(e.Seq, e.Compacted)
	case events.KindStopAsked:
		s.Run.StopAsked = true
	case events.KindEnded:
		s.end(e)
	case events.KindConfigured:
		s.Options = *e.Configured
	case events.KindHelped:
		s.spend(thread, e.Helped.Exchange)
		if e.Helped.Purpose == events.ForAdvice {
			s.Calls[e.Helped.About].Advised = true
		}
		if e.Helped.Purpose == events.ForMend {
			s.Passes[len(s.Passes)-1].GaveUp = true
		}
	case events.KindReviewed:
		s.Replies[e.Reviewed.Answer].Review = e.Reviewed
	case events.KindFinished:
		thread.Finished = e.Finished
	case events.KindTakenOver:
		s.Run.Paused = true
	case events.KindHandedBack:
		s.handBack(e)
	case events.KindPass:
		s.pass(e)
	case events.KindResearch:
		s.Research, s.Researches[e.Research.ID] = e.Research, e.Research
	case events.KindBriefed:
		if thread.Briefing = *e.Briefed; e.Briefed.Private {
			s.noteRead(catalog.Memories.Scope())
		}
	case events.KindRemembered:
		s.Calls[e.Remembered.Call].Memory = &MemoryWrite{Seq: e.Seq, Changes: e.Remembered.Changes}
	case events.KindConfirmed:
		s.Calls[e.Confirmed.Call].Confirmed = &e.Confirmed.Card
	case events.KindReceipt:
		s.noteReceipt(e)
	case events.KindUnremembered:
		s.unremember(e.Unremembered.Seq)
	case events.KindReverted:
		s.revert(e.Reverted)
	case events.KindHanded:
		s.Responder.hand(e.Handed)
	case events.KindReported:
		s.hear(e)
	case events.KindTitled:
		s.Title = e.Titled.Title
	case events.KindShelved:
		s.shelve(e.Shelved.Shelf, e.At)
	case events.KindPinned:
		s.pin(e.Pinned)
	case events.KindRewound:
		s.rewind(e)
	case events.KindCopied:
		s.detach(e.Copied.Imported)
	case events.KindUnknown, events.KindCreated, events.KindSpawned:
	}
}

func (s *State) receive(e events.Event) {
	message := e.Message
	// Writing in a chat takes it off its shelf.
	s.Messages[message.ID], s.updatedAt, s.Shelf, s.shelvedAt = message, e.At, "", 0
	s.Attachments, s.Run.denied = append(s.Attachments, message.Attachments...), nil
	if s.Title == "" {
		s.Title = Clip(cmp.Or(message.Text, message.Skill), titleRunes)
	}
	if message.Tab != nil {
		s.UserTab, s.Main().Page = message.Tab.ID, message.Tab.URL
	} else if !message.Aside || message.Page != "" {
		s.Main().Page = message.Page
	}
	s.widen(message.Scopes)
	s.Run.Alike = nil
	s.Main().Inbox = append(s.Main().Inbox, &Round{Seq: e.Seq, Kind: UserRound, Text: message.Text, Message: message})
	for _, thread := range s.Main().Unfinished() {
		thread.Inbox = append(thread.Inbox, &Round{Seq: e.Seq, Kind: UserRound, Text: forwardedText + message.Text})
	}
}

func (s *State) widen(scopes []string) {
	for _, scope := range scopes {
		s.Grants[events.Need{Kind: events.NeedScope, Scope: scope}] = true
	}
}

func (s *State) deliver(thread *Thread) {
	for _, round := range thread.Inbox {
		var reads []events.Call
		if round.Message != nil {
			reads, thread.Asking = round.Message.Reads, round
		}
		if round.Message != nil && s.Run.Driver.Is(events.Responder) {
			s.Responder.Unsent = append(s.Responder.Unsent, round)
		}
		s.add(thread, round, reads)
		thread.Trail = nil
	}
	thread.Inbox = nil
}

func (s *State) reply(thread *Thread, e events.Event) {
	s.Replies[e.Seq] = &Round{Seq: e.Seq, Kind: ReplyRound, Text: e.Reply.Text, Reply: e.Reply}
	s.add(thread, s.Replies[e.Seq], e.Reply.Calls)
	if !e.Reply.Abandoned {
		thread.Last = e.Reply.Exchange
	}
	// An outside agent may go on for hours, so each of its calls has a run's limits to itself.
	if thread.Parent == nil && s.Run.Driver.IsOutsideAgent() {
		s.Run.worked, s.Run.Usage = 0, events.Usage{}
	}
	thread.Steps++
	s.spend(thread, e.Reply.Exchange)
	s.Run.Restarts = 0
}

func (s *State) spend(thread *Thread, exchange events.Exchange) {
	usage := exchange.Usage
	s.Usage, s.Run.Usage, s.Days[exchange.Day] = s.Usage.Plus(usage), s.Run.Usage.Plus(usage), s.Days[exchange.Day].Plus(usage)
	for each := range thread.Lineage() {
		each.Usage = each.Usage.Plus(usage)
	}
}

func (s *State) spawn(e events.Event) {
	spawned := e.Spawned
	round := &Round{Seq: e.Seq, Kind: UserRound, Text: spawned.Brief}
	thread := &Thread{ID: e.Thread, Parent: s.Threads[spawned.Parent], Spawned: spawned, TaskSeq: e.Seq, Asking: round, Tab: spawned.Tab}
	s.Threads[e.Thread] = thread
	if s.noteRead(spawned.Read...); thread.HasDriver() {
		s.Passes = nil
	}
	s.Calls[spawned.Call].Threads = append(s.Calls[spawned.Call].Threads, thread)
	s.add(thread, round, spawned.Calls)
}

// Info returns the chat's line in the list.
func (s *State) Info() wire.ChatInfo {
	info := wire.ChatInfo{ID: s.ID, Title: s.Title, UpdatedAt: s.updatedAt, Status: s.Status(), Shelf: s.Shelf, ShelvedAt: s.shelvedAt, Pins: s.pins, Tops: s.topPins()}
	info.Unattended, info.Replaced = s.Run.Active && s.Run.Unattended != nil, len(s.Redrawn) > 0
	if driver := s.Run.Driver; driver != nil {
		info.Driver = &events.Driver{Kind: driver.Kind, Name: driver.Name}
	}
	return info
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
