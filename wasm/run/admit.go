package run

import (
	"context"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// admit takes a call through the gate, asking the user if it must. Every call that can change or ask anything comes this way.
func (r *runner) admit(ctx context.Context, call *chat.Call, rawArgs string) (*Attempt, error) {
	// A refusal from before a restart stands, whatever has become of the page.
	if asked := call.Approval; asked != nil && asked.Page != "" && asked.Answer == events.Deny {
		return nil, errDenied
	}
	// The rule of a tool that others declare must be today's.
	if catalog.IsForeign(call.Tool) {
		for _, source := range r.engine.Sources {
			source.Refresh(ctx, r)
		}
	}
	a, err := r.aim(call, rawArgs)
	if err != nil {
		return nil, err
	}
	if err := r.checkStillOnPage(a); err != nil {
		return nil, err
	}
	for _, terms := range r.terms {
		if terms.Check != nil {
			if err := terms.Check(r, a); err != nil {
				return nil, err
			}
		}
	}
	if (a.Changes() || a.delegates() && len(call.Threads) == 0) && followsFailure(a) {
		return nil, Verdict{events.Skipped, "Not run: a call before it did not succeed."}
	}
	if err := r.updateReceipts(); err != nil {
		return nil, err
	}
	// The gate judges a change twice: before anything is asked about it, and again with what preparing found.
	for prepared := !a.Changes(); ; prepared = true {
		needs, err := r.needs(a)
		switch {
		case err != nil:
			return nil, Refusal("%v.", err)
		case !prepared:
			if preparer, ok := a.step.(Preparer); ok {
				err = preparer.Prepare(ctx, r, a)
			}
			if rehearser, ok := a.step.(Rehearser); ok && err == nil && len(needs) > 0 {
				err = rehearser.Rehearse(ctx, r, a)
			}
			if err == nil && len(needs) > 0 {
				err = context.Cause(ctx)
			}
		case a.Failure == nil && slices.ContainsFunc(r.intentOf(a).Prints(), r.Thread().MadeBefore):
			return nil, Refusal("an earlier try already did this, and a change is never made twice.")
		case len(needs) == 0:
			return a, nil
		default:
			// The answer may have taken an hour, so what it allowed in a page is looked for anew.
			if err = r.askApproval(ctx, a, needs); err == nil && r.pageOf(a) != "" {
				return r.admit(ctx, call, rawArgs)
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *runner) AdmitQuietly(call *chat.Call) *Attempt {
	a, err := r.aim(call, call.Args)
	if err != nil || a.Changes() {
		return nil
	}
	if needs, err := r.needs(a); err != nil || len(needs) > 0 {
		return nil
	}
	return a
}

func (r *runner) Gate(call *chat.Call) gate.Gate {
	current, state := r.Settings(), r.State()
	judge := gate.Gate{
		Mode: current.Mode, ConfirmSensitive: current.ConfirmSensitive, ConfirmConsequential: current.ConfirmConsequential, Alike: state.Run.Alike,
		Chat: state.Grants, Always: r.engine.Config.Always(), Call: call.Allowed, Private: state.Private, Locks: current.Locks,
	}
	for _, terms := range r.terms {
		if terms.Gate != nil {
			judge = terms.Gate(r, call, judge)
		}
	}
	return judge
}

func (r *runner) needs(a *Attempt) ([]events.Need, error) {
	if a.Failure != nil {
		// Nothing will change, but even "no such element" tells something about the page.
		return r.Gate(a.Call).Judge(gate.Request{Rule: catalog.Rule{Effect: catalog.Reads}, Scopes: a.Scopes})
	}
	a.Repeats = a.Changes() && r.State().RepeatsInput(a.Call, r.intentOf(a))
	return r.judge(a)
}

func (r *runner) judge(a *Attempt) ([]events.Need, error) {
	judge := r.Gate(a.Call)
	// After a restart or an answer the call is prepared anew, and may name something that the user never saw.
	if !r.isAsAsked(a) {
		judge.Call = nil
	}
	return judge.Judge(a.Request)
}

// followsFailure reports whether an earlier call of the same reply did not succeed.
func followsFailure(a *Attempt) bool {
	round := a.Call.Round
	return round.Kind == chat.ReplyRound && slices.ContainsFunc(round.Calls[:slices.Index(round.Calls, a.Call)], func(earlier *chat.Call) bool {
		sideBySide := a.Tool.SideBySide && earlier.Tool == a.Tool.Name
		return !sideBySide && earlier.Result != nil && earlier.Result.Outcome != events.Succeeded
	})
}
