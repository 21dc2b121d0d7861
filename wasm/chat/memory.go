package chat

import (
	"strings"
	"unicode"

	"outrigger/shared/events"
)

// MemoryWrite is what a call wrote to memory.
type MemoryWrite struct {
	Seq     int
	Changes []events.MemoryChange
	Undone  bool
}

// WriteAt returns the call whose write to memory an event announced, or nil.
func (s *State) WriteAt(seq int) *Call {
	if seq < 1 || seq > len(s.Events) || s.Events[seq-1].Remembered == nil {
		return nil
	}
	return s.Calls[s.Events[seq-1].Remembered.Call]
}

func (s *State) unremember(seq int) {
	call := s.WriteAt(seq)
	call.Memory.Undone, call.Undone, s.MemoryUndoneSinceRun = true, true, true
}

// Visible drops the characters that a model would read and a person would not see. Joiners stay, for the scripts that need them.
func Visible(text string) string {
	return strings.Map(func(r rune) rune {
		hidden := unicode.In(r, unicode.Cc, unicode.Cf) || r > 0xffff && unicode.Is(unicode.Variation_Selector, r)
		if hidden && !strings.ContainsRune("\n\t\u200c\u200d", r) {
			return -1
		}
		return r
	}, text)
}
