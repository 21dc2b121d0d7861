package knowledge

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sizes are in UTF-8 bytes. 1,200 are 400 Chinese characters or 200 English words, and about 300 tokens of either.
const (
	usualBytes = 1200
	leastBytes = 900
	mostBytes  = 1500
	// overlapShare is the part of a chunk, one in so many, that the next repeats.
	overlapShare = 5
)

// Split cuts a document into chunks. None crosses a heading or a page, and those of one section overlap.
func Split(document Document) []Chunk { return slices.Collect(Chunks(document)) }

// Chunks yields what Split returns, one at a time.
func Chunks(document Document) iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) {
		text, before := document.Text, ""
		for _, part := range outline(document) {
			start, stop := trimmed(text, part.start, part.end)
			lead := ""
			if part.continues {
				lead = strings.TrimSpace(before[overlapStart(before, 0, len(before)):])
			}
			for start < stop {
				end := chunkEnd(text, start, stop)
				if from, to := trimmed(text, start, end); from < to {
					before = text[from:to]
					if !yield(Chunk{Text: before, Start: from, Lead: cmp.Or(part.headerAt(start), lead), Headings: part.headings, Page: part.page}) {
						return
					}
				}
				if end == stop {
					break
				}
				start, lead = overlapStart(text, start, end), ""
			}
		}
	}
}

func chunkEnd(text string, start, stop int) int {
	left := stop - start
	if left <= mostBytes {
		return stop
	}
	// The last two chunks share what is left, so that neither is a scrap.
	aim := min(usualBytes, max(leastBytes, left*overlapShare/(2*overlapShare-1)))
	return bestBreak(text, start+leastBytes, start+aim, start+min(mostBytes, aim+usualBytes-leastBytes))
}

func trimmed(text string, start, end int) (int, int) {
	rest := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
	start = end - len(rest)
	return start, start + len(strings.TrimRightFunc(rest, unicode.IsSpace))
}

func overlapStart(text string, start, end int) int {
	overlap := (end - start) / overlapShare
	return bestBreak(text, end-overlap*3/2, end-overlap, end-overlap/2)
}

// bestBreak returns the place to cut from low to high: of the strongest breaks there, the nearest to aim.
func bestBreak(text string, low, aim, high int) int {
	best, strongest := aim, -1
	for at := max(low, 1); at <= high && at < len(text); at++ {
		if !utf8.RuneStart(text[at]) {
			continue
		}
		if s := strength(text, at); s > strongest || s == strongest && max(at-aim, aim-at) < max(best-aim, aim-best) {
			best, strongest = at, s
		}
	}
	return best
}

// strength ranks a cut: after a sentence, a line (which a PDF ends anywhere), a clause, a word or a character.
func strength(text string, at int) int {
	last, size := utf8.DecodeLastRuneInString(text[:at])
	if last > ' ' && last < '、' || last >= '一' && last < '！' {
		return 0
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at-size])
	switch {
	case last == '\n' && strings.ContainsRune("\n.!?|", before), last == ' ' && strings.ContainsRune(".!?", before), strings.ContainsRune("。！？", last):
		return 4
	case last == '\n':
		return 3
	case strings.ContainsRune("；，、", last), last == ' ' && strings.ContainsRune(";,", before):
		return 2
	case unicode.IsSpace(last):
		return 1
	}
	return 0
}
