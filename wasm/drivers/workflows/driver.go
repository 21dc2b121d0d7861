// Package workflows is the driver that replays a saved workflow, with no model unless the user asks for a step to be mended.
package workflows

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/consult"
	"outrigger/wasm/daemon"
	"outrigger/wasm/gate"
	"outrigger/wasm/once"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

// Driver implements run.Driver.
type Driver struct {
	Models *consult.Models
	Tabs   run.Tabs
	Link   *daemon.Link
	Config *config.Config
	Keys   *once.Ledger
	Tools  catalog.Catalog
}

// maxFailedPasses in a row pause a run: the cause is then seldom in the values.
const maxFailedPasses = 3

var problemFailing = i18n.Fail("passes_failing", "The last %d passes all stopped early. Put the cause right, then resume with the next.",
	"最近 %d 轮均提前停止。请排除原因后继续下一轮。", maxFailedPasses)

// Terms implements run.Driver.
func (d *Driver) Terms() run.Terms {
	return run.Terms{
		Permits: func(_ run.Handle, tool *catalog.Tool) bool { return !tool.ForResearch() },
		Check:   checkStep,
		Gate:    withinItsSites,
		Release: d.release,
	}
}

func checkStep(r run.Handle, a *run.Attempt) error {
	step := a.Call.Workflow
	if step == nil {
		return nil
	}
	// Secrets go with the worker.
	if step.Errand == events.ToAct && lackedSecret(r, step) != "" {
		return run.Verdict{Outcome: events.Skipped, Text: "Not run: its secret must be entered again."}
	}
	if a.Rule.Address != "" && opensFixedPage(r, a) {
		a.Rule.Sends = false
	}
	a.Mended = step.Mended && a.Changes()
	return nil
}

// withinItsSites lets a step move text among the sites that the workflow lists: the user ran it for that.
func withinItsSites(r run.Handle, call *chat.Call, usual gate.Gate) gate.Gate {
	isStep := call.Workflow != nil || call.ByScript
	if asking := r.State().Main().Asking; isStep && asking != nil && asking.Message != nil {
		usual.Private = slices.DeleteFunc(slices.Clone(usual.Private), func(scope string) bool { return slices.Contains(asking.Message.Scopes, scope) })
	}
	usual.ConfirmConsequential = usual.ConfirmConsequential && !isStep // the user reviewed its steps
	return usual
}

// Next makes one move of the current pass, or begins the next.
func (d *Driver) Next(ctx context.Context, r run.Handle) (finished bool, err error) {
	// It is decoded once.
	job := run.InThread[workflow.Job](r)
	if job.Workflow == nil && (json.Unmarshal(r.State().Run.Driver.Data, job) != nil || job.Workflow == nil) {
		return false, run.ErrNoDriver
	}
	index := len(r.State().Passes) - 1
	if index < 0 || r.State().Passes[index].Ended != nil {
		if err := d.settle(r, job); err != nil {
			return false, err
		}
		return afterPass(r, job)
	}
	pass := r.State().Passes[index]
	if lostItsPage(r, pass) {
		return false, r.Record(events.Event{Pass: afterLostPage(r, job, index, pass)})
	}
	move := job.Next(index, pass)
	// The page that the pass was on went with the browser.
	if len(job.Passes) > 1 && pass.Since < r.State().SessionSeq && move.End == nil {
		return false, r.Record(events.Event{Pass: job.CutOff(index, pass)})
	}
	if move, err = d.claim(r, job, index, move); err != nil {
		return false, err
	}
	switch {
	case move.End != nil:
		return false, r.Record(events.Event{Pass: move.End})
	case move.Mend != nil:
		reply, err := d.Models.Help(ctx, r, consult.LightCall{Purpose: events.ForMend, About: move.Mend.About, System: workflow.MendPrompt, Text: move.Mend.Question})
		if err != nil {
			return false, err
		}
		if move.Call = move.Mend.Call(reply); move.Call == nil {
			return false, nil
		}
	}
	if args := (catalog.Args{}); move.Call.Tool == catalog.FillForm && json.Unmarshal([]byte(move.Call.Args), &args) == nil {
		move.Call.Args = job.Explain(index, args)
	}
	return false, d.callForStep(r, pass, *move.Call)
}

func afterPass(r run.Handle, job *workflow.Job) (finished bool, err error) {
	state := r.State()
	done, all := len(state.Passes), len(job.Passes)
	stoppedNow := func(pass *chat.Pass) bool {
		return pass.Ended.Outcome != events.Succeeded && pass.EndSeq > state.Run.Seq
	}
	switch {
	case done == all && (state.Passes[done-1].Ended.Outcome == events.Skipped || job.Retried != nil):
		return true, nil
	case all == 1 && done == 1 && stoppedNow(state.Passes[0]):
		return true, state.Passes[0].Ended.Problem
	case all == 1 && done == 1 && state.Passes[0].Ended.Outcome != events.Succeeded:
		return false, r.Record(events.Event{Pass: &events.Pass{Again: true}})
	case done == all:
		return true, nil
	case done >= maxFailedPasses && !slices.ContainsFunc(state.Passes[done-maxFailedPasses:], func(pass *chat.Pass) bool {
		return !stoppedNow(pass) || !stalled(pass)
	}):
		return true, problemFailing
	default:
		return false, r.Record(events.Event{Pass: &events.Pass{Index: done, Retry: job.Retried != nil}})
	}
}

// stalled reports whether a pass stopped for a cause that the next is likely to meet, and not for its own values.
func stalled(pass *chat.Pass) bool {
	if ended := pass.Ended; len(pass.Calls) == 0 || ended.Rejected || ended.Outcome == events.Unknown || ended.Outcome == events.Skipped {
		return false
	}
	return !workflow.RefusedItsValue(pass.Calls[len(pass.Calls)-1])
}

func (d *Driver) callForStep(r run.Handle, pass *chat.Pass, call events.Call) error {
	if name := lackedSecret(r, call.Workflow); name != "" {
		return askForSecret(r, pass, call.Workflow.Step, name)
	}
	// A later pass starts in the tab of the one before, or there would be a tab for each.
	if len(r.State().Passes) > 1 && r.State().OwnTabs[r.Thread().Tab] && run.HasTab(d.Tabs, r.Thread()) && call.Tool == catalog.ManageTab &&
		!slices.ContainsFunc(pass.Calls, func(earlier *chat.Call) bool {
			return earlier.Tool == call.Tool && earlier.Outcome() == events.Succeeded
		}) {
		call.Workflow.Afresh = strings.Contains(call.Args, `"action":"open"`)
		call.Args = strings.Replace(call.Args, `"action":"open"`, `"action":"navigate"`, 1)
	}
	return run.Call(r, call)
}
