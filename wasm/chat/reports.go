package chat

import (
	"strings"
)

const (
	failureMark = "FAILED"
	decoration  = " \n*#`"
	// BriefEnding closes a subtask's brief.
	BriefEnding = "[End with a short report of what you did and found. If you could not do it, begin the report with " + failureMark + ".]"
)

// ReportsFailure reports whether a subtask's last words say that it could not do its part.
func ReportsFailure(report string) bool {
	return strings.HasPrefix(strings.TrimLeft(report, decoration), failureMark)
}

// WithoutFailureMark returns a report for the user, whom the subtask's state tells of a failure in their own language.
// The word stays where it begins a sentence, as in "FAILED to pay".
func WithoutFailureMark(report string) string {
	rest, marked := strings.CutPrefix(strings.TrimLeft(report, decoration), failureMark)
	rest = strings.TrimLeft(rest, "*`")
	if bare := strings.TrimLeft(rest, ":：.\n"); marked && bare != rest {
		return strings.TrimLeft(bare, decoration)
	}
	return report
}
