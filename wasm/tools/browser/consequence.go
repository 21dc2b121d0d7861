package browser

import "outrigger/wasm/run"

// approved returns what the page must still show when the call runs. A call that asked nothing runs at once, and is spared that look.
func approved(a *run.Attempt) string {
	if a.Foreseen == nil || a.Call.Approval == nil {
		return ""
	}
	return a.Foreseen.Digest
}
