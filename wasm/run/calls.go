package run

import (
	"context"
	"errors"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
)

const (
	maxParallelReads = 8
	maxRedirects     = 10
)

var errCutOff = Failure("your reply reached the output limit in the middle of this call, so it was not run. " +
	"Send less in one call, such as a long text in several parts.")

// callTools settles the oldest open call, together with the reads that directly follow a read.
func (r *runner) callTools(ctx context.Context) error {
	open := r.Thread().Open
	switch call := open[0]; {
	case call.CutOff:
		return r.conclude(call, errCutOff)
	case r.settlerOf(call) != nil:
		result, err := r.settlerOf(call).Settle(ctx, r, call)
		if err != nil {
			return r.conclude(call, err)
		}
		return r.record(events.Event{Result: result})
	case call.Intent != nil:
		return r.rejoin(ctx, call)
	case call.Abandoned && len(call.Threads) > 0:
		return r.conclude(call, Verdict{events.Failed, "Ended before it finished.\n" + chat.AsData(Account(r, call.Threads))})
	case call.Abandoned && !call.IsBrought():
		return r.conclude(call, Verdict{events.Skipped, "Not run: the run ended first."})
	case call.Thread.HandedBack() && len(call.Threads) == 0 && call.Round.Kind == chat.ReplyRound:
		return r.conclude(call, Verdict{events.Skipped, "Not run: the user took over first."})
	}
	var admitted []*Attempt
	for i, call := range open[:min(len(open), maxParallelReads)] {
		if i > 0 && (!r.isPlainRead(open[0]) || !r.isPlainRead(call)) {
			break
		}
		// Calls are admitted one by one, so that one answer can cover the calls behind it.
		if a, err := r.admit(ctx, call, call.Args); err == nil {
			admitted = append(admitted, a)
		} else if err := r.conclude(call, err); err != nil {
			return err
		}
	}
	return r.together(len(admitted), func(own *runner, i int) error { return own.perform(ctx, admitted[i]) })
}

func (r *runner) settlerOf(call *chat.Call) Settler {
	if settler, ok := r.handlerOf(call).(Settler); ok && settler.Claims(call) {
		return settler
	}
	return nil
}

func (r *runner) isPlainRead(call *chat.Call) bool {
	tool := r.engine.Catalog.Find(call.Tool)
	if tool == nil || call.CutOff || tool.InOrder || r.settlerOf(call) != nil {
		return false
	}
	args, err := tool.Check(call.Args)
	return err == nil && tool.RuleFor(args).Effect == catalog.Reads
}

// conclude records a verdict as the call's result. Any other error ends the run.
func (r *runner) conclude(call *chat.Call, err error) error {
	ending, ok := errors.AsType[Verdict](err)
	if !ok {
		return err
	}
	return r.record(events.Event{Result: &events.Result{Call: call.ID, Outcome: ending.Outcome, Text: ending.Text}})
}

// perform runs an admitted call and records its result. A change's intent is on disk before it starts.
func (r *runner) perform(ctx context.Context, a *Attempt) error {
	began, call := time.Now(), a.Call
	for hops := 0; ; hops++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if (a.Changes() || a.Tool.Foreign != nil) && a.Failure == nil && call.Intent == nil {
			// The user took over while the call was being admitted. The loop comes back to it.
			if r.State().Run.Paused || call.Thread.HandedBack() && call.Round.Kind == chat.ReplyRound {
				return nil
			}
			if err := r.record(events.Event{Intent: r.intentOf(a)}); err != nil {
				return err
			}
		}
		reply, err := r.execute(ctx, a)
		if err == nil && reply.Held != nil {
			reply, err = r.ruleOnRequests(ctx, a, reply)
		}
		if err := r.updateReceipts(); err != nil {
			return err
		}
		switch {
		case err != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil && a.Tool.Place == catalog.InCore:
			return r.conclude(call, err)
		case err != nil && call.Intent != nil:
			return r.settleUnknown(ctx, call, "the tool broke off", chat.AsData(chat.Clip(err.Error(), ReasonRunes)))
		case err != nil:
			return r.conclude(call, Failure("the tool broke off.\n%s", chat.AsData(chat.Clip(err.Error(), ReasonRunes))))
		case reply.Redirect == nil:
			result := r.resultOf(a, withReceipts(a, reply))
			result.Millis = time.Since(began).Milliseconds()
			if err := r.ready(ctx, a, result); err != nil {
				return r.conclude(call, err)
			}
			return r.record(events.Event{Result: result})
		case hops == maxRedirects:
			return r.conclude(call, Failure("the address redirects more than %d times.", maxRedirects))
		}
		if a, err = r.admit(ctx, call, string(reply.Redirect)); err != nil {
			if ending, ok := errors.AsType[Verdict](err); ok {
				ending.Text = "The request was sent, and redirected. The redirect was not followed. " + ending.Text
				err = ending
			}
			return r.conclude(call, err)
		}
	}
}

// ready has the last word on a result, for whoever will get it.
func (r *runner) ready(ctx context.Context, a *Attempt, result *events.Result) error {
	if a.Call.ByScript {
		return r.shelveValue(result)
	}
	r.approveImage(ctx, a, result)
	return r.present(ctx, result)
}

func (r *runner) execute(ctx context.Context, a *Attempt) (Reply, error) {
	if a.Failure != nil {
		return *a.Failure, nil
	}
	return a.step.Run(ctx, r, a)
}

func (r *runner) ReadQuietly(ctx context.Context, call *chat.Call) *events.Result {
	a := r.AdmitQuietly(call)
	if a == nil {
		return nil
	}
	reply, err := r.execute(ctx, a)
	if err != nil || reply.Failed {
		return nil
	}
	return r.resultOf(a, reply)
}
