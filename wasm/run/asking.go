package run

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/session"
)

func (r *runner) Ask(ctx context.Context, call *chat.Call, asked events.Asked, patience int) error {
	for _, terms := range r.terms {
		if terms.Unasked != nil {
			return terms.Unasked(asked)
		}
	}
	deadline := time.Now().Add(settings.Seconds(patience))
	asked.Call, asked.Deadline = call.ID, deadline.UnixMilli()
	if err := r.record(events.Event{Asked: &asked}); err != nil {
		return err
	}
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	r.Await(limited, func() bool { return call.Approval.Answer != "" })
	if ctx.Err() != nil || call.Approval.Answer != "" {
		return context.Cause(ctx)
	}
	return r.record(events.Event{Answered: &events.Answered{Asked: call.Approval.Seq, Answer: events.NoAnswer}})
}

// askApproval returns nil once the user has allowed the needs.
func (r *runner) askApproval(ctx context.Context, a *Attempt, needs []events.Need) error {
	patience := r.Settings().Limits.ApprovalSeconds
	// A refusal that was recorded just before a restart still stands.
	if earlier := a.Call.Approval; earlier == nil || earlier.Answer != events.Deny {
		if err := r.Ask(ctx, a.Call, events.Asked{Action: a.action(), Needs: needs, Values: a.Values, Holds: a.holds}, patience); err != nil {
			return err
		}
	}
	switch answer := a.Call.Approval.Answer; {
	case answer.Allows():
		return nil
	case answer == events.Deny:
		return Refusal("the user denied this. It was not run.")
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
	if !slices.Contains(gate.Choices(approval.Needs), answer.Answer) {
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
