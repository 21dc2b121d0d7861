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
	// rewound holds the first and last Seq of each stretch that was taken back.
	rewound [][2]int
}

func (s *State) file(e events.Event) {
	switch {
	case e.Titled != nil:
		s.Title = e.Titled.Title
	case e.Shelved != nil && e.Shelved.Shelf == events.Listed:
		s.Shelf, s.shelvedAt = "", 0
	case e.Shelved != nil:
		s.Shelf, s.shelvedAt = e.Shelved.Shelf, e.At
	case e.Pinned != nil:
		s.pins = slices.DeleteFunc(slices.Clone(s.pins), func(seq int) bool { return seq == e.Pinned.Seq })
		if e.Pinned.On {
			s.pins = append(s.pins, e.Pinned.Seq)
		}
	case e.Rewound != nil:
		s.rewind(e.Rewound.From, e.Seq)
	case e.Copied != nil:
		s.detach(e.Copied.Imported)
	}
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
	switch e := s.Events[seq-1]; {
	case e.Message != nil:
		return e.Message.Text
	case e.Reply != nil && e.Thread == "":
		return e.Reply.Text
	default:
		return ""
	}
}

func (s *State) rewind(from, to int) {
	s.rewound = append(s.rewound, [2]int{from, to})
	s.pins = slices.DeleteFunc(slices.Clone(s.pins), s.Rewound)
	main := s.Main()
	main.Rounds = slices.DeleteFunc(slices.Clone(main.Rounds), func(round *Round) bool { return round.Seq >= from })
	for _, thread := range s.Threads {
		thread.Open = slices.DeleteFunc(slices.Clone(thread.Open), func(call *Call) bool {
			if call.Round.Seq >= from && call.Intent != nil && call.Intent.Fingerprint != "" {
				s.Unsure[call.Intent.Fingerprint] = true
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
