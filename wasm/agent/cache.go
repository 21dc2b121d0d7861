package agent

import (
	"context"
	"slices"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

const maxCachedReads = 30

// readCache holds a chat's latest page reads, oldest first. Losing it costs only time.
type readCache []cachedRead

type cachedRead struct {
	tab       int
	call      string
	maxTokens int
	stamp     string
	reply     wire.BrowserResult
}

// forget drops what was read from a tab that is about to be changed.
func (c *readCache) forget(tab *events.Tab) {
	*c = slices.DeleteFunc(*c, func(read cachedRead) bool { return tab == nil || read.tab == tab.ID })
}

// readThrough runs a call in the browser, unless it is a read whose page has not changed since it was last made.
func (r *runner) readThrough(ctx context.Context, a *attempt, call wire.BrowserCall) (reply wire.BrowserResult, err error) {
	var stamp string
	if a.tool.Cacheable && !a.changes() && a.Rule.OnTab {
		// Stamped first, so that a change during the read makes the next stamp differ.
		r.waiting(func() { stamp = r.engine.Browser.Stamp(ctx, call) })
	}
	if stamp == "" {
		r.waiting(func() { reply, err = r.engine.Browser.Run(ctx, call) })
		return reply, err
	}
	r.reads = slices.DeleteFunc(r.reads, func(read cachedRead) bool { return read.tab == call.Tab.ID && read.stamp != stamp })
	fresh := cachedRead{tab: call.Tab.ID, call: call.Tool + string(call.Args), maxTokens: call.MaxTokens, stamp: stamp}
	for _, read := range r.reads {
		if read.tab == fresh.tab && read.call == fresh.call && read.maxTokens == fresh.maxTokens {
			a.cached = true
			return read.reply, nil
		}
	}
	r.waiting(func() { fresh.reply, err = r.engine.Browser.Run(ctx, call) })
	if err == nil && !fresh.reply.Failed {
		r.reads = latest(append(r.reads, fresh), maxCachedReads)
	}
	return fresh.reply, err
}
