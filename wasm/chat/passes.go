package chat

import (
	"strings"

	"outrigger/shared/events"
)

// Pass is one run through a workflow's steps.
type Pass struct {
	// Seq is the event that began it, and Since the one that last took it up.
	Seq, Since int
	// Mend means that the model may mend the step that it was taken up at.
	Mend bool
	// GaveUp means that the model has had its say, so a step that is still not mended stays so.
	GaveUp bool
	Calls  []*Call
	// Ended is nil while it is under way.
	Ended  *events.Pass
	EndSeq int
}

func (s *State) pass(e events.Event) {
	switch index := e.Pass.Index; {
	case e.Pass.Outcome != "":
		s.Passes[index].Ended, s.Passes[index].EndSeq = e.Pass, e.Seq
	case e.Pass.Again:
		s.Passes[index] = &Pass{Seq: s.Passes[index].Seq, Since: e.Seq, Mend: e.Pass.Mend, Calls: s.Passes[index].Calls}
	default:
		s.Passes = append(s.Passes[:index], &Pass{Seq: e.Seq, Since: e.Seq})
		// Each pass has the whole time limit, and its changes are not repeats of the last one's.
		// A model's rows get no such leave.
		s.Run.worked = 0
		if (index > 0 || e.Pass.Retry) && e.Thread == "" {
			s.forgetDeeds()
		}
	}
}

// Output is the outside text in the call's result, or if it has none, the tool's own words.
func (c *Call) Output() string {
	if c.Result == nil {
		return ""
	}
	if data, found := DataIn(c.Result.Text); found {
		return data
	}
	return c.Result.Text
}

// DataIn returns the first text that AsData marked.
func DataIn(text string) (data string, found bool) {
	_, data, found = strings.Cut(text, "<data>\n")
	data, _, _ = strings.Cut(data, "\n</data>")
	return escapedTag().ReplaceAllString(data, "<$1"), found
}
