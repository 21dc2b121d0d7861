package markdown

import "strings"

// eagerBytes is the longest unfinished block that is rendered again on every change.
const eagerBytes = 4096

// Stream renders a growing text in time linear in its length: a finished block is
// rendered once, and a long unfinished one only when it has grown by a sixteenth.
type Stream struct {
	// blocks have been rendered for good, and end at the offset done.
	blocks, done int
	// scanned is the offset of the first line not yet seen whole; shown is how much was last rendered.
	scanned, shown int
	fence          string
	afterBlank     bool
}

// Update takes the whole text so far. The first keep blocks of earlier updates still
// stand, and blocks replace the rest. With nothing new to show, blocks is empty.
func (s *Stream) Update(text string) (keep int, blocks []string) {
	keep = s.blocks
	for line := range strings.Lines(text[s.scanned:]) {
		if !strings.HasSuffix(line, "\n") {
			break
		}
		if s.startsBlock(line) {
			blocks = append(blocks, HTML(text[s.done:s.scanned]))
			s.blocks, s.done = s.blocks+1, s.scanned
		}
		s.scanned += len(line)
	}
	open, grown := len(text)-s.done, len(text)-s.shown
	if blocks == nil && (grown == 0 || open > eagerBytes && grown < open/16) {
		return keep, nil
	}
	s.shown = len(text)
	return keep, append(blocks, HTML(text[s.done:]))
}

func (s *Stream) startsBlock(line string) bool {
	trimmed := strings.TrimSpace(line)
	starts := s.afterBlank && s.fence == "" && trimmed != "" && line[0] != ' ' && line[0] != '\t'
	s.afterBlank = trimmed == ""
	switch {
	case s.fence != "":
		if strings.HasPrefix(trimmed, s.fence) && strings.Trim(trimmed, s.fence[:1]) == "" {
			s.fence = ""
		}
	case strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"):
		s.fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
	}
	return starts
}
