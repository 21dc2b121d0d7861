package chat

import (
	"maps"
	"slices"
	"strings"

	"outrigger/shared/events"
)

// OpenApprovals returns those that wait for an answer, the oldest first.
func (r Run) OpenApprovals() []*Approval {
	return slices.SortedFunc(maps.Values(r.open), func(a, b *Approval) int { return a.Seq - b.Seq })
}

// outlivesWorker is false of what goes with a worker: a timer, a held request, and an image that is in no result yet.
func (a *Approval) outlivesWorker() bool { return a.Deadline == 0 && !a.Holds && a.Image == nil }

// withdraw closes a call's approval, if it has one open.
func (s *State) withdraw(call string) {
	if approval := s.Run.open[call]; approval != nil {
		approval.Answer = events.Withdrawn
		delete(s.Run.open, call)
	}
}

// Denied returns the address or the site of an approval that the user has denied in this run already, or "".
func (r Run) Denied(asked events.Asked) string {
	for _, earlier := range r.denied {
		if asked.Address != "" && asked.Address == earlier.Address && asked.Image == nil && earlier.Image == nil {
			return asked.Address
		}
		for _, need := range asked.Needs {
			// What has been read since does not make it another question.
			same := func(denied events.Need) bool { return denied.Kind == need.Kind && denied.Scope == need.Scope }
			isOfSite := (need.Kind == events.NeedScope || need.Kind == events.NeedFlow) && !strings.HasPrefix(need.Scope, "@")
			if isOfSite && slices.ContainsFunc(earlier.Needs, same) {
				return need.Scope
			}
		}
	}
	return ""
}
