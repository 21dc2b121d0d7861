package chat

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"outrigger/shared/events"
)

// Lines joins those that are not empty.
func Lines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" }), "\n")
}

// Latest returns the last of a list, up to a count.
func Latest[T any](all []T, count int) []T { return all[max(len(all)-count, 0):] }

// Situation tells a model the time and the user's tab. It travels with a message, so that the system prompt stays the same.
func Situation(now time.Time, tab *events.Tab) string {
	moment := now.Format("[Mon 2006-01-02 15:04 -07:00]")
	if tab == nil {
		return moment
	}
	return Lines(moment, fmt.Sprintf("[The user is on tab %d]", tab.ID), AsData(Clip(tab.Title, 100)+"\n"+Clip(tab.URL, 300)))
}
