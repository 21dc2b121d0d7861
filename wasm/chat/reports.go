package chat

import (
	"strings"

	"outrigger/shared/lazy"
)

const (
	failureMark = "FAILED"
	decoration  = " \t\r\n*#`"
	emphasis    = "*`"
	// BriefEnding closes a subtask's brief.
	BriefEnding = "[End with a short report of what you did and found. If you could not do it, begin the report with " + failureMark + ".]"
)

var (
	wordGoesOn     = lazy.Regexp(`^\w`)
	sentenceGoesOn = lazy.Regexp(`^[a-z\d]`)
)

// cutFailureMark splits a report that begins with the mark as a word of its own, which "FAILED_ORDERS" does not.
func cutFailureMark(report string) (before, after string, marked bool) {
	text := strings.TrimLeft(report, decoration)
	after, marked = strings.CutPrefix(text, failureMark)
	return report[:len(report)-len(text)], after, marked && !wordGoesOn().MatchString(after)
}

// ReportsFailure reports whether a subtask's last words say that it could not do its part.
func ReportsFailure(report string) bool {
	_, _, marked := cutFailureMark(report)
	return marked
}

// WithoutFailureMark returns a report for the user, whom the subtask's state tells of a failure in their own language.
// The word stays where it begins a sentence, as in "FAILED to pay".
func WithoutFailureMark(report string) string {
	before, after, marked := cutFailureMark(report)
	rest := strings.TrimLeft(after, emphasis+" ")
	if !marked || sentenceGoesOn().MatchString(rest) {
		return report
	}
	// Emphasis that opens before the mark closes right after it, after its punctuation, or further on.
	open := before[len(strings.TrimRight(before, emphasis)):]
	rest, closed := strings.CutPrefix(after, open)
	rest = strings.TrimLeft(strings.TrimLeft(rest, " "), ":：.。,，;；!！-–—")
	if !closed {
		rest, closed = strings.CutPrefix(rest, open)
	}
	if rest = strings.TrimSpace(rest); closed || rest == "" {
		return rest
	}
	return open + rest
}
