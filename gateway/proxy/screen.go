package proxy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/gateway/filter"
)

// screen reads an answer's events for the filter and the record. The text, the reasoning and each call's arguments are
// strands of their own, as a match may be split within any of them.
type screen struct {
	filter  *filter.Filter
	strands map[string]*strand
	order   []*strand
	// current are the strands that the latest event with any text added to.
	current []*strand
	// rule is the first that matched.
	rule                      string
	events                    int
	finished                  bool
	inputTokens, outputTokens int64
}

type strand struct {
	label   string
	scanner *filter.Scanner
	text    strings.Builder
	// escape is the start of a JSON escape that an event cut in two.
	escape string
}

// mark is how far each strand of an event had got with it.
type mark []position

type position struct {
	strand *strand
	read   int
}

func newScreen(rules *filter.Filter) *screen {
	return &screen{filter: rules, strands: map[string]*strand{}}
}

// read takes what a streamed event or a whole reply holds.
func (s *screen) read(found reading) (m mark) {
	s.events++
	s.inputTokens, s.outputTokens = max(s.inputTokens, found.inputTokens), max(s.outputTokens, found.outputTokens)
	s.finished = s.finished || found.finished
	var touched []*strand
	for _, piece := range found.pieces {
		if piece.whole {
			if s.hasRead(piece) {
				continue
			}
			piece.strand = "whole " + strconv.Itoa(len(s.order))
		}
		strand := s.write(piece)
		touched, m = append(touched, strand), append(m, position{strand, strand.scanner.Read()})
	}
	if len(touched) > 0 {
		// A strand that the model has left holds nothing back, so it is judged as if it had ended.
		for _, left := range s.current {
			if s.rule == "" && !slices.Contains(touched, left) {
				s.rule = left.scanner.End()
			}
		}
		s.current = touched
	}
	return m
}

// hasRead reports whether a whole text is that of a strand, or its arguments after a call's name. Its event needs no mark,
// as it waits behind those that brought the text.
func (s *screen) hasRead(p piece) bool {
	if p.isJSON {
		p.text, _ = unescape(p.text)
	}
	return slices.ContainsFunc(s.order, func(earlier *strand) bool {
		name, ok := strings.CutSuffix(earlier.text.String(), p.text)
		return ok && earlier.label == p.label && (name == "" || p.isJSON && strings.HasSuffix(name, " "))
	})
}

func (s *screen) write(p piece) *strand {
	to := s.strands[p.strand]
	if to == nil {
		to = &strand{label: p.label, scanner: s.filter.Scanner()}
		s.strands[p.strand], s.order = to, append(s.order, to)
	}
	if p.isJSON {
		p.text, to.escape = unescape(to.escape + p.text)
	}
	to.text.WriteString(p.text)
	if s.rule == "" {
		s.rule = to.scanner.Write(p.text)
	}
	return to
}

// unescape turns a piece of JSON into the characters that it stands for, and returns an unfinished escape apart.
func unescape(text string) (plain, rest string) {
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '\\')
		if at < 0 {
			return out.String() + text, ""
		}
		out.WriteString(text[:at])
		end := at + escapeSize(text[at:])
		if end > len(text) {
			return out.String(), text[at:]
		}
		out.WriteString(gjson.Parse(`"` + text[at:end] + `"`).Str)
		text = text[end:]
	}
}

func escapeSize(text string) int {
	switch {
	case !strings.HasPrefix(text, `\u`):
		return len(`\n`)
	case len(text) >= 4 && strings.ContainsRune("dD", rune(text[2])) && strings.ContainsRune("89abAB", rune(text[3])):
		return len(`\ud83d\ude00`)
	}
	return len(`\u5bc6`)
}

// clears reports whether an event may go to the caller.
func (s *screen) clears(m mark) bool {
	return s.rule == "" && !slices.ContainsFunc(m, func(p position) bool {
		return slices.Contains(s.current, p.strand) && p.read > p.strand.scanner.Clear()
	})
}

// end judges the answer as complete, and returns the rule that blocks it, or "".
func (s *screen) end() string {
	for _, strand := range s.order {
		if s.rule == "" {
			s.rule = strand.scanner.End()
		}
	}
	return s.rule
}

// output is the answer in plain text, with what the user sees first.
func (s *screen) output() string {
	var said, rest []string
	for _, strand := range s.order {
		if strand.label == "" {
			said = append(said, strand.text.String())
		} else {
			rest = append(rest, strand.label+strand.text.String())
		}
	}
	return strings.Join(append(said, rest...), "\n")
}
