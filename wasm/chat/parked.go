package chat

import (
	"bytes"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
)

// Parked reports whether an unattended run only waits for answers that need no worker, so that it can wait for days.
func (s *State) Parked() bool {
	return s.Run.Unattended != nil && !s.Run.StopAsked && s.Status() == events.Waiting &&
		!slices.ContainsFunc(s.Run.OpenApprovals(), func(open *Approval) bool { return !open.outlivesWorker() })
}

// AllowedAndLost reports whether the user has allowed this very action for a call that never started, as its page had gone
// with the browser. That answer still stands, for the first call that comes to the same action again.
func (s *State) AllowedAndLost(asked events.Asked) bool {
	if s.Run.Unattended == nil || asked.Page == "" {
		return false
	}
	for _, e := range slices.Backward(s.Events[s.Run.Seq:]) {
		if e.Asked != nil && bytes.Equal(shownOf(*e.Asked), shownOf(asked)) {
			earlier := s.Approvals[e.Seq]
			return earlier.Answer.Allows() && e.Seq < s.SessionSeq && s.Calls[earlier.Call].Intent == nil
		}
	}
	return false
}

// shownOf is what an approval's card says. It leaves out what is new each time that a page loads.
func shownOf(asked events.Asked) []byte {
	asked.Call, asked.Action.Targets = "", nil
	return plainjson.Of(asked)
}
