package agent

import (
	"context"
	"errors"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/workspace"
)

const withoutDaemon = "agentd, a small program that adds commands and the computer's own files. None is in use; the user can pair one in settings."

// lacksDaemon reports whether the tool needs an agentd that is not there.
func (r *runner) lacksDaemon(tool *catalog.Tool) bool {
	current := r.settings()
	if tool.Rule.OnWorkspace {
		return tool.NeedsDaemon && current.ActiveDaemon == ""
	}
	return tool.NeedsDaemon && !slices.ContainsFunc(current.Daemons, func(each settings.Daemon) bool { return each.Token != "" })
}

// aimAtWorkspace fixes where the call runs, so that a switch during its approval does not move it.
func (r *runner) aimAtWorkspace(a *attempt) (err error) {
	address := r.settings().ActiveDaemon
	if a.tool.Name == catalog.AgentFile && a.args.String("action") == "undo" {
		if a.undoes = r.changeToUndo(a.args, address); a.undoes == nil {
			return failure("this chat has no change to that file left to undo. Earlier versions are in %s.", catalog.AgentTrash)
		}
		address, a.args["path"] = a.undoes.Result.File.File.Daemon, a.undoes.Result.File.File.Path
	}
	if a.workspace, err = r.engine.Workspaces.At(address); err == nil && address != "" {
		a.daemon, err = r.engine.Workspaces.Link.Client(address)
		a.Destination, a.Scopes = address, append(a.Scopes, catalog.Files.Scope())
	}
	if err != nil {
		return failure("%v", err)
	}
	return nil
}

// prepareOnDaemon makes a round trip before a change: fetch cannot tell a request that never left from a reply that was lost.
func (r *runner) prepareOnDaemon(ctx context.Context, a *attempt) (err error) {
	r.waiting(func() { err = a.daemon.Ping(ctx) })
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		return failure("%s Nothing was done.", daemonTrouble(err))
	case a.tool.Name == catalog.AgentExec:
		return r.classify(ctx, a)
	default:
		return nil
	}
}

func daemonTrouble(err error) string {
	if daemon.Is(err, daemon.CodeUnreachable) {
		return err.Error() + " Only the user can do that."
	}
	return err.Error()
}

// onWorkspace runs a tool with the chat unlocked, and words its errors for the model.
func (r *runner) onWorkspace(ctx context.Context, a *attempt, tool func(context.Context, workspace.Workspace) (wire.BrowserResult, error)) (reply wire.BrowserResult, err error) {
	ctx, cancel := r.inToolTime(ctx)
	defer cancel()
	r.waiting(func() { reply, err = tool(ctx, a.workspace) })
	_, worded := errors.AsType[*verdict](err)
	_, refused := errors.AsType[*i18n.Problem](err)
	switch {
	case err == nil || worded:
		return reply, err
	case a.changes() && (!refused || daemon.Is(err, daemon.CodeUnreachable)):
		return reply, &verdict{events.Unknown, "Outcome unknown: no reply came. It may or may not have happened, and was not run again. " + chat.Clip(daemonTrouble(err), reasonRunes)}
	default:
		return reply, failure("%s", chat.Clip(daemonTrouble(err), reasonRunes))
	}
}
