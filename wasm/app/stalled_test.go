package app

import (
	"context"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
	"outrigger/wasm/session"
)

func TestARunThatEndedWithStorageFullDoesNotResumeByItself(t *testing.T) {
	for name, c := range map[string]struct {
		// end is called during the first click, which returns once its run is cancelled or finish is closed.
		end  func(w *world, finish chan struct{})
		want events.Status
	}{
		"it failed":          {func(_ *world, finish chan struct{}) { close(finish) }, events.Interrupted},
		"the user stopped":   {func(w *world, _ chan struct{}) { _ = w.Stop(chatID) }, events.Stopped},
		"the user took over": {func(w *world, _ chan struct{}) { _ = w.TakeOver(chatID) }, events.Interrupted},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.script(calls(click("Add")), calls(click("Buy")))
			working, clicking, finish := w.tool, make(chan struct{}), make(chan struct{})
			w.tool = func(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
				close(clicking)
				select {
				case <-ctx.Done():
				case <-finish:
				}
				return working(ctx, call)
			}
			w.send("Buy it")
			<-clicking
			w.full.Store(true)
			c.end(w, finish)
			w.settle()
			w.tool = working

			// One worker starts while there is still no room, and the next when there is.
			w.restart("first")
			w.full.Store(false)
			w.restart("first")
			w.expect(c.want)
			w.expectClicks("Add@1")

			// The ending was that run's alone.
			w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
				w.effects.Store(-1)
				return llm.Reply{}, errDead
			}
			w.must(w.Resume(w.message("")))
			w.settle()
			w.script(calls(click("Add")), calls(click("Buy")))
			w.restart("first")
			w.expect(events.Done)
			w.expectClicks("Add@1", "Buy@1")
		})
	}
}

func TestAStopThatCouldNotBeStoredHoldsIfTheWorkerDiesBeforeTheRunHasWoundDown(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Add")), calls(click("Buy")))
	working, clicking := w.tool, make(chan struct{})
	w.tool = func(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		close(clicking)
		<-ctx.Done()
		_ = w.With(chatID, func(*session.Chat) error { w.effects.Store(-1); return nil })
		return working(ctx, call)
	}
	w.send("Buy it")
	<-clicking
	w.full.Store(true)
	_ = w.Stop(chatID)
	w.settle()
	w.tool = working
	w.full.Store(false)
	w.restart("first")
	w.expect(events.Stopped)
	w.expectClicks("Add@1")
}
