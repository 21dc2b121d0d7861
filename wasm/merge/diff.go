package merge

import "slices"

// maxEdits bounds the search, whose memory grows with its square. Past it, all between the first difference and the last is one hunk.
const maxEdits = 1000

// hunk puts lines in place of those from one index up to another.
type hunk struct {
	from, to int
	lines    []string
}

// diff returns the hunks that turn a into b, by Myers' algorithm. Unchanged lines lie between any two.
func diff(a, b []string) []hunk {
	// furthest[d][i] is how far into a one gets with i lines removed and d-i added.
	var furthest [][]int
	for d := 0; d <= maxEdits; d++ {
		furthest = append(furthest, make([]int, d+1))
		for i := range d + 1 {
			x, _ := step(furthest, d, i)
			y := x + d - 2*i
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y = x+1, y+1
			}
			if furthest[d][i] = x; x == len(a) && y == len(b) {
				return retrace(furthest, i, b)
			}
		}
	}
	from, tail := furthest[0][0], 0
	for from+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return []hunk{{from, len(a) - tail, b[from : len(b)-tail]}}
}

// step returns where in a the best path is after its d-th edit, and whether that removed a line.
func step(furthest [][]int, d, i int) (x int, removes bool) {
	switch {
	case d == 0:
		return 0, false
	case i == d || i > 0 && furthest[d-1][i-1] >= furthest[d-1][i]:
		return furthest[d-1][i-1] + 1, true
	default:
		return furthest[d-1][i], false
	}
}

func retrace(furthest [][]int, i int, b []string) (hunks []hunk) {
	var end int
	for d := len(furthest) - 1; d > 0; d-- {
		x, removes := step(furthest, d, i)
		y := x + d - 2*i
		if len(hunks) == 0 || hunks[len(hunks)-1].from != x {
			hunks, end = append(hunks, hunk{to: x}), y
		}
		if removes {
			x, i = x-1, i-1
		} else {
			y--
		}
		hunks[len(hunks)-1].from, hunks[len(hunks)-1].lines = x, b[y:end]
	}
	slices.Reverse(hunks)
	return hunks
}
