// Package waits has the tools that only wait: for the user's answer, or for a time.
package waits

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

const (
	maxOptions    = 10
	questionRunes = 2000
	maxWaitMillis = 120_000
)

// Tools is the family.
type Tools struct{ Tabs run.Tabs }

// Handlers returns the family's.
func (f Tools) Handlers() run.Handlers {
	return run.Handlers{catalog.ClarifyQuestion: run.Func(f.clarify), catalog.WaitTime: run.Func(waitTime), catalog.ScriptWait: run.Func(waitTime)}
}

func (f Tools) clarify(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	question := &events.Question{Text: fmt.Sprintf("%.*s", questionRunes, a.Args.String("question")), Recommended: -1}
	question.Secret = a.Call.Workflow != nil && a.Call.Workflow.Errand == events.ToAskSecret
	options, _ := a.Args["options"].([]any)
	if len(options) > maxOptions {
		return run.Reply{}, run.Failure("give at most %d options.", maxOptions)
	}
	for i, option := range options {
		question.Options = append(question.Options, chat.Clip(option.(string), questionRunes))
		if a.Args["recommendedOption"] == i {
			question.Recommended = i
		}
	}
	patience := r.Settings().Limits.QuestionSeconds
	// An answer that was recorded just before a restart is not asked for again.
	if earlier := a.Call.Approval; earlier == nil || earlier.Answer == events.Withdrawn {
		// The user may need the tab, to sign in.
		f.Tabs.Release(r.State().ID)
		if err := r.Ask(ctx, a.Call, events.Asked{Question: question}, patience); err != nil {
			return run.Reply{}, err
		}
	}
	switch asked := a.Call.Approval; {
	case asked.Answer == events.AllowOnce:
		return run.Reply{Text: "The user answered: " + asked.Text}, nil
	case asked.Answer == events.Deny:
		return run.Reply{Text: "The user chose not to answer. Go on only with what is safe either way."}, nil
	case question.Recommended < 0:
		return run.Reply{Text: fmt.Sprintf("No answer in %d s. Go on only with what is safe either way; otherwise stop and say what you need.", patience)}, nil
	default:
		return run.Reply{Text: fmt.Sprintf("No answer in %d s. Go on with the recommended option only if it is harmless; otherwise stop and say what you need.", patience)}, nil
	}
}

func waitTime(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	millis := min(max(cmp.Or(a.Args.Int("timeout"), 1000), 0), maxWaitMillis)
	limited, cancel := context.WithTimeout(ctx, time.Duration(millis)*time.Millisecond)
	defer cancel()
	r.Waiting(func() { <-limited.Done() })
	return run.Reply{Text: fmt.Sprintf("Waited %d ms.", millis)}, context.Cause(ctx)
}
