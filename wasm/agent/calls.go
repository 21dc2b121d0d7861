package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/egress"
)

const (
	maxParallelReads = 8
	maxRedirects     = 10
	// reasonRunes bounds the message of an exception, which may quote a page.
	reasonRunes = 500
)

var errToolTime = errors.New("the tool ran out of time")

// verdict ends a call without running it, and tells the model why.
type verdict struct {
	outcome events.Outcome
	text    string
}

func (v *verdict) Error() string { return v.text }

func failure(format string, args ...any) error {
	return &verdict{events.Failed, "Error: " + fmt.Sprintf(format, args...)}
}

// callTools settles the oldest open call, together with the reads that directly follow a read.
func (r *runner) callTools(ctx context.Context) error {
	open := r.thread().Open
	switch call := open[0]; {
	case call.IsFirstLook():
		return r.takeFirstLook(ctx, call)
	case call.Intent != nil && call.Tool == catalog.AgentExec:
		return r.rejoinCommand(ctx, call)
	case call.Intent != nil:
		return r.settleUnknown(ctx, call, "the run was interrupted while this was under way", "")
	case call.Abandoned && len(call.Threads) > 0:
		return r.conclude(call, &verdict{events.Failed, "Ended before it finished.\n" + chat.AsData(r.account(call.Threads))})
	case call.Abandoned && call.Round.Message == nil:
		return r.conclude(call, &verdict{events.Skipped, "Not run: the run ended first."})
	case r.lacksSecret(call):
		return r.conclude(call, &verdict{events.Skipped, "Not run: its secret must be entered again."})
	case call.Thread.HandedBack() && len(call.Threads) == 0 && call.Round.Kind == chat.ReplyRound:
		return r.conclude(call, &verdict{events.Skipped, "Not run: the user took over first."})
	}
	var tasks []func() error
	for i, call := range open[:min(len(open), maxParallelReads)] {
		if i > 0 && (!r.isPlainRead(open[0]) || !r.isPlainRead(call)) {
			break
		}
		// Calls are admitted one by one, so that one answer can cover the calls behind it.
		admitted, err := r.admit(ctx, call, call.Args)
		if err == nil {
			tasks = append(tasks, func() error { return r.perform(ctx, admitted) })
		} else if err := r.conclude(call, err); err != nil {
			return err
		}
	}
	return r.together(tasks)
}

func (r *runner) isPlainRead(call *chat.Call) bool {
	tool := r.engine.Catalog.Find(call.Tool)
	if tool == nil || tool.InOrder || call.IsFirstLook() {
		return false
	}
	args, err := tool.Check(call.Args)
	return err == nil && tool.RuleFor(args).Effect == catalog.Reads
}

// conclude records a verdict as the call's result. Any other error ends the run.
func (r *runner) conclude(call *chat.Call, err error) error {
	ending, ok := errors.AsType[*verdict](err)
	if !ok {
		return err
	}
	return r.record(events.Event{Result: &events.Result{Call: call.ID, Outcome: ending.outcome, Text: ending.text}})
}

// followsFailure reports whether an earlier call of the same reply did not succeed.
func followsFailure(call *chat.Call) bool {
	if call.Round.Kind != chat.ReplyRound {
		return false
	}
	earlier := call.Round.Calls[:slices.Index(call.Round.Calls, call)]
	return slices.ContainsFunc(earlier, func(c *chat.Call) bool {
		// Assistants that are called on together do not wait for each other.
		sideBySide := c.Tool == catalog.DispatchTask && call.Tool == catalog.DispatchTask
		return !sideBySide && c.Result != nil && c.Result.Outcome != events.Succeeded
	})
}

// perform runs an admitted call and records its result. A change's intent is on disk before it starts.
func (r *runner) perform(ctx context.Context, a *attempt) error {
	began, call := time.Now(), a.call
	for hops := 0; ; hops++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if (a.changes() || a.tool.Foreign != nil) && a.failure == nil && call.Intent == nil {
			// The user took over while the call was being admitted. The loop comes back to it.
			if r.Run.Paused || call.Thread.HandedBack() && call.Round.Kind == chat.ReplyRound {
				return nil
			}
			r.reads.forget(a.tab)
			intent := a.intent()
			intent.Page = r.secrets.hideInPath(intent.Page)
			if err := r.record(events.Event{Intent: intent}); err != nil {
				return err
			}
		}
		reply, err := r.execute(ctx, a)
		switch {
		case err != nil && ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil && a.tool.Place == catalog.InCore:
			return r.conclude(call, err)
		case err != nil && call.Intent != nil:
			return r.settleUnknown(ctx, call, "the tool broke off", chat.AsData(chat.Clip(err.Error(), reasonRunes)))
		case err != nil:
			return r.conclude(call, failure("the tool broke off.\n%s", chat.AsData(chat.Clip(err.Error(), reasonRunes))))
		case reply.Redirect == nil:
			result := r.resultOf(a, reply)
			result.Millis = time.Since(began).Milliseconds()
			r.approveImage(ctx, a, result)
			if err := r.describeImage(ctx, result); err != nil {
				return err
			}
			return r.record(events.Event{Result: result})
		case hops == maxRedirects:
			return r.conclude(call, failure("the address redirects more than %d times.", maxRedirects))
		}
		if a, err = r.admit(ctx, call, string(reply.Redirect)); err != nil {
			if ending, ok := errors.AsType[*verdict](err); ok {
				ending.text = "The request was sent, and redirected. The redirect was not followed. " + ending.text
			}
			return r.conclude(call, err)
		}
	}
}

func (r *runner) execute(ctx context.Context, a *attempt) (reply wire.BrowserResult, err error) {
	if a.failure != nil {
		return *a.failure, nil
	}
	if a.tool.Place == catalog.InCore {
		return r.runCoreTool(egress.For(r.fromHere(ctx), r.errand("")), a)
	}
	ctx, cancel := r.inToolTime(ctx)
	defer cancel()
	call := r.browserCall(a)
	reply, err = r.readThrough(ctx, a, call)
	// A cancelled change that still reports is believed: it knows what it did.
	if ctx.Err() != nil && (err != nil || reply.Failed && !a.changes()) {
		return reply, context.Cause(ctx)
	}
	if reply.Visit != nil {
		reply = r.assess(a, reply.Visit)
	}
	return reply, err
}

func (r *runner) inToolTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, min(seconds(r.settings().Limits.ToolSeconds), r.timeLeft()), errToolTime)
}
