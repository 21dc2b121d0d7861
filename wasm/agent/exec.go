package agent

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/gate"
)

// classify asks agentd about a command before the gate judges it, so that nobody is asked to approve one that never runs.
func (r *runner) classify(ctx context.Context, a *attempt) (err error) {
	var class api.Class
	r.waiting(func() {
		class, err = a.daemon.Classify(ctx, api.Exec{Command: a.args.String("command"), Cwd: a.args.String("cwd")})
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		// It may name folders, so the model hears of it only with the Files scope.
		a.failure = &wire.BrowserResult{Failed: true, Text: chat.Clip(daemonTrouble(err), reasonRunes) + " Nothing was run."}
	case class.Level == api.LevelDeny:
		return &verdict{events.Refused, fmt.Sprintf("Refused: agentd never runs this command, even with approval. %s Do not try another spelling.", class.Reason)}
	default:
		a.class, a.Risky = &class, class.Level != api.LevelAllow
	}
	return nil
}

// commandDetails gives an approval the folder and the whole command, with nothing in it cut or invisible.
func commandDetails(folder, command string) []string {
	var shown strings.Builder
	for _, char := range command {
		if unicode.IsGraphic(char) || char == '\n' || char == '\t' {
			shown.WriteRune(char)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		}
	}
	return []string{"# " + folder, shown.String()}
}

// execID follows from the journal, so that a later worker can find the command again.
func (r *runner) execID(call *chat.Call) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(plainjson.Of([]any{r.ID, call.ID, call.IntentAt})))
}

func (r *runner) runCommand(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	request := api.Exec{
		ExecID: r.execID(a.call), Command: a.args.String("command"), Cwd: a.class.Cwd,
		// If the browser closes, only agentd is left to keep the limit.
		TimeoutMs: min(a.args.Int("timeoutMs"), r.settings().Limits.ToolSeconds*1000),
		// The gate lets a risky call get this far only on the user's approval.
		Force: a.Risky,
	}
	var started api.Started
	var err error
	r.waiting(func() { started, err = a.daemon.Start(ctx, request) })
	switch {
	case daemon.Is(err, daemon.CodeUnreachable):
		// The request may have arrived, and following it finds out.
	case err != nil:
		return wire.BrowserResult{}, failure("%s Nothing was run.", chat.Clip(err.Error(), reasonRunes))
	case started.ExecID == "":
		return wire.BrowserResult{}, failure("the command now needs the user's approval. Nothing was run; call it again.")
	}
	return r.followCommand(ctx, a), nil
}

// rejoinCommand settles a command that an earlier worker started. It never starts one.
func (r *runner) rejoinCommand(ctx context.Context, call *chat.Call) error {
	client, err := r.engine.Workspaces.Link.Client(call.Intent.Action.Where)
	if err != nil {
		return r.settleUnknown(ctx, call, "the run was interrupted, and that agentd is no longer paired", "")
	}
	a := &attempt{call: call, daemon: client, Request: gate.Request{Scopes: []string{catalog.Files.Scope()}}}
	return r.record(events.Event{Result: r.resultOf(a, r.followCommand(ctx, a))})
}

// followCommand returns a reply even after Stop, so that the journal keeps what the command printed.
func (r *runner) followCommand(ctx context.Context, a *attempt) wire.BrowserResult {
	limited, cancel := r.inToolTime(ctx)
	defer cancel()
	id := r.execID(a.call)
	var ran daemon.Ran
	r.waiting(func() {
		ran = a.daemon.Follow(limited, id, func(output string) {
			r.mu.Lock()
			defer r.mu.Unlock()
			a.call.Live = commandCard(wire.CommandCard{Output: output})
			r.engine.Observer.Progressed(r.State, a.call)
		})
	})
	a.call.Live = nil
	reply := wire.BrowserResult{Data: ran.Output}
	if ran.Cut {
		reply.Partial, reply.Hint = true, "The middle was cut. To see it, filter the output or send it to a file."
	}
	switch exit := ran.Exit; {
	case exit == nil:
		a.unsure, reply.Text = true, "Outcome unknown: agentd did not say how the command ended. It may have run in part or in full, and was not run again."
	case exit.TimedOut || exit.Killed && errors.Is(context.Cause(limited), errToolTime):
		exit.TimedOut, reply.Failed = true, true
		reply.Text = fmt.Sprintf("the command ran out of time and was ended. timeoutMs can be up to %d.", seconds(r.settings().Limits.ToolSeconds)/time.Millisecond)
	case exit.Killed:
		reply.Failed, reply.Text = true, "the command was stopped before it finished. What it had done by then stays done."
	default:
		reply.Failed, reply.Text = exit.ExitCode != 0, fmt.Sprintf("Exit code %d.", exit.ExitCode)
	}
	reply.Card = commandCard(ran.CommandCard)
	return reply
}

func commandCard(card wire.CommandCard) *events.Card {
	return &events.Card{Kind: "command", Data: plainjson.Of(card)}
}
