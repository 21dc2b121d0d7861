// Package run is the loop that every run goes through: a driver gives calls, each passes the gate, a change's intent is
// journalled before its handler runs it, and the result after. What comes next follows from the journal alone, so a
// run that was cut off continues by entering the same loop again. It knows no tool and no driver by name.
//
// Read this file, then handle.go, handler.go and driver.go for what tools and drivers see, then admit.go and calls.go.
package run

import (
	"cmp"
	"context"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/llm"
	"outrigger/wasm/mask"
	"outrigger/wasm/session"
)

// Tabs is what the loop needs of Chrome.
type Tabs interface {
	// Tab returns nil if the tab is closed.
	Tab(id int) (*events.Tab, error)
	// Release lets go of a run's tabs.
	Release(chat string)
}

// HasTab reports whether a thread's working tab is open.
func HasTab(tabs Tabs, thread *chat.Thread) bool {
	tab, err := tabs.Tab(thread.Tab)
	return err == nil && tab != nil
}

// Engine holds the tools and drivers that runs are made of. It implements session.Runner.
type Engine struct {
	Config    *config.Config
	Tabs      Tabs
	Counter   *budget.Counter
	Directory *llm.Directory
	Masker    func() *mask.Masker
	// Progressed reports, with the chat locked, that a call under way has a new Live card.
	Progressed func(state *chat.State, call *chat.Call)

	Catalog catalog.Catalog
	// Sources add the tools that others declare.
	Sources   []Source
	HandlerOf func(*catalog.Tool) Handler
	// FatesOf returns what became of requests that were let go, one for each ID.
	FatesOf func(ids []string) ([]wire.RequestFate, error)
	// WriteFile stores what is too large for the journal.
	WriteFile func(name, mediaType string, data []byte) (events.File, error)
	// LookAt returns the reads that show a model a tab in which a change's outcome is unknown.
	LookAt func(tab int) []events.Call

	// Usual drives the subtasks and runs that name none of the Drivers.
	Usual   Driver
	Drivers map[events.DriverKind]Driver
	// TermsOf, if set, returns the terms that a run is on whatever drives it.
	TermsOf func(chat.Run) []Terms
}

// ErrNoDriver ends a run that this version cannot drive.
var ErrNoDriver = i18n.Fail("no_driver",
	"A newer version of Outrigger started this run. Update the extension to go on with it.", "此次运行由更新版本的 Outrigger 启动，请更新扩展后继续。")

// Run implements session.Runner.
func (e *Engine) Run(ctx context.Context, c *session.Chat) error {
	r := e.runner(c, "")
	return cmp.Or(r.Run(ctx), r.updateReceipts())
}

// Release implements session.Runner.
func (e *Engine) Release(c *session.Chat) {
	r := e.runner(c, "")
	Secrets(r).Given = nil
	e.Tabs.Release(c.State().ID)
	for _, terms := range r.terms {
		if terms.Release != nil {
			terms.Release(r)
		}
	}
}

func (r *runner) prepare(ctx context.Context) {
	for _, terms := range r.terms {
		if terms.Prepare != nil {
			terms.Prepare(ctx, r)
		}
	}
}

// Run is the loop. It returns nil once the thread has finished.
func (r *runner) Run(ctx context.Context) error {
	if r.driver == nil {
		return ErrNoDriver
	}
	for finished := false; !finished; {
		r.prepare(ctx)
		thread, stage := r.Thread(), Working
		if staged, ok := r.driver.(Staged); ok {
			stage = staged.Stage(r)
		}
		var err error
		switch {
		case stage == Finished:
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case r.State().Run.Paused:
			r.standBy(ctx)
		case stage == Working && r.TimeLeft() <= 0:
			return problemRunTime(r.Settings().Limits.RunSeconds)
		case len(thread.Open) > 0:
			err = r.callTools(ctx)
		case len(thread.Inbox) > 0:
			err = r.record(events.Event{Delivered: &events.Mark{}})
		default:
			finished, err = r.driver.Next(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// SettleCalls makes the thread's open calls, and asks its driver for no more.
func (r *runner) SettleCalls(ctx context.Context) (err error) {
	for err == nil && len(r.Thread().Open) > 0 {
		if err = context.Cause(ctx); r.State().Run.Paused && err == nil {
			r.standBy(ctx)
		} else if err == nil {
			err = r.callTools(ctx)
		}
	}
	return err
}

// standBy leaves the tabs to the user until they hand back.
func (r *runner) standBy(ctx context.Context) {
	r.engine.Tabs.Release(r.State().ID)
	r.Await(ctx, func() bool { return !r.State().Run.Paused })
}
