package chat

import (
	"slices"

	"outrigger/shared/events"
)

// setAside is an answer that is being made again. It is back in its place whenever that has ended with no new one.
type setAside struct {
	stretch [2]int
	rounds  []*Round
	pins    []int
	isBack  bool
}

// Kept says why a run left the earlier answer in place.
type Kept struct{ Filtered bool }

func (s *State) putAside(from, to int) *setAside {
	aside := &setAside{stretch: [2]int{from, to}}
	aside.rounds = slices.DeleteFunc(slices.Clone(s.Main().Rounds), func(round *Round) bool { return round.Seq != from })
	aside.pins = slices.DeleteFunc(slices.Clone(s.pins), func(seq int) bool { return seq != from })
	return aside
}

// endRegeneration brings the earlier answer back in place of an unfinished one. The steps that were taken meanwhile stay.
func (s *State) endRegeneration(e events.Event) {
	aside, main := s.aside, s.Main()
	if aside == nil || aside.isBack {
		return
	}
	answer := main.Answer()
	filtered := answer != nil && answer.Reply.Filtered
	if !filtered && (answer != nil || e.Ended.Status == events.Done) {
		s.aside = nil
		return
	}
	from := aside.stretch[0]
	s.rewound = slices.DeleteFunc(s.rewound, func(stretch [2]int) bool { return stretch == aside.stretch })
	main.Rounds = slices.DeleteFunc(slices.Clone(main.Rounds), func(round *Round) bool {
		unfinished := round.Seq > from && round.Reply != nil && (round.Reply.Abandoned || round.Reply.Filtered)
		if unfinished {
			s.rewound = append(s.rewound, [2]int{round.Seq, round.Seq})
		}
		return unfinished
	})
	// It follows those steps, as some providers refuse two replies in a row.
	at := slices.IndexFunc(main.Rounds, func(round *Round) bool { return round.Seq > from && round.Kind == UserRound })
	if at < 0 {
		at = len(main.Rounds)
	}
	main.Rounds, s.pins = slices.Insert(main.Rounds, at, aside.rounds...), slices.Concat(s.pins, aside.pins)
	aside.isBack, s.Redrawn[e.Seq], s.Kept[e.Seq] = true, from, &Kept{Filtered: filtered}
}

// resumeRegeneration sets an answer that came back aside again if the run is resumed. Any other run leaves it for good.
func (s *State) resumeRegeneration(e events.Event) {
	aside, main := s.aside, s.Main()
	if aside == nil || !aside.isBack {
		return
	}
	if s.aside = nil; e.Started.Cause != events.ByResume {
		return
	}
	from := aside.stretch[0]
	s.aside, s.Redrawn[e.Seq] = s.putAside(from, aside.stretch[1]), from
	s.takeOut(aside.stretch)
	main.Rounds = slices.DeleteFunc(slices.Clone(main.Rounds), func(round *Round) bool { return round.Seq == from })
}
