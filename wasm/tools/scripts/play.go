package scripts

import (
	"cmp"
	"context"
	"hash/crc32"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

const (
	maxCalls     = 10_000
	maxQuestions = 1000
	// maxSentBytes bounds the arguments of all calls together, as the journal holds them.
	maxSentBytes  = 64 << 20
	maxComputing  = 30 * time.Second
	toolNameRunes = 200
)

// play is one pass through a script's code, from its top.
type play struct {
	Tools
	r   run.Handle
	own run.Subtask
	id  string

	logged                 strings.Builder
	calls, questions, sent int
}

func computingTime(r run.Handle) time.Duration {
	return min(maxComputing, settings.Seconds(r.Settings().Limits.ToolSeconds))
}

// toItsEnd returns the last thing that the script yielded.
func (p *play) toItsEnd(ctx context.Context, code, input string) (next wire.ScriptYield, err error) {
	if err := p.own.SettleCalls(ctx); err != nil {
		return next, err
	}
	defer p.Sandbox.EndScript(p.id)
	made, began := callsOf(p.own.Thread()), p.r.State().Events[p.own.Thread().TaskSeq-1]
	seed := crc32.ChecksumIEEE(plainjson.Of([]any{began.Seq, began.At}))
	turn := wire.ScriptTurn{Now: began.At, Start: &wire.ScriptStart{Code: code, Input: input, Seed: seed, Millis: computingTime(p.r).Milliseconds()}}
	for {
		turn.ID, turn.Replays = p.id, p.calls < len(made)
		p.r.Waiting(func() { next, err = p.Sandbox.TurnScript(ctx, turn) })
		if err != nil {
			return next, cmp.Or(context.Cause(ctx), endWith("Its sandbox broke off: %s", chat.Clip(err.Error(), run.ReasonRunes)))
		}
		if p.logged.WriteString(next.Logged); next.Tool == "" {
			return next, nil
		}
		var call *chat.Call
		if !turn.Replays {
			call, err = p.make(ctx, next)
		} else if call = made[p.calls]; !isSame(call, next) {
			err = endWith("It was interrupted, and took another path when it was run again, so it could not go on.")
		}
		if err != nil {
			return next, err
		}
		if p.calls, p.sent = p.calls+1, p.sent+len(call.Args); call.Tool == catalog.AskModel {
			p.questions++
		}
		if turn, err = p.answerTo(call); err != nil {
			return next, err
		}
	}
}

func isSame(call *chat.Call, next wire.ScriptYield) bool {
	if call.ContentID != "" {
		return call.Tool == next.Tool && gjson.Get(call.Args, "name").Raw == gjson.Get(next.Args, "name").Raw
	}
	return call.Tool == next.Tool && call.Args == next.Args
}

// mayCall returns why the script cannot make another call, or nil.
func (p *play) mayCall(next wire.ScriptYield) error {
	switch {
	case len(p.own.Thread().Inbox) > 0:
		return endWith("It was ended before this call, as the user has written or had the browser since it began.")
	case p.calls == maxCalls:
		return endWith("It reached the limit of %d calls. Go on from there in another script.", maxCalls)
	case p.questions == maxQuestions && next.Tool == catalog.AskModel:
		return endWith("It reached the limit of %d uses of ask. Put several items in one question.", maxQuestions)
	case len(next.Args) > catalog.MaxArgumentBytes || p.sent+len(next.Args) > maxSentBytes:
		return endWith("It passed the limit on arguments, %d MB a call and %d MB in all. Write the data with files.write, and pass the file's name.",
			catalog.MaxArgumentBytes>>20, maxSentBytes>>20)
	}
	return nil
}

// make takes a new call through the gate, and returns it with its result.
func (p *play) make(ctx context.Context, next wire.ScriptYield) (*chat.Call, error) {
	inTime, cancel := run.InRunTime(ctx, p.r)
	defer cancel()
	call, err := callFor(next)
	if err = cmp.Or(err, context.Cause(inTime), p.mayCall(next)); err != nil {
		if call.ContentID != "" {
			p.r.Waiting(func() { p.DeleteFile(call.ContentID) })
		}
		return nil, err
	}
	call.ID = p.r.State().NewCallID(0)
	if err := p.own.Record(events.Event{Reply: &events.Reply{Calls: []events.Call{call}}}); err != nil {
		return nil, err
	}
	if err := p.own.SettleCalls(ctx); err != nil {
		return nil, err
	}
	made := p.r.State().Calls[call.ID]
	if made.Result.Outcome == events.Skipped {
		return nil, cmp.Or(p.mayCall(next), endWith("%s", made.Result.Text))
	}
	return made, nil
}

// callFor names the stored content of a call that writes a file.
func callFor(next wire.ScriptYield) (events.Call, error) {
	call := events.Call{Tool: chat.Clip(next.Tool, toolNameRunes), Args: next.Args, ByScript: true, ContentID: next.ContentID}
	if call.Tool != catalog.WriteFile {
		return call, nil
	}
	if call.ContentID == "" {
		return call, endWith("Use files.write to write a file.")
	}
	call.Args = string(plainjson.Of(catalog.Args{"name": gjson.Get(next.Args, "name").Value(), "from": call.ContentID}))
	return call, nil
}

// answerTo returns the turn that tells the script how a call went. It goes by the journal alone.
func (p *play) answerTo(call *chat.Call) (turn wire.ScriptTurn, err error) {
	result := call.Result
	turn.Now = p.r.State().Events[call.ResultSeq-1].At
	if result.Outcome != events.Succeeded || result.Value == nil && result.ValueID == "" {
		turn.Error = call.Tool + ": " + p.masked(strings.TrimPrefix(result.Text, "Error: "), call)
		return turn, nil
	}
	if turn.Value, turn.ValueID = result.Value, result.ValueID; p.r.Settings().Masking {
		turn.Value, err = p.maskedValue(call)
		turn.ValueID = ""
	}
	return turn, err
}
