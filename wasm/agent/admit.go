package agent

import (
	"cmp"
	"context"
	"fmt"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// admit takes a call through the gate, asking the user if it must. Every call comes this way.
func (r *runner) admit(ctx context.Context, call *chat.Call, rawArgs string) (*attempt, error) {
	r.refreshFor(ctx, call.Tool)
	a, err := r.aim(call, rawArgs)
	if err != nil {
		return nil, err
	}
	if err := r.keepInBackground(a); err != nil {
		return nil, err
	}
	if err := r.withinAllowance(call); err != nil {
		return nil, err
	}
	if (a.changes() || startsSubtasks(a.tool) && len(call.Threads) == 0) && followsFailure(call) {
		return nil, &verdict{events.Skipped, "Not run: a call before it did not succeed."}
	}
	// The gate judges a change twice: before anything is asked about it, and again with what preparing found.
	for prepared := !a.changes(); ; prepared = true {
		needs, err := r.needs(a)
		switch {
		case err != nil:
			return nil, &verdict{events.Refused, fmt.Sprintf("Refused: %v.", err)}
		case !prepared:
			if err = r.prepare(ctx, a); err == nil && len(needs) > 0 {
				err = r.rehearse(ctx, a)
			}
		case a.failure == nil && r.thread().MadeBefore(a.fingerprint()):
			return nil, &verdict{events.Refused, "Refused: an earlier try already did this, and a change is never made twice."}
		case len(needs) == 0:
			return a, nil
		default:
			err = r.askApproval(ctx, a, needs)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *runner) gateFor(call *chat.Call) gate.Gate {
	current := r.settings()
	usual := gate.Gate{
		Mode: current.Mode, ConfirmSensitive: current.ConfirmSensitive,
		Chat: r.Grants, Always: r.engine.Config.Always(), Call: call.Allowed, Private: r.privateFor(call), Locks: current.Locks,
	}
	if terms := r.Run.Unattended; terms != nil {
		return keptTo(terms, usual)
	}
	return usual
}

func (r *runner) needs(a *attempt) ([]events.Need, error) {
	if a.failure != nil {
		// Nothing will change, but even "no such element" tells something about the page.
		return r.gateFor(a.call).Judge(gate.Request{Rule: catalog.Rule{Effect: catalog.Reads}, Scopes: a.Scopes})
	}
	a.Repeats = r.Unsure[a.fingerprint()]
	a.Mended = a.call.Workflow != nil && a.call.Workflow.Mended && a.changes()
	judge := r.gateFor(a.call)
	// After a restart the call is prepared anew, and may name something that the user never saw.
	if !a.call.AskedAbout(a.targets) {
		judge.Call = nil
	}
	return judge.Judge(a.Request)
}

// prepare asks whoever would make a change about it, and changes nothing.
func (r *runner) prepare(ctx context.Context, a *attempt) error {
	switch {
	case a.daemon != nil:
		return r.prepareOnDaemon(ctx, a)
	case a.tool.Place == catalog.InBrowser:
		return r.prepareInBrowser(ctx, a)
	default:
		return nil
	}
}

// prepareInBrowser finds what a change would act on, so that the user approves a button and not a number.
func (r *runner) prepareInBrowser(ctx context.Context, a *attempt) error {
	limited, cancel := r.inToolTime(ctx)
	defer cancel()
	call := r.browserCall(a)
	var prepared wire.Prepared
	var err error
	r.waiting(func() { prepared, err = r.engine.Browser.Prepare(limited, call) })
	if err != nil || ctx.Err() != nil {
		return cmp.Or(context.Cause(ctx), failure("%v. Nothing was done.", cmp.Or(context.Cause(limited), err)))
	}
	a.targets, a.landmarks, a.failure = prepared.Targets, prepared.Landmarks, prepared.Failure
	a.Frames = framesOf(a)
	return nil
}
