// Package commands has agent_exec, which runs a command on agentd and follows it, across a restart too.
package commands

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
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/run"
)

// Shell is the tool's handler.
type Shell struct{ Link *daemon.Link }

type command struct {
	daemon *daemon.Client
	// folder is where agentd said that it would run.
	folder string
}

// Aim implements run.Handler.
func (s Shell) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	client, err := agentd.Aim(s.Link, a, r.Settings().ActiveDaemon)
	return &command{daemon: client}, err
}

// Rejoin implements run.Rejoiner.
func (s Shell) Rejoin(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	client, err := s.Link.Client(a.Call.Intent.Action.Where)
	if err != nil {
		return run.Reply{}, errors.New("that agentd is no longer paired")
	}
	a.Scopes = []string{catalog.Files.Scope()}
	return (&command{daemon: client}).followCommand(ctx, r, a), nil
}

// Prepare asks agentd about a command before the gate judges it, so that nobody is asked to approve one that never runs.
func (c *command) Prepare(ctx context.Context, r run.Handle, a *run.Attempt) (err error) {
	if err := agentd.Ping(ctx, r, c.daemon); err != nil {
		return err
	}
	var class api.Class
	r.Waiting(func() {
		class, err = c.daemon.Classify(ctx, api.Exec{Command: a.Args.String("command"), Cwd: a.Args.String("cwd")})
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		// It may name folders, so the model hears of it only with the Files scope.
		a.Failure = &run.Reply{Failed: true, Text: agentd.Reason(err) + " Nothing was run."}
	case class.Level == api.LevelDeny:
		return run.Refusal("agentd never runs this command, even with approval. %s Do not try another spelling.", class.Reason)
	default:
		c.folder, a.Risky = class.Cwd, class.Level != api.LevelAllow
		a.Details, a.Risk = commandDetails(class.Cwd, a.Args.String("command")), class.Why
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
func execID(r run.Handle, call *chat.Call) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(plainjson.Of([]any{r.State().ID, call.ID, call.IntentAt})))
}

// Run implements run.Step.
func (c *command) Run(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	request := api.Exec{
		ExecID: execID(r, a.Call), Command: a.Args.String("command"), Cwd: c.folder,
		// If the browser closes, only agentd is left to keep the limit.
		TimeoutMs: min(a.Args.Int("timeoutMs"), r.Settings().Limits.ToolSeconds*1000),
		// The gate lets a risky call get this far only on the user's approval.
		Force: a.Risky,
	}
	var started api.Started
	var err error
	r.Waiting(func() { started, err = c.daemon.Start(ctx, request) })
	switch {
	case daemon.Is(err, daemon.CodeUnreachable):
		// The request may have arrived, and following it finds out.
	case err != nil:
		return run.Reply{}, run.Failure("%s Nothing was run.", chat.Clip(err.Error(), run.ReasonRunes))
	case started.ExecID == "":
		return run.Reply{}, run.Failure("the command now needs the user's approval. Nothing was run; call it again.")
	}
	return c.followCommand(ctx, r, a), nil
}

// followCommand returns a reply even after Stop, so that the journal keeps what the command printed.
func (c *command) followCommand(ctx context.Context, r run.Handle, a *run.Attempt) run.Reply {
	limited, cancel := run.InToolTime(ctx, r)
	defer cancel()
	id := execID(r, a.Call)
	var ran daemon.Ran
	r.Waiting(func() {
		ran = c.daemon.Follow(limited, id, func(output string) {
			r.Visit(func() { r.Show(a.Call, commandCard(wire.CommandCard{Output: output})) })
		})
	})
	a.Call.Live = nil
	reply := run.Reply{Data: ran.Output}
	if ran.Cut {
		reply.Partial, reply.Hint = true, "The middle was cut. To see it, filter the output or send it to a file."
	}
	switch exit := ran.Exit; {
	case exit == nil:
		a.Result.Outcome, reply.Text = events.Unknown, "Outcome unknown: agentd did not say how the command ended. It may have run in part or in full, and was not run again."
	case exit.TimedOut || exit.Killed && errors.Is(context.Cause(limited), run.ErrToolTime):
		exit.TimedOut, reply.Failed = true, true
		reply.Text = fmt.Sprintf("the command ran out of time and was ended. timeoutMs can be up to %d.", settings.Seconds(r.Settings().Limits.ToolSeconds)/time.Millisecond)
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
