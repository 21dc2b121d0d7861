package run

import (
	"context"
	"fmt"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

// rejoin settles a call that an earlier worker started.
func (r *runner) rejoin(ctx context.Context, call *chat.Call) error {
	rejoiner, ok := r.handlerOf(call).(Rejoiner)
	if !ok {
		return r.settleUnknown(ctx, call, "the run was interrupted while this was under way", "")
	}
	a := &Attempt{Call: call}
	reply, err := rejoiner.Rejoin(ctx, r, a)
	if err != nil {
		return r.settleUnknown(ctx, call, "the run was interrupted, and "+err.Error(), "")
	}
	return r.record(events.Event{Result: r.resultOf(a, reply)})
}

// settleUnknown ends a change whose result is lost. It is not run again: the model is shown the page instead.
func (r *runner) settleUnknown(ctx context.Context, call *chat.Call, why, detail string) error {
	result := &events.Result{Call: call.ID, Outcome: events.Unknown}
	result.Text = chat.Lines(fmt.Sprintf("Outcome unknown: %s. It may or may not have happened, and was not run again.", why), detail)
	if err := r.updateReceipts(); err != nil {
		return err
	}
	if sent := receiptLines(call); sent != "" {
		result.Text = chat.Lines(result.Text, "It had sent:", sent)
	}
	if tab := call.Intent.Tab; tab != 0 {
		if call.Round.Seq < r.State().SessionSeq {
			tab = r.Thread().Tab
		}
		heading := "The page as it is now:"
		for _, look := range r.engine.LookAt(tab) {
			look.ID = call.ID
			if seen := r.ReadQuietly(ctx, &chat.Call{Call: look, Allowed: call.Allowed}); seen != nil {
				result.Text, heading = chat.Lines(result.Text, heading, seen.Text), ""
				result.URL, result.Private = seen.URL, append(result.Private, seen.Private...)
			}
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return r.record(events.Event{Result: result})
}
