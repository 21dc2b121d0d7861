package chat

import (
	"slices"

	"outrigger/shared/events"
)

// Library is how the user has filed the chat.
type Library struct {
	// Shelf is "" for a listed chat.
	Shelf     events.Shelf
	shelvedAt int64
	pins      []int
	// tops may name messages that were taken out, as a regeneration can bring one back.
	tops []int
	// rewound holds the first and last Seq of each stretch that was taken back.
	rewound [][2]int
	aside   *setAside
	// Redrawn has, for each event that took messages out of the transcript or put them back, the first of those.
	Redrawn map[int]int
	// Kept has the endings of the runs that failed to replace an answer.
	Kept map[int]*Kept
}

func (l *Library) shelve(shelf events.Shelf, at int64) {
	if shelf == events.Listed {
		shelf, at = "", 0
	}
	l.Shelf, l.shelvedAt = shelf, at
}

func (l *Library) pin(pinned *events.Pinned) {
	l.pins = slices.DeleteFunc(slices.Clone(l.pins), func(seq int) bool { return seq == pinned.Seq })
	if pinned.On {
		l.pins = append(l.pins, pinned.Seq)
	}
	l.tops = slices.DeleteFunc(l.tops, func(seq int) bool { return seq == pinned.Seq })
	if pinned.Top {
		l.tops = append(l.tops, pinned.Seq)
	}
}

func (l *Library) topPins() (tops []int) {
	for _, seq := range l.tops {
		if slices.Contains(l.pins, seq) {
			tops = append(tops, seq)
		}
	}
	return tops
}

// Rewound reports whether an event was taken out of the transcript.
func (l *Library) Rewound(seq int) bool {
	return slices.ContainsFunc(l.rewound, func(stretch [2]int) bool { return stretch[0] <= seq && seq <= stretch[1] })
}

// Said returns the text of a message in the transcript, the user's or the model's, or "" for any other event.
func (s *State) Said(seq int) string {
	if seq < 1 || seq > len(s.Events) || s.Rewound(seq) {
		return ""
	}
	e := &s.Events[seq-1]
	switch e.Kind() {
	case events.KindMessage:
		return e.Message.Text
	case events.KindReply:
		if e.Thread == "" {
			return e.Reply.Text
		}
	case events.KindUnknown, events.KindCreated, events.KindStarted, events.KindDelivered, events.KindOffered, events.KindNote,
		events.KindAsked, events.KindAnswered, events.KindIntent, events.KindResult, events.KindCounted, events.KindCompacted,
		events.KindStopAsked, events.KindEnded, events.KindConfigured, events.KindHelped, events.KindReviewed, events.KindSpawned,
		events.KindFinished, events.KindTakenOver, events.KindHandedBack, events.KindTitled, events.KindShelved, events.KindPinned,
		events.KindRewound, events.KindCopied, events.KindReverted, events.KindHanded, events.KindReported, events.KindPass,
		events.KindResearch, events.KindBriefed, events.KindRemembered, events.KindUnremembered, events.KindReceipt, events.KindConfirmed:
	}
	return ""
}

func (l *Library) takeOut(stretch [2]int) {
	l.rewound = append(l.rewound, stretch)
	l.pins = slices.DeleteFunc(slices.Clone(l.pins), l.Rewound)
}

func (s *State) rewind(e events.Event) {
	from := e.Rewound.From
	if s.aside, s.Redrawn[e.Seq] = nil, from; e.Rewound.UntilAnswered {
		s.aside = s.putAside(from, e.Seq)
	}
	s.takeOut([2]int{from, e.Seq})
	main := s.Main()
	main.Rounds = slices.DeleteFunc(slices.Clone(main.Rounds), func(round *Round) bool { return round.Seq >= from })
	for _, thread := range s.Threads {
		thread.Open = slices.DeleteFunc(slices.Clone(thread.Open), func(call *Call) bool {
			if call.Round.Seq >= from {
				s.doubt(call)
			}
			return call.Round.Seq >= from
		})
	}
	// Answering the same task again is another try of it.
	main.spent = len(main.made)
}

func (s *State) detach(imported bool) {
	s.Run.Session, s.Shelf, s.shelvedAt = "", "", 0
	if !imported {
		return
	}
	clear(s.Grants)
	for _, thread := range s.Threads {
		thread.Tools, thread.Briefing = nil, events.Briefing{}
	}
	for _, call := range s.Calls {
		call.Allowed = nil
	}
}
