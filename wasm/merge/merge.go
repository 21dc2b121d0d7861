// Package merge joins two texts that came from the same one, line by line.
package merge

import (
	"slices"
	"strings"
)

// Lines returns base with the changes of both texts. It is not ok if they change a line differently, or add lines at the same place.
func Lines(base, one, other string) (merged string, ok bool) {
	lines := strings.Split(base, "\n")
	hunks := append(diff(lines, strings.Split(one, "\n")), diff(lines, strings.Split(other, "\n"))...)
	// What is added before a line comes before a change of that line.
	slices.SortStableFunc(hunks, func(a, b hunk) int { return a.from + a.to - b.from - b.to })
	var result []string
	last := hunk{from: -1}
	for _, next := range hunks {
		samePlace := next.from == last.from && next.to == last.to
		if samePlace && slices.Equal(next.lines, last.lines) {
			continue
		}
		if samePlace || next.from < last.to {
			return "", false
		}
		result, last = append(append(result, lines[last.to:next.from]...), next.lines...), next
	}
	return strings.Join(append(result, lines[last.to:]...), "\n"), true
}
