package run

import (
	"context"
	"errors"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/hiding"
	"outrigger/wasm/llm"
	"outrigger/wasm/mask"
	"outrigger/wasm/origins"
	"outrigger/wasm/session"
)

// runner implements Handle.
type runner struct {
	hold     *session.Chat
	engine   *Engine
	threadID string
	memory   session.Memory
	// driver is nil if a newer version started the run.
	driver Driver
	// terms start with those of the thread's own driver.
	terms []Terms
}

// Main returns a handle on the user's own thread, on the terms of the latest run.
func (e *Engine) Main(c *session.Chat) Handle { return e.runner(c, "") }

func (e *Engine) runner(c *session.Chat, thread string) *runner {
	r, latest := &runner{hold: c, engine: e, threadID: thread, memory: session.Memory{}}, c.State().Run
	var drivers []Driver
	if own := c.State().Threads[thread]; own != nil && own.HasDriver() {
		drivers = append(drivers, e.Drivers[own.Spawned.Driver.Kind])
	}
	if thread != "" || latest.Driver == nil {
		drivers = append(drivers, e.Usual)
	}
	if latest.Driver != nil {
		drivers = append(drivers, e.Drivers[latest.Driver.Kind])
	}
	for _, driver := range drivers {
		if driver != nil {
			r.terms = append(r.terms, driver.Terms())
		}
	}
	if r.driver = drivers[0]; e.TermsOf != nil {
		r.terms = append(r.terms, e.TermsOf(latest)...)
	}
	return r
}

func (r *runner) State() *chat.State            { return r.hold.State() }
func (r *runner) Thread() *chat.Thread          { return r.State().Threads[r.threadID] }
func (r *runner) Settings() settings.Settings   { return r.engine.Config.Settings() }
func (r *runner) Directory() *llm.Directory     { return r.engine.Directory }
func (r *runner) Hider() hiding.Hider           { return r.engine.Config.Hider() }
func (r *runner) Counter() *budget.Counter      { return r.engine.Counter }
func (r *runner) Subtask(thread string) Subtask { return r.engine.runner(r.hold, thread) }
func (r *runner) Waiting(slow func())           { r.hold.Waiting(slow) }
func (r *runner) Visit(use func())              { r.hold.Visit(use) }

func (r *runner) Await(ctx context.Context, done func() bool) { r.hold.Await(ctx, done) }

func (r *runner) Memory() (ofChat, ofThread session.Memory) { return r.hold.Memory(), r.memory }

func (r *runner) Together(count int, task func(Handle, int) error) error {
	return r.together(count, func(own *runner, index int) error { return task(own, index) })
}

func (r *runner) together(count int, task func(*runner, int) error) error {
	if count == 1 {
		return task(r, 0)
	}
	return r.hold.Together(count, func(hold *session.Chat, index int) error {
		own := *r
		own.hold = hold
		return task(&own, index)
	})
}

func (r *runner) Record(added ...events.Event) error {
	for _, e := range added {
		if e.Intent != nil || e.Result != nil || e.Asked != nil || e.Answered != nil || e.Started != nil || e.Ended != nil {
			return errors.New("a tool or a driver tried to record what only the loop may")
		}
	}
	return r.record(added...)
}

func (r *runner) record(added ...events.Event) error {
	for i := range added {
		added[i].Thread = r.threadID
	}
	return r.hold.Commit(added...)
}

func (r *runner) Show(call *chat.Call, card *events.Card) {
	call.Live = card
	r.engine.Progressed(r.State(), call)
}

func (r *runner) Vault() *mask.Vault {
	return InChat[origins.Table](r).Vault(r.engine.Masker(), r.State())
}
