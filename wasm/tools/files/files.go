// Package files has the tools that work on a workspace, which is agentd's or the browser's own, and takes their changes back.
package files

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

// Documents is what these tools need of Chrome.
type Documents interface {
	ReadDocument(name, mediaType string, data []byte) (wire.Document, error)
	// SaveDownload returns the path of the file in the Downloads folder.
	SaveDownload(name string, data []byte) (string, error)
}

// Tools is the handler of agent_file, agent_search and agent_trash.
type Tools struct {
	Workspaces workspace.Workspaces
	Documents  Documents
	Space      *filespace.Space

	lastDocument atomic.Pointer[documentText]
}

// Handlers returns the family's.
func (t *Tools) Handlers() run.Handlers {
	return run.Handlers{catalog.AgentFile: t, catalog.AgentSearch: t, catalog.AgentTrash: t}
}

// fileTool is one call. It works with the chat unlocked, so it holds no handle.
type fileTool struct {
	*Tools
	*run.Attempt
	counter     *budget.Counter
	showsImages bool
	workspace   workspace.Workspace
	// daemon is nil in the browser's own workspace.
	daemon *daemon.Client
	// undoes is the call whose change to a file this one takes back.
	undoes *chat.Call
	// wroteIt means that the chat has changed the file which this call deletes.
	wroteIt bool
	// source is the file that a write copies, or the chat's own that is downloaded.
	source *filespace.Named
}

// Aim fixes where the call runs, so that a switch during its approval does not move it.
func (t *Tools) Aim(r run.Handle, a *run.Attempt) (_ run.Step, err error) {
	f, address := fileTool{Tools: t, Attempt: a, counter: r.Counter(), showsImages: r.ShowsImages() && !a.Call.ByScript}, r.Settings().ActiveDaemon
	if a.Tool.Name == catalog.AgentFile && a.Args.String("action") == "undo" {
		if f.undoes = changeToUndo(r, a.Args, address); f.undoes == nil {
			return nil, run.Failure("this chat has no change to that file left to undo. Earlier versions are in %s.", catalog.AgentTrash)
		}
		address, a.Args["path"] = f.undoes.Result.File.File.Daemon, f.undoes.Result.File.File.Path
	}
	if action := a.Args.String("action"); action == "write" && a.Args.String("from") != "" {
		f.source = new(t.Space.Find(r, a.Args.String("from")))
		f.source.AimSend(a)
	} else if action == "delete" {
		f.wroteIt = changeToUndo(r, a.Args, address) != nil
	} else if action == "download" {
		if named := t.Space.Find(r, a.Args.String("path")); named.File != nil {
			f.source, a.Rule.OnWorkspace = &named, false
			return f, nil
		}
	}
	if f.workspace, err = t.Workspaces.At(address); err != nil {
		return nil, run.Failure("%v", err)
	}
	if address != "" {
		f.daemon, err = agentd.Aim(t.Workspaces.Link, a, address)
	}
	return f, cmp.Or(err, checkArguments(a))
}

// Prepare implements run.Preparer.
func (f fileTool) Prepare(ctx context.Context, r run.Handle, _ *run.Attempt) error {
	if f.daemon == nil {
		return nil
	}
	return agentd.Ping(ctx, r, f.daemon)
}

// Run does the call with the chat unlocked, and words its errors for the model.
func (f fileTool) Run(ctx context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	r.Waiting(func() { reply, err = f.run(ctx, f.workspace) })
	_, worded := errors.AsType[run.Verdict](err)
	_, refused := errors.AsType[*i18n.Problem](err)
	switch {
	case err == nil || worded:
		return reply, err
	case a.Changes() && (!refused || daemon.Is(err, daemon.CodeUnreachable)):
		return reply, run.Verdict{Outcome: events.Unknown, Text: "Outcome unknown: no reply came. It may or may not have happened, and was not run again. " + agentd.Reason(err)}
	default:
		return reply, run.Failure("%s", agentd.Reason(err))
	}
}
