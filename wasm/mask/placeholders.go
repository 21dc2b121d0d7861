package mask

import (
	"iter"
	"strings"
)

// A placeholder is a kind and some letters, as in [PHONE_kqzmwtab]. A mark may follow that picks one spelling: [PHONE_kqzmwtab_rdxoe].
const (
	idLetters       = 8
	spellingLetters = 5
	maxKind         = 20
)

type placeholder struct {
	from, to  int
	id, mark  string
	bracketed bool
}

func (p placeholder) kind() Kind { return Kind(p.id[:len(p.id)-idLetters-1]) }

// placeholders yields all that looks like one, also as models write them: bare, or escaped for Markdown or a URL.
func placeholders(text string) iter.Seq[placeholder] {
	return func(yield func(placeholder) bool) {
		for at := 0; ; {
			next := strings.IndexByte(text[at:], '_')
			if next < 0 {
				return
			}
			bar := at + next
			kindEnd := len(strings.TrimSuffix(text[:bar], `\`))
			from, to := at+skipBack(text[at:], max(kindEnd-at, 0), isUpper), skip(text, bar+1, isLower)
			if from >= kindEnd || to-bar-1 != idLetters {
				at = bar + 1
				continue
			}
			if strings.HasSuffix(text[:from+1], "%5B") && from+1 < kindEnd {
				from++
			}
			found := placeholder{from: from, to: to, id: text[from:kindEnd] + text[bar:to]}
			if rest := strings.TrimPrefix(text[to:], `\`); strings.HasPrefix(rest, "_") && skip(rest, 1, isLower) == 1+spellingLetters {
				to = len(text) - len(rest) + 1 + spellingLetters
				found.mark, found.to = rest[:1+spellingLetters], to
			}
			for _, pair := range [][2]string{{`\[`, `\]`}, {"[", "]"}, {"%5B", "%5D"}} {
				if !found.bracketed && strings.HasSuffix(text[at:from], pair[0]) && strings.HasPrefix(text[to:], pair[1]) {
					found.from, found.to, found.bracketed = from-len(pair[0]), to+len(pair[1]), true
				}
			}
			if at = found.to; !yield(found) {
				return
			}
		}
	}
}

// replacePlaceholders leaves those for which value returns "".
func replacePlaceholders(text string, value func(placeholder) string) string {
	var out strings.Builder
	kept := 0
	for found := range placeholders(text) {
		if replacement := value(found); replacement != "" {
			out.WriteString(text[kept:found.from])
			out.WriteString(replacement)
			kept = found.to
		}
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// Holds reports whether the text may hold a placeholder.
func Holds(text string) bool {
	for range placeholders(text) {
		return true
	}
	return false
}

// Count returns the number of distinct values that a text has placeholders for.
func Count(text string) int {
	seen := map[string]bool{}
	for found := range placeholders(text) {
		if found.bracketed {
			seen[found.id] = true
		}
	}
	return len(seen)
}

// blankPlaceholders hides them from the detectors, so that masking twice is masking once.
func blankPlaceholders(text string) string {
	return replacePlaceholders(text, func(found placeholder) string {
		if !found.bracketed {
			return ""
		}
		return strings.Repeat("\x00", found.to-found.from)
	})
}

// Stream puts values back into text that arrives in pieces. It holds back the last word, which may be half a placeholder.
type Stream struct {
	Vault *Vault
	held  strings.Builder
}

// Write returns what can be shown now.
func (s *Stream) Write(delta string) string {
	cut := skipBack(delta, len(delta), func(c byte) bool { return isAlnum(c) || among(`_[]\%`, c) })
	var ready string
	if cut > 0 {
		s.held.WriteString(delta[:cut])
		ready = s.Flush()
	}
	s.held.WriteString(delta[cut:])
	return ready
}

// Flush returns what was held back.
func (s *Stream) Flush() string {
	defer s.held.Reset()
	return s.Vault.Restore(s.held.String())
}
