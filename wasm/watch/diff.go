package watch

import (
	"slices"
	"strings"
)

// difference lists the fewest lines that went ("-") and came ("+"), each run after the line before it (" ").
// Taking the nearest match instead would pair a list's rows by the words that they all have, and report every row.
func difference(before, after []line) (diff []string) {
	context, start := "", 0
	for start < min(len(before), len(after)) && before[start].same(after[start]) {
		context, start = " "+after[start].Text, start+1
	}
	before, after = before[start:], after[start:]
	for len(before) > 0 && len(after) > 0 && before[len(before)-1].same(after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	add := func(signed string) {
		if context != "" {
			diff, context = append(diff, context), ""
		}
		diff = append(diff, signed)
	}
	went := align(before, after)
	for b, a := 0, 0; b < len(before) || a < len(after); {
		switch both := b < len(before) && a < len(after); {
		case both && before[b].same(after[a]):
			context, b, a = " "+after[a].Text, b+1, a+1
		case a == len(after) || both && went(b, a):
			add("-" + before[b].Text)
			b++
		default:
			add("+" + after[a].Text)
			a++
		}
	}
	return diff
}

// align finds a longest common subsequence. Of two lines that differ, went says whether to pass over the earlier page's.
// It keeps one bit for each pair, about 1 MB at MaxLines. Libraries need an equality, and line.same is not transitive.
func align(before, after []line) (went func(b, a int) bool) {
	bits := make([]byte, len(before)*len(after)/8+1)
	row, below := make([]int, len(after)+1), make([]int, len(after)+1)
	for b := range slices.Backward(before) {
		for a := range slices.Backward(after) {
			switch at := b*len(after) + a; {
			case before[b].same(after[a]):
				row[a] = below[a+1] + 1
			case below[a] >= row[a+1]:
				row[a] = below[a]
				bits[at/8] |= 1 << (at % 8)
			default:
				row[a] = row[a+1]
			}
		}
		row, below = below, row
	}
	return func(b, a int) bool {
		at := b*len(after) + a
		return bits[at/8]&(1<<(at%8)) != 0
	}
}

// side joins the lines of a diff that have a sign.
func side(diff []string, sign string) string {
	var lines []string
	for each := range slices.Values(diff) {
		if text, has := strings.CutPrefix(each, sign); has {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}
