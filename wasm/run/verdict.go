package run

import (
	"fmt"

	"outrigger/shared/events"
)

// ReasonRunes bounds the message of an exception, which may quote a page.
const ReasonRunes = 500

// Verdict ends a call, and tells the model why. It is a value, so that one call cannot reword the verdicts that all share.
type Verdict struct {
	Outcome events.Outcome
	Text    string
}

func (v Verdict) Error() string { return v.Text }

// Failure is the verdict on a call that is wrong, or that is known to have done nothing.
func Failure(format string, args ...any) error {
	return Verdict{events.Failed, "Error: " + fmt.Sprintf(format, args...)}
}

// Refusal is the verdict on a call that may not run.
func Refusal(format string, args ...any) error {
	return Verdict{events.Refused, "Refused: " + fmt.Sprintf(format, args...)}
}
