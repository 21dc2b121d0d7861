package knowledge

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

// maxWordBytes leaves out encoded data, which nobody searches for.
const maxWordBytes = 64

// particles say nothing alone. They still count within a pair.
const particles = "的了是在和与及或我你他她它们这那吗呢吧啊么什怎有要个之也都就把被"

// groupMarks set off thousands. A full stop or a plain space as often means something else.
const groupMarks = ",'’\u00a0\u2009\u202f"

// Terms yields what text is searched by, in order and with repeats: the stems of its words, less the commonest.
// Chinese, Japanese and Korean need no dictionary: each character is a term, and so is each pair of neighbours.
func Terms(text string) iter.Seq[string] { return new(Tokenizer).Terms(text) }

// Tokenizer remembers stems, which makes it several times faster than Terms over many texts. It is for one goroutine.
type Tokenizer struct{ stems map[string]string }

// Terms is as the function of that name.
func (t *Tokenizer) Terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var word []byte
		endWord := func() bool {
			term := t.stem(word)
			word = word[:0]
			return term == "" || yield(term)
		}
		previous, numberEnd := -1, 0
		for at, r := range text {
			r = narrow(r)
			if isDigit(r) && len(word) == 0 && at >= numberEnd {
				// Its groups stay terms too, as they may be the cells of a CSV row.
				digits, size := groupedNumber(text[at:])
				if numberEnd = at + size; digits != "" && !yield(digits) {
					return
				}
			}
			switch {
			case isUnspaced(r):
				end := at + utf8.RuneLen(r)
				if !endWord() || previous >= 0 && !yield(text[previous:end]) || !strings.ContainsRune(particles, r) && !yield(text[at:end]) {
					return
				}
				previous = at
				continue
			case unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r):
				word = utf8.AppendRune(word, unicode.ToLower(r))
			case !endWord():
				return
			}
			previous = -1
		}
		endWord()
	}
}

func narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - ('！' - '!')
	}
	return r
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// groupedNumber returns the digits and the size of a number such as 3,200 at the start of text, if there is one.
func groupedNumber(text string) (digits string, size int) {
	var read []byte
	group, kept, first := 0, 0, true
	for at := 0; len(read) <= maxWordBytes; {
		r, width := utf8.DecodeRuneInString(text[at:])
		if r = narrow(r); isDigit(r) {
			read, group, at = append(read, byte(r)), group+1, at+width
			continue
		}
		if group > 3 || group < 3 && !first {
			break
		}
		if !first {
			kept, size = len(read), at
		}
		if !strings.ContainsRune(groupMarks, r) {
			break
		}
		group, first, at = 0, false, at+width
	}
	return string(read[:kept]), size
}

func isUnspaced(r rune) bool {
	return r >= '一' && r <= '鿿' || r >= 0x2e80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// stem returns "" for a word that is not searched by.
func (t *Tokenizer) stem(word []byte) string {
	if len(word) == 0 || len(word) > maxWordBytes {
		return ""
	}
	if stem, known := t.stems[string(word)]; known {
		return stem
	}
	if t.stems == nil {
		t.stems = map[string]string{}
	}
	whole, stem := string(word), ""
	if !english.IsStopWord(whole) {
		stem = english.Stem(whole, true)
	}
	t.stems[whole] = stem
	return stem
}
