package llm

import "strings"

const thinkOpen, thinkClose = "<think>", "</think>"

type thinkState int

const (
	beforeThought thinkState = iota
	inThought
	afterThought
	inAnswer
)

// thinkSplitter parts a leading <think> block from the answer, wherever the chunks break.
// A tag later in the text is the model's own words, and stays.
type thinkSplitter struct {
	out   *draft
	state thinkState
	// held may turn out to be the start of a tag.
	held string
}

func (s *thinkSplitter) write(delta string) {
	text := s.held + delta
	s.held = ""
	if s.state == beforeThought || s.state == afterThought {
		text = strings.TrimLeft(text, " \t\r\n")
	}
	switch {
	case text == "":
	case s.state == inThought:
		s.writeThought(text)
	case s.state == beforeThought && strings.HasPrefix(text, thinkOpen):
		s.state = inThought
		s.write(text[len(thinkOpen):])
	case s.state == beforeThought && strings.HasPrefix(thinkOpen, text):
		s.held = text
	default:
		s.state = inAnswer
		s.out.addText(text)
	}
}

func (s *thinkSplitter) writeThought(text string) {
	thought, answer, closed := strings.Cut(text, thinkClose)
	if tag := strings.LastIndexByte(text, '<'); !closed && tag >= 0 && strings.HasPrefix(thinkClose, text[tag:]) {
		thought, s.held = text[:tag], text[tag:]
	}
	s.out.addReasoning(thought)
	if closed {
		s.state = afterThought
		s.write(answer)
	}
}

func (s *thinkSplitter) flush() {
	if s.state == inThought {
		s.out.addReasoning(s.held)
	} else {
		s.out.addText(s.held)
	}
	s.held = ""
}
