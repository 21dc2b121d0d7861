package agent

import (
	"cmp"
	"context"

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
