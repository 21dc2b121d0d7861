package browser

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

const maxCachedReads = 30

// readCache holds a chat's latest page reads, oldest first. Losing it costs only time.
type readCache []cachedRead

type cachedRead struct {
	tab       int
	call      string
	maxTokens int
	stamp     string
	reply     run.Reply
}

// readThrough runs a call in the browser, unless it is a read whose page has not changed since it was last made.
func (t *Tools) readThrough(ctx context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
	call, reads, stamp := callOf(r, a), run.InChat[readCache](r), ""
	if a.Changes() {
		*reads = slices.DeleteFunc(*reads, func(read cachedRead) bool { return a.Tab == nil || read.tab == a.Tab.ID })
	} else if a.Tool.Cacheable && !a.Call.ByScript && a.Rule.OnTab {
		// Stamped first, so that a change during the read makes the next stamp differ.
		r.Waiting(func() { stamp = t.Chrome.Stamp(ctx, call) })
	}
	if stamp == "" {
		r.Waiting(func() { reply, err = t.send(ctx, call) })
		return reply, err
	}
	*reads = slices.DeleteFunc(*reads, func(read cachedRead) bool { return read.tab == call.Tab.ID && read.stamp != stamp })
	fresh := cachedRead{tab: call.Tab.ID, call: call.Tool + string(call.Args), maxTokens: call.MaxTokens, stamp: stamp}
	for _, read := range *reads {
		if read.tab == fresh.tab && read.call == fresh.call && read.maxTokens == fresh.maxTokens {
			a.Result.Cached = true
			return read.reply, nil
		}
	}
	r.Waiting(func() { fresh.reply, err = t.send(ctx, call) })
	// The next model may not see what this one does.
	if err == nil && !fresh.reply.Failed && !strings.Contains(fresh.reply.Data, wire.ScanMark) && fresh.reply.Image == nil {
		*reads = chat.Latest(append(*reads, fresh), maxCachedReads)
	}
	return fresh.reply, err
}
