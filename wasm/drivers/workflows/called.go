package workflows

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

var problemUserWrote = i18n.Fail("user_wrote", "The rest was not run, as the user has written since it began.", "用户在此期间发来了消息，因此其余部分未运行。")

// Called drives the thread of a workflow that a model runs. The values are the model's, so its steps get none of the
// leave that a workflow has when the user runs it.
type Called struct{ *Driver }

// For returns what names the driver of such a thread, unless the job cannot run.
func (c Called) For(job workflow.Job) (by events.Driver, err error) {
	switch {
	case job.Workflow.Off:
		return by, ErrOff
	case len(job.Passes) == 0 || len(job.Passes) > wire.MaxPasses || len(plainjson.Of(job.Passes)) > catalog.MaxArgumentBytes:
		return by, problemPasses
	}
	if err := cmp.Or(job.Workflow.CheckSignIns(c.Config.SignIns()), job.Admit()); err != nil {
		return by, err
	}
	by, err = c.Driver.For(job)
	by.Kind = events.ByCalledWorkflow
	return by, err
}

// Terms implements run.Driver. No model sees the steps' results, so none is fitted to one.
func (c Called) Terms() run.Terms {
	return run.Terms{
		Permits:     c.Driver.Terms().Permits,
		Check:       checkStep,
		Budget:      func(run.Handle) budget.Budget { return budget.For(run.OwnWindow) },
		ShowsImages: func(run.Handle) bool { return false },
		Present:     func(context.Context, run.Handle, *events.Result) error { return nil },
	}
}

// Next implements run.Driver. A message from the user ends a batch once the row under way has ended.
func (c Called) Next(ctx context.Context, r run.Handle) (finished bool, err error) {
	job, passes := run.InThread[workflow.Job](r), r.State().Passes
	if job.Workflow == nil && (json.Unmarshal(r.Thread().Spawned.Driver.Data, job) != nil || job.Workflow == nil) {
		return false, run.ErrNoDriver
	}
	if done := len(passes); done > 0 && done < len(job.Passes) && passes[done-1].Ended != nil && userWrote(r.Thread()) {
		return true, problemUserWrote
	}
	return c.Driver.Next(ctx, r)
}

// Release frees the key of a pass that was stopped before it sent anything, as the run's own driver knows of no key.
func (c Called) Release(r run.Handle) {
	for _, thread := range r.State().Main().Unfinished() {
		var job workflow.Job
		if thread.HasDriver() && json.Unmarshal(thread.Spawned.Driver.Data, &job) == nil && job.Workflow != nil {
			_ = c.settle(r, &job) // a claim that stays is the safe side
		}
	}
}

func userWrote(thread *chat.Thread) bool {
	return slices.ContainsFunc(thread.Rounds[1:], func(round *chat.Round) bool { return round.Kind == chat.UserRound })
}
