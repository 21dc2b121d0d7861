// Package scripts runs a model's code. The code is in a sandbox that can do nothing but name its next call, and each call
// is an ordinary one in a thread of the journal. After a restart the code runs again from its top, against the results
// in that thread, so nothing is done twice.
package scripts

import (
	"context"
	"errors"
	"fmt"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/run"
)

const maxCodeBytes = 256 << 10

// Sandbox runs scripts. Each method but EndScript may take long.
type Sandbox interface {
	TurnScript(ctx context.Context, turn wire.ScriptTurn) (wire.ScriptYield, error)
	EndScript(id string)
}

// Tools is the family.
type Tools struct {
	Sandbox    Sandbox
	DeleteFile func(id string)
	Models     *consult.Models
}

// Handlers returns the family's.
func (t Tools) Handlers() run.Handlers {
	return run.Handlers{catalog.RunScript: run.Func(t.runScript), catalog.AskModel: run.Func(t.askModel)}
}

func (t Tools) runScript(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	code, id := a.Args.String("code"), a.Call.ID
	if len(code) > maxCodeBytes {
		return run.Reply{}, run.Failure("the code is over %d KB. Keep data in files, and read it with files.rows.", maxCodeBytes>>10)
	}
	if r.State().Threads[id] == nil {
		spawned := &events.Spawned{Parent: r.Thread().ID, Call: id, Name: i18n.T("Script", "脚本"), Script: true, Tab: r.Thread().Tab}
		if err := r.Subtask(id).Record(events.Event{Spawned: spawned}); err != nil {
			return run.Reply{}, err
		}
	}
	own := r.Subtask(id)
	if own.Thread().Finished == nil {
		p := &play{Tools: t, r: r, own: own, id: r.State().ID + "/" + id}
		last, err := p.toItsEnd(ctx, code, string(plainjson.Of(a.Args["input"])))
		if ending, ok := errors.AsType[*ending](err); ok {
			last = wire.ScriptYield{Error: ending.why, Line: last.Line}
		} else if err != nil {
			return run.Reply{}, err
		}
		end := finished(r, last, p.logged.String())
		if a.Call.Workflow != nil && end.Outcome == events.Succeeded {
			// A later step may quote it, so it is the returned value alone.
			end.Text = run.Restore(r, last.Returned)
		}
		if err := own.Record(events.Event{Finished: end}); err != nil {
			return run.Reply{}, err
		}
	}
	t.dropValues(r, own.Thread())
	return report(own.Thread(), a), nil
}

// dropValues deletes what was kept only so that the script could be replayed.
func (t Tools) dropValues(r run.Handle, thread *chat.Thread) {
	var ids []string
	for _, call := range callsOf(thread) {
		ids = append(ids, call.ContentID, call.Result.ValueID)
	}
	r.Waiting(func() {
		for _, id := range ids {
			if id != "" {
				t.DeleteFile(id)
			}
		}
	})
}

// callsOf returns a script's settled calls, less those that a stop kept from starting: it makes those again.
func callsOf(thread *chat.Thread) (calls []*chat.Call) {
	for _, round := range thread.Rounds {
		for _, call := range round.Calls {
			if call.Result != nil && call.Result.Outcome != events.Skipped {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// An ending stops a script from outside, so that it cannot catch it.
type ending struct{ why string }

func (e *ending) Error() string { return e.why }

func endWith(format string, args ...any) error { return &ending{fmt.Sprintf(format, args...)} }
