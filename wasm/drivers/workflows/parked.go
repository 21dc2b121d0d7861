package workflows

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

var problemPageLost = i18n.Fail("workflow_stopped",
	"The browser closed while it waited for you, and its page went too. It had already sent or changed something, so it was not begun again. Check how far it got.",
	"等待期间浏览器已关闭，页面也随之丢失。此前的步骤已发送或更改了内容，因此未重新开始。请确认已执行到哪一步。")

// lostItsPage reports whether a parked pass has just found that its tab went with the browser.
func lostItsPage(r run.Handle, pass *chat.Pass) bool {
	if state := r.State(); state.Run.Unattended == nil || pass.Since > state.SessionSeq || len(pass.Calls) == 0 || r.Thread().Tab != 0 {
		return false
	}
	last := pass.Calls[len(pass.Calls)-1]
	return last.Intent == nil && last.Outcome() == events.Failed && needsPage(r, last)
}

// afterLostPage begins the pass again if all that it did went with the page, and otherwise ends it.
func afterLostPage(r run.Handle, job *workflow.Job, index int, pass *chat.Pass) *events.Pass {
	lasts := func(call *chat.Call) bool {
		return call.Intent != nil && (len(call.Receipts) > 0 || call.Outcome() == events.Unknown || call.Intent.Action.Consequence != "" ||
			call.Result.Made != nil || call.Tool != catalog.ManageTab && !needsPage(r, call))
	}
	if !slices.ContainsFunc(pass.Calls, lasts) {
		return &events.Pass{Index: index}
	}
	return &events.Pass{Index: index, Of: len(job.Passes), Name: job.Workflow.Name, Outcome: events.Unknown, Problem: problemPageLost}
}

func needsPage(r run.Handle, call *chat.Call) bool {
	tool := r.Tools().Find(call.Tool)
	if tool == nil {
		return false
	}
	args, err := tool.Check(call.Args)
	return err == nil && tool.RuleFor(args).OnTab
}
