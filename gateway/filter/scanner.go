package filter

import "regexp/syntax"

// Scanner follows one text. Package regexp cannot say that a match is under way, so this steps the patterns'
// automata itself, a character at a time. How the text is cut into pieces therefore makes no difference.
type Scanner struct {
	filter *Filter
	// read counts characters. last is the latest as patterns see it, and lastFolded as words do.
	read             int
	last, lastFolded rune
	words            []thread
	machines         []machine
	folded           []rune
	spare            []thread
}

// thread is a match under way: where it is in the trie or program, and the character at which it began.
type thread struct{ at, began int }

func (f *Filter) Scanner() *Scanner {
	s := &Scanner{filter: f, last: -1, lastFolded: ' ', machines: make([]machine, len(f.patterns))}
	for i, p := range f.patterns {
		s.machines[i] = machine{pattern: p, visited: make([]int, len(p.program.Inst))}
	}
	return s
}

// Write reads the next piece, and returns the rule that has matched, or "".
func (s *Scanner) Write(piece string) string {
	for _, r := range piece {
		if !isInvisible(r) {
			if rule := s.step(r); rule != "" {
				return rule
			}
		}
		s.read++
	}
	return ""
}

// End returns the rule that would match if the text ended here, or "". The text may still go on.
func (s *Scanner) End() string {
	if word := s.endedWord(); word != "" {
		return word
	}
	for i := range s.machines {
		if s.machines[i].expand(s.last, -1, s.read) {
			return s.machines[i].text
		}
	}
	return ""
}

// Read returns how many characters were written.
func (s *Scanner) Read() int { return s.read }

// Clear returns how many characters, from the first on, can be part of no match whatever follows.
func (s *Scanner) Clear() int {
	first := s.read
	if len(s.words) > 0 {
		first = s.words[0].began
	}
	for i := range s.machines {
		if threads := s.machines[i].threads; len(threads) > 0 {
			first = min(first, threads[0].began)
		}
	}
	return first
}

func (s *Scanner) step(r rune) string {
	s.folded = appendFolded(s.folded[:0], r)
	for _, part := range s.folded {
		if word := s.stepWords(part); word != "" {
			return word
		}
	}
	r = narrow(r)
	for i := range s.machines {
		m := &s.machines[i]
		if m.expand(s.last, r, s.read) {
			return m.text
		}
		m.consume(r)
	}
	s.last = r
	return ""
}

func (s *Scanner) stepWords(r rune) string {
	if r == ' ' && s.lastFolded == ' ' {
		return ""
	}
	if !joins(s.lastFolded, r) {
		if word := s.endedWord(); word != "" {
			return word
		}
		s.words = append(s.words, thread{0, s.read})
	}
	next := s.spare[:0]
	for _, t := range s.words {
		if node := s.filter.edges[edge{t.at, r}]; node != 0 {
			next = append(next, thread{node, t.began})
		}
	}
	s.words, s.spare, s.lastFolded = next, s.words, r
	return ""
}

func (s *Scanner) endedWord() string {
	for _, t := range s.words {
		if word := s.filter.ends[t.at]; word != "" {
			return word
		}
	}
	return ""
}

// machine runs one pattern. Its threads stay in the order in which they began.
type machine struct {
	pattern
	// threads have consumed the last character. waiting are what they lead to, which need another.
	threads, waiting []thread
	// visited holds, for each instruction, the last round that reached it.
	visited []int
	round   int
}

// expand follows every path that needs no character between two neighbours, and reports whether one ends in a match.
func (m *machine) expand(before, after rune, position int) bool {
	m.round++
	m.waiting = m.waiting[:0]
	context := syntax.EmptyOpContext(before, after)
	for _, t := range m.threads {
		if m.follow(t, context) {
			return true
		}
	}
	return m.follow(thread{m.program.Start, position}, context)
}

func (m *machine) follow(t thread, context syntax.EmptyOp) bool {
	if m.visited[t.at] == m.round {
		return false
	}
	m.visited[t.at] = m.round
	inst := &m.program.Inst[t.at]
	onward := thread{int(inst.Out), t.began}
	switch inst.Op {
	case syntax.InstMatch:
		return true
	case syntax.InstFail:
		return false
	case syntax.InstAlt, syntax.InstAltMatch:
		return m.follow(onward, context) || m.follow(thread{int(inst.Arg), t.began}, context)
	case syntax.InstEmptyWidth:
		return syntax.EmptyOp(inst.Arg)&^context == 0 && m.follow(onward, context)
	case syntax.InstNop, syntax.InstCapture:
		return m.follow(onward, context)
	}
	m.waiting = append(m.waiting, t)
	return false
}

func (m *machine) consume(r rune) {
	m.threads = m.threads[:0]
	for _, t := range m.waiting {
		if inst := &m.program.Inst[t.at]; inst.MatchRune(r) {
			m.threads = append(m.threads, thread{int(inst.Out), t.began})
		}
	}
}
