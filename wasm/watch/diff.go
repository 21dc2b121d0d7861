package watch

import (
	"slices"
	"strings"
)

// difference lists the lines that went ("-") and came ("+"), each run after the line before it (" ").
// A line that is found further on is taken to have stayed, which keeps this quick on a page that has changed a little.
func difference(before, after []line) (diff []string) {
	context := ""
	for len(before)+len(after) > 0 {
		gone, come := nextMatch(before, after)
		if gone+come == 0 {
			context, before, after = " "+after[0].Text, before[1:], after[1:]
			continue
		}
		if context != "" {
			diff = append(diff, context)
		}
		for _, each := range before[:gone] {
			diff = append(diff, "-"+each.Text)
		}
		for _, each := range after[:come] {
			diff = append(diff, "+"+each.Text)
		}
		before, after = before[gone:], after[come:]
	}
	return diff
}

// nextMatch returns the fewest lines to pass over on each side until both go on alike.
func nextMatch(before, after []line) (gone, come int) {
	for passed := range len(before) + len(after) {
		for gone := max(0, passed-len(after)+1); gone <= passed && gone < len(before); gone++ {
			if before[gone].same(after[passed-gone]) {
				return gone, passed - gone
			}
		}
	}
	return len(before), len(after)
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
