package agent

import (
	"context"
	"fmt"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

const (
	maxOptions    = 10
	questionRunes = 2000
)

// ask puts something to the user, and returns once they have answered or the time is up.
func (r *runner) ask(ctx context.Context, call *chat.Call, asked events.Asked, patience int) error {
	if r.Run.Unattended != nil {
		return refusedUnattended(asked)
	}
	deadline := time.Now().Add(seconds(patience))
	asked.Call, asked.Deadline = call.ID, deadline.UnixMilli()
	if err := r.record(events.Event{Asked: &asked}); err != nil {
		return err
	}
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	r.await(limited, func() bool { return call.Approval.Answer != "" })
	if ctx.Err() != nil || call.Approval.Answer != "" {
		return context.Cause(ctx)
	}
	return r.record(events.Event{Answered: &events.Answered{Asked: call.Approval.Seq, Answer: events.NoAnswer}})
}

// askApproval returns nil once the user has allowed the needs.
func (r *runner) askApproval(ctx context.Context, a *attempt, needs []events.Need) error {
	patience := r.settings().Limits.ApprovalSeconds
	// A refusal that was recorded just before a restart still stands.
	if earlier := a.call.Approval; earlier == nil || earlier.Answer != events.Deny {
		if err := r.ask(ctx, a.call, events.Asked{Action: a.action(), Needs: needs}, patience); err != nil {
			return err
		}
	}
	switch answer := a.call.Approval.Answer; {
	case answer.Allows():
		return nil
	case answer == events.Deny:
		return &verdict{events.Refused, "Refused: the user denied this. It was not run."}
	default:
		return &verdict{events.Refused, fmt.Sprintf("Refused: the user did not approve this within %d s. It was not run.", patience)}
	}
}

func (r *runner) clarify(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	question := &events.Question{Text: fmt.Sprintf("%.*s", questionRunes, a.args.String("question")), Recommended: -1}
	question.Secret = a.call.Workflow != nil && a.call.Workflow.Errand == events.ToAskSecret
	options, _ := a.args["options"].([]any)
	if len(options) > maxOptions {
		return wire.BrowserResult{}, failure("give at most %d options.", maxOptions)
	}
	for i, option := range options {
		question.Options = append(question.Options, chat.Clip(option.(string), questionRunes))
		if a.args["recommendedOption"] == i {
			question.Recommended = i
		}
	}
	patience := r.settings().Limits.QuestionSeconds
	// An answer that was recorded just before a restart is not asked for again.
	if earlier := a.call.Approval; earlier == nil || earlier.Answer == events.Withdrawn {
		// The user may need the tab, to sign in.
		r.engine.Browser.Release(r.ID)
		if err := r.ask(ctx, a.call, events.Asked{Question: question}, patience); err != nil {
			return wire.BrowserResult{}, err
		}
	}
	switch asked := a.call.Approval; {
	case asked.Answer == events.AllowOnce:
		return wire.BrowserResult{Text: "The user answered: " + asked.Text}, nil
	case asked.Answer == events.Deny:
		return wire.BrowserResult{Text: "The user chose not to answer. Go on only with what is safe either way."}, nil
	case question.Recommended < 0:
		return wire.BrowserResult{Text: fmt.Sprintf("No answer in %d s. Go on only with what is safe either way; otherwise stop and say what you need.", patience)}, nil
	default:
		return wire.BrowserResult{Text: fmt.Sprintf("No answer in %d s. Go on with the recommended option only if it is harmless; otherwise stop and say what you need.", patience)}, nil
	}
}
