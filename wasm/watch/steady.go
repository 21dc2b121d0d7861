package watch

import (
	"cmp"
	"slices"
	"strings"
)

const maxRotating = 300

// content is what a page holds from one load to the next. It is a stored format.
type content struct {
	Lines []line `json:"lines"`
	// Rotating are lines that came and went within seconds. They are kept with their figures, so a new price is never among them.
	Rotating []line `json:"rotating,omitempty"`
	// Shuffled means that the order differs with each load.
	Shuffled bool `json:"shuffled,omitempty"`
}

// compared returns the lines that count, in the order in which they are compared.
func (c content) compared(lines []line) []line {
	lines = slices.DeleteFunc(slices.Clone(lines), func(each line) bool { return slices.ContainsFunc(c.Rotating, each.same) })
	if c.Shuffled {
		slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.Rest, b.Rest) })
	}
	return lines
}

func (c content) matches(lines []line) bool {
	return slices.EqualFunc(c.compared(c.Lines), c.compared(lines), line.same)
}

// settle returns what loads made in a row agree on. Only wording can rotate: figures are taken from the last load.
// It is not sure if a line of the baseline went while they were made, which the next check will settle.
func (c content) settle(loads [][]line) (next content, sure bool) {
	next.Rotating, sure = slices.Clone(c.Rotating), true
	all := append([][]line{c.Lines}, loads...)
	shapes, present := make([][]string, len(all)), make([]map[string]bool, len(all))
	for i, lines := range all {
		present[i] = map[string]bool{}
		for _, each := range lines {
			shape := each.shape()
			shapes[i], present[i][shape] = append(shapes[i], shape), true
		}
	}
	orders := make([][]string, len(all))
	for i, lines := range all {
		for at, each := range lines {
			shape, flips := shapes[i][at], 0
			for n := 1; n < len(all); n++ {
				if present[n][shape] != present[n-1][shape] {
					flips++
				}
			}
			known := func() bool { return slices.ContainsFunc(next.Rotating, each.same) }
			switch steady := !slices.ContainsFunc(present[1:], func(has map[string]bool) bool { return !has[shape] }); {
			case steady:
				if orders[i] = append(orders[i], shape); i == len(loads) {
					next.Lines = append(next.Lines, withoutTokens(each, all[i-1]))
				}
			case flips > 1 && !known():
				next.Rotating = append(next.Rotating, each)
			case i == 0 && present[1][shape] && !known():
				sure = false
			}
		}
	}
	first, last := orders[1], orders[len(loads)]
	reordered := slices.ContainsFunc(orders[2:], func(order []string) bool { return !slices.Equal(order, first) })
	next.Shuffled = c.Shuffled || reordered && len(first) == len(last)
	next.Rotating = next.Rotating[max(0, len(next.Rotating)-maxRotating):]
	return next, sure
}

var wholeToken = pattern(`^` + token + `$`)

// withoutTokens marks as noise the long codes that the load before did not have. A tracking number stays the same.
func withoutTokens(read line, earlier []line) line {
	read.Moments = slices.Clone(read.Moments)
	for i, each := range read.Moments {
		if wholeToken().MatchString(each.Text) && !slices.ContainsFunc(earlier, func(l line) bool { return strings.Contains(l.Text, each.Text) }) {
			read.Moments[i].Noise = true
		}
	}
	return read
}
