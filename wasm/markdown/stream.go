package markdown

import (
	"strings"
	"unicode/utf8"
)

const (
	// eagerBytes is the longest unfinished block that is rendered again on every change.
	eagerBytes = 4096
	// pieceBytes is how much of a backlog is rendered as one block, as each has a cost of its own in the core and in the page.
	pieceBytes = 16 << 10
	// maxOpenBytes is the longest unfinished block that is rendered. The rest of a longer one is plain text until it ends.
	maxOpenBytes = 64 << 10
)

// Stream renders a growing text in time linear in its length: a finished block is
// rendered once, and a long unfinished one only when it has grown by a sixteenth.
type Stream struct {
	// blocks have been rendered for good, and end at the offset done.
	blocks, done int
	// spills follow them, and end at the offset spilled. They stand in for a long unfinished block.
	spills, spilled int
	// scanned is the offset of the first line not yet seen whole; shown is how much was last rendered.
	scanned, shown int
	fence          string
	afterBlank     bool
}

// Update takes the whole text so far. The first keep blocks of earlier updates still
// stand, and blocks replace the rest. With nothing new to show, blocks is empty.
func (s *Stream) Update(text string) (keep int, blocks []string) {
	if keep = s.blocks; !TooLong(text) {
		blocks = s.finish(text)
	}
	if blocks == nil {
		keep += s.spills
	} else {
		s.spills, s.spilled = 0, s.done
	}
	open, grown := len(text)-s.spilled, len(text)-s.shown
	if blocks == nil && (grown == 0 || open > eagerBytes && grown < open/16) {
		return keep, nil
	}
	s.shown = len(text)
	if s.spills == 0 && open <= maxOpenBytes {
		return keep, append(blocks, HTML(text[s.done:]))
	}
	if s.spills == 0 {
		blocks = append(blocks, HTML(s.spill(text, maxOpenBytes)))
	}
	for len(text)-s.spilled > pieceBytes {
		blocks = append(blocks, asItIs(s.spill(text, pieceBytes)))
	}
	return keep, append(blocks, asItIs(text[s.spilled:]))
}

// finish renders the blocks that have ended since the last update.
func (s *Stream) finish(text string) (blocks []string) {
	ended := s.done
	render := func() {
		blocks = append(blocks, HTML(text[s.done:ended]))
		s.blocks, s.done = s.blocks+1, ended
	}
	for line := range strings.Lines(text[s.scanned:]) {
		if !strings.HasSuffix(line, "\n") {
			break
		}
		if s.startsBlock(line) {
			if ended = s.scanned; ended-s.done >= pieceBytes || len(text)-ended < eagerBytes {
				render()
			}
		}
		s.scanned += len(line)
	}
	if ended > s.done {
		render()
	}
	return blocks
}

// spill takes the next piece of a text that has more than size bytes left. It ends with a line if it can.
func (s *Stream) spill(text string, size int) string {
	rest := text[s.spilled:]
	if lineEnd := strings.LastIndexByte(rest[:size], '\n'); lineEnd >= size/2 {
		size = lineEnd + 1
	} else {
		for least := size - utf8.UTFMax; size > least && !utf8.RuneStart(rest[size]); {
			size--
		}
	}
	s.spills, s.spilled = s.spills+1, s.spilled+size
	return rest[:size]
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
