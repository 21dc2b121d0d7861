// Package model is the driver that asks a model for the next calls: it chooses the tools to offer, keeps the history within
// the budget, and reviews what comes back. It knows no tool.
package model

import (
	"context"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/offer"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// Driver implements run.Driver.
type Driver struct {
	Models   *consult.Models
	ReadFile func(id string) ([]byte, error)
	// Contributions are asked in this order.
	Contributions []offer.Contribution
}

func problemSteps(thread *chat.Thread, limit int) *i18n.Problem {
	// A subtask ends as failed, and cannot be resumed.
	if thread.Parent != nil {
		return i18n.FailInSettings("step_limit",
			"The subtask reached its limit of %d steps before it finished. Split it up, or raise the limit in settings.",
			"子任务尚未完成，但已达到 %d 步的上限。请将其拆分，或在设置中提高上限。", limit)
	}
	return i18n.FailInSettings("step_limit",
		"The run reached its limit of %d steps before it finished. Resume it, or raise the limit in settings.",
		"运行尚未完成，但已达到 %d 步的上限。可以继续运行，或在设置中提高上限。", limit)
}

// Terms implements run.Driver.
func (d *Driver) Terms() run.Terms {
	return run.Terms{
		Permits: func(r run.Handle, tool *catalog.Tool) bool {
			// These terms also bind the thread of a workflow that the model runs.
			return (!tool.DrivenOnly || tool.ForWorkflows() && r.Thread().HasDriver()) && mannerOf(r).usesTools
		},
		Budget: func(r run.Handle) budget.Budget {
			endpoint, _ := profile.Endpoint(r) // with no model, the next request says so
			return profile.BudgetOf(endpoint)
		},
		Prepare:     consult.Study,
		ShowsImages: showsImages,
		Present:     d.describeImage,
	}
}

// Stage implements run.Staged.
func (*Driver) Stage(r run.Handle) run.Stage {
	switch answer := r.Thread().Answer(); {
	case answer == nil, writesOutCall(r.Thread(), answer.Text):
		return run.Working
	case wantsReview(r, answer):
		return run.Closing
	default:
		return run.Finished
	}
}

// Next implements run.Driver.
func (d *Driver) Next(ctx context.Context, r run.Handle) (finished bool, err error) {
	switch thread, steps := r.Thread(), r.Settings().Limits.Steps; {
	case thread.Answer() != nil && writesOutCall(thread, thread.Answer().Text):
		return false, remindToCall(r)
	case thread.Answer() != nil:
		return false, d.review(ctx, r, thread.Answer())
	case thread.Steps >= steps:
		return false, problemSteps(thread, steps)
	case thread.Preselected < thread.Asking.Seq:
		return false, d.preselect(ctx, r)
	}
	if err := d.reflect(ctx, r); err != nil {
		return false, err
	}
	return false, d.askModel(ctx, r)
}
