package browser

import (
	"cmp"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/consequence"
	"outrigger/wasm/run"
)

// weigh tells the gate whether a prepared input can be taken back, and notes what an approval would show of it.
func weigh(r run.Handle, a *run.Attempt) {
	seen := cmp.Or(a.Foreseen, &wire.Foreseen{})
	if a.Foreseen != nil {
		a.Consequence = consequence.Of(seen)
	}
	// A fill foresees only its last switch or list, but may act by any of them.
	for _, target := range a.Targets {
		if other := *seen; seen.Gesture == wire.Set && a.Consequence == "" && slices.Contains([]string{"switch", "checkbox", "select", "combobox"}, target.Role) {
			other.Name = target.Name
			a.Consequence = consequence.Of(&other)
		}
	}
	if a.Consequence == "" && a.Args[catalog.Irreversible] == true {
		a.Consequence = events.Irreversible
	}
	if consequence.Confirms(seen) && (a.Consequence != "" || seen.Gesture == wire.Accept) {
		a.Follows = allowedJustBefore(r, a)
		// The browser's dialog stopped the page in the middle of that very call, however it is worded.
		if seen.Gesture == wire.Accept || a.Consequence == events.Affirming {
			a.Consequence = cmp.Or(a.Follows, a.Consequence)
		}
		a.Confirms = a.Consequence != ""
	}
	if a.Consequence != "" {
		a.Likeness = consequence.Likeness(seen, a.Tab.URL)
	}
	if a.Consequence != "" || seen.Form != nil {
		a.Values, a.Outlook = consequence.Values(seen), consequence.Outlook(seen)
	}
}

// allowedJustBefore returns the consequence of the thread's last change, if that was on this tab and site and was no confirmation itself.
func allowedJustBefore(r run.Handle, a *run.Attempt) events.Consequence {
	state := r.State()
	for _, call := range slices.Backward(state.CallsSince(state.Run.Seq, r.Thread())) {
		if intent := call.Intent; call != a.Call && intent != nil && !intent.Reads {
			// One that has sent something is done, and what the page asks after it is a new matter.
			isPending := call.Outcome() == events.Succeeded && len(call.Receipts) == 0
			if action := intent.Action; isPending && intent.Tab == a.Tab.ID && action.Where == a.Destination && !action.Confirms && action.Consequence.IsNamed() {
				return action.Consequence
			}
			break
		}
	}
	return ""
}

// approved returns what the page must still show when the call runs. A call that asked nothing runs at once, and is spared that look.
func approved(a *run.Attempt) string {
	if a.Foreseen == nil || a.Call.Approval == nil {
		return ""
	}
	return a.Foreseen.Digest
}
