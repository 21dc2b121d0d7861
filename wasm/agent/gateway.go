package agent

import (
	"cmp"
	"context"
	"slices"

	"outrigger/shared/gateway"
	"outrigger/wasm/gate"
	"outrigger/wasm/llm"
)

// fromHere marks requests with this chat and its page, for a team gateway's audit.
func (r *runner) fromHere(ctx context.Context) context.Context {
	page := ""
	for thread := range r.thread().Lineage() {
		page = cmp.Or(page, thread.Page)
	}
	if gate.Closed(r.settings().Locks, page) {
		page = ""
	}
	return llm.From(ctx, r.ID, page)
}

// endedBlocked reports whether the last run ended at a gateway's output filter.
func (s *session) endedBlocked() bool {
	for _, e := range slices.Backward(s.Events) {
		if e.Ended != nil {
			return e.Ended.Problem != nil && e.Ended.Problem.Code == gateway.CodeBlocked
		}
	}
	return false
}
