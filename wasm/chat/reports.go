package chat

import (
	"strings"
)

const (
	failureMark = "FAILED"
	// BriefEnding closes a subtask's brief.
	BriefEnding = "[End with a short report of what you did and found. If you could not do it, begin the report with " + failureMark + ".]"
)

// ReportsFailure reports whether a subtask's last words say that it could not do its part.
func ReportsFailure(report string) bool {
	return strings.HasPrefix(strings.TrimLeft(report, " \n*#`"), failureMark)
}
