package budget

import (
	"iter"
	"log"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// Encoding takes quadratic time in an unbroken run, so text is counted in pieces.
	pieceBytes = 1024
	// seamTokens covers what a cut inside a run can hide, so that a count never falls short.
	seamTokens = 2
)

// Counter counts o200k_base tokens. Loading the vocabulary blocks the worker,
// so callers first try the length in bytes, which bounds the count from above.
type Counter struct {
	vocabulary func() vocabulary
}

// NewCounter returns a counter that reads its vocabulary file when it first counts.
func NewCounter(read func() ([]byte, error)) *Counter {
	return &Counter{sync.OnceValue(func() vocabulary {
		loaded, err := loadVocabulary(read)
		if err != nil {
			log.Println("counting bytes, as the vocabulary did not load:", err)
		}
		return loaded
	})}
}

// Count returns the tokens in text: exact, but for a small margin on each unbroken kilobyte.
func (c *Counter) Count(text string) int { return c.countUpTo(text, len(text)) }

// Fits reports whether text has at most limit tokens, counting no more than it must.
func (c *Counter) Fits(text string, limit int) bool {
	return len(text) <= limit || c.countUpTo(text, limit) <= limit
}

func (c *Counter) countUpTo(text string, limit int) int {
	if text == "" || c.vocabulary() == nil {
		return len(text)
	}
	total := 0
	for piece, margin := range pieces(text) {
		if total += min(c.vocabulary().count(piece)+margin, len(piece)); total > limit {
			break
		}
	}
	return total
}

// pieces splits text where the tokenizer would split it too, and yields each piece with its margin.
func pieces(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for len(text) > pieceBytes {
			end, margin := lastBoundary(text), 0
			if end == 0 {
				end, margin = runeStart(text, pieceBytes), seamTokens
			}
			if !yield(text[:end], margin) {
				return
			}
			text = text[end:]
		}
		yield(text, 0)
	}
}

func lastBoundary(text string) int {
	for at := runeStart(text, pieceBytes); at > 0; {
		before, size := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		endsWord := unicode.IsLetter(before) || unicode.IsDigit(before)
		if after == ' ' && !unicode.IsSpace(before) || endsWord && after != '\'' && (unicode.IsPunct(after) || after == '\n') {
			return at
		}
		at -= size
	}
	return 0
}

// runeStart moves at back to the start of the rune that it is in.
func runeStart(text string, at int) int {
	for back := 0; back < utf8.UTFMax-1 && at > 0 && at < len(text) && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return at
}
