package budget

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	headPercent  = 70
	markerFormat = "\n[… %d characters cut …]\n"
	markerTokens = 14
)

// Cut returns text in at most limit tokens: if it must, 70% head and 30% tail around a marker.
func (c *Counter) Cut(text string, limit int) string {
	if c.Fits(text, limit) {
		return text
	}
	// Tokens can merge or split at the two seams, so the first try may not fit.
	for room := limit - markerTokens; room > 0; room -= 1 + room/20 {
		head := c.take(text, room*headPercent/100, fromStart)
		rest := text[len(head):]
		tail := c.take(rest, room-room*headPercent/100, fromEnd)
		cut := head + fmt.Sprintf(markerFormat, utf8.RuneCountInString(rest[:len(rest)-len(tail)]))
		// Outside text must not lose the tag that marks it.
		if inData(text[:len(text)-len(tail)]) && !inData(head) {
			cut += "<data>"
		}
		cut += tail
		if c.Fits(cut, limit) {
			return cut
		}
	}
	return ""
}

func inData(before string) bool {
	return strings.LastIndex(before, "<data>") > strings.LastIndex(before, "</data>")
}

// side splits about size bytes off one end of text.
type side func(text string, size int) (piece, rest string)

func fromStart(text string, size int) (piece, rest string) {
	at := runeStart(text, min(size, len(text)))
	return text[:at], text[at:]
}

func fromEnd(text string, size int) (piece, rest string) {
	at := runeStart(text, max(len(text)-size, 0))
	return text[at:], text[:at]
}

// take returns as much of one end of text as fits in tokens.
func (c *Counter) take(text string, tokens int, split side) string {
	rest := text
	for size := pieceBytes / 2; size >= utf8.UTFMax && rest != ""; {
		piece, after := split(rest, size)
		if cost := c.Count(piece); cost <= tokens {
			tokens, rest = tokens-cost, after
		} else {
			size /= 2
		}
	}
	taken, _ := split(text, len(text)-len(rest))
	return taken
}
