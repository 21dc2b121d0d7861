package run

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/session"
)

var errDenied = Refusal("the user denied this. It was not run.")

func (r *runner) Ask(ctx context.Context, call *chat.Call, asked events.Asked, patience int) error {
	if slices.ContainsFunc(r.terms, func(terms Terms) bool { return terms.Patient }) {
		patience = 0
	}
	if denied := r.State().Run.Denied(asked); denied != "" {
		return Refusal("the user has already denied %s in this run, and is not asked again. It was not run. Go on without it.", chat.Clip(denied, ReasonRunes))
	}
	asked.Call = call.ID
	limited := ctx
	if patience > 0 {
		deadline := time.Now().Add(settings.Seconds(patience))
		var cancel context.CancelFunc
		limited, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
		asked.Deadline = deadline.UnixMilli()
	}
	// The card that an earlier worker put up stays, so that an answer to it counts.
	if open := call.Approval; open == nil || open.Answer != "" || !sameJSON(open.Asked, asked) {
		asking := []events.Event{{Asked: &asked}}
		if r.State().AllowedAndLost(asked) {
			asking = append(asking, events.Event{Answered: &events.Answered{Asked: len(r.State().Events) + 1, Answer: events.AllowOnce}})
		}
		if err := r.record(asking...); err != nil {
			return err
		}
	}
	r.Await(limited, func() bool { return call.Approval.Answer != "" })
	if ctx.Err() != nil || call.Approval.Answer != "" {
		return context.Cause(ctx)
	}
	return r.record(events.Event{Answered: &events.Answered{Asked: call.Approval.Seq, Answer: events.NoAnswer}})
}

func sameJSON(a, b any) bool { return bytes.Equal(plainjson.Of(a), plainjson.Of(b)) }

// Park implements session.Runner.
func (e *Engine) Park(c *session.Chat) { e.Tabs.Release(c.State().ID) }

// pageOf returns the address of the page that a call would change, or "".
func (r *runner) pageOf(a *Attempt) string {
	if !a.Changes() || !a.Rule.OnTab || a.Rule.Address != "" {
		return ""
	}
	return Secrets(r).HideInPath(a.Tab.URL)
}

// checkStillOnPage refuses a change whose tab has left the page that the user was asked about. Another page may have a
// button of the same name, and its approval would look the same.
func (r *runner) checkStillOnPage(a *Attempt) error {
	if asked := a.Call.Approval; asked != nil && asked.Page != "" && a.Tab != nil && asked.Page != Secrets(r).HideInPath(a.Tab.URL) {
		return Failure("the tab went to another page while this waited for approval, so nothing was done. Look at it again.")
	}
	return nil
}

// isAsAsked reports whether the call still names the targets and the values that the user was shown. A held request
// spells the values otherwise than its form did, and cannot have changed.
func (r *runner) isAsAsked(a *Attempt) bool {
	return a.Call.AskedAbout(a.Targets) && (a.holds || r.sendsAsAsked(a))
}

// askApproval returns nil once the user has allowed the needs.
func (r *runner) askApproval(ctx context.Context, a *Attempt, needs []events.Need) error {
	patience := r.Settings().Limits.ApprovalSeconds
	// A refusal that was recorded just before a restart still stands.
	if earlier := a.Call.Approval; earlier == nil || earlier.Answer != events.Deny {
		asked := events.Asked{Action: a.action(), Needs: needs, Values: a.Values, Outlook: a.Outlook, Holds: a.holds, Page: r.pageOf(a), Landmarks: a.Landmarks}
		if a.Rule.Address != "" {
			asked.Address = a.Args.String(a.Rule.Address)
		}
		if err := r.Ask(ctx, a.Call, r.withOrigins(a.Call, asked), patience); err != nil {
			return err
		}
	}
	switch answer := a.Call.Approval.Answer; {
	case answer.Allows():
		return nil
	case answer == events.Deny:
		return errDenied
	default:
		return Refusal("the user did not approve this within %d s. It was not run.", patience)
	}
}

// Answer settles an approval or a question. One that is no longer open is left as it is.
func (e *Engine) Answer(c *session.Chat, answer wire.Answer) error {
	seq, _ := strconv.Atoi(answer.Approval)
	approval := c.State().Approvals[seq]
	if approval == nil || approval.Answer != "" {
		return nil
	}
	if !slices.Contains(gate.ChoicesIn(c.State().Run.Unattended, approval.Needs), answer.Answer) {
		return fmt.Errorf("%q is not one of this approval's choices", answer.Answer)
	}
	if answer.Answer == events.AllowAlways {
		if err := e.Config.Grant(approval.Needs, time.Now()); err != nil {
			return err
		}
	}
	text := Secrets(e.Main(c)).Keep(approval.Question, answer.Text)
	return c.Commit(events.Event{Answered: &events.Answered{Asked: seq, Answer: answer.Answer, Text: text}})
}
