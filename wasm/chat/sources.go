package chat

import "outrigger/shared/events"

func (s *State) save(sources []events.Source) {
	for _, source := range sources {
		s.Sources, s.savedAt = append(s.Sources, source), append(s.savedAt, len(s.Events))
	}
}

// SourcesBefore returns the sources that were saved before an event. Source N is at index N-1.
func (s *State) SourcesBefore(seq int) []events.Source {
	count := len(s.Sources)
	for count > 0 && s.savedAt[count-1] >= seq {
		count--
	}
	return s.Sources[:count]
}
