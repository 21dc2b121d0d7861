package files

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/wasm/daemon"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

// Nobody should be asked to approve a call that is bound to fail.

// checkArguments refuses what a schema cannot: an argument that only some actions need.
func checkArguments(a *run.Attempt) error {
	switch action := a.Args.String("action"); {
	case action == "restore" && a.Args.String("trashId") == "":
		return run.Failure("trashId is required; list the trash to find it.")
	case a.Tool.Name != catalog.AgentFile:
	case action != "list" && strings.TrimSpace(a.Args.String("path")) == "":
		return run.Failure("path is required. Nothing was done.")
	case action == "write" && a.Args["content"] == nil && a.Args.String("from") == "":
		return run.Failure("content is required. Nothing was done.")
	case action == "write" && a.Args.String("content") != "" && a.Args.String("from") != "":
		return run.Failure("give content or from, not both. Nothing was done.")
	case action == "edit" && (a.Args.String("oldText") == "" || a.Args["newText"] == nil):
		return run.Failure("oldText and newText are required. Nothing was done.")
	}
	return nil
}

// Rehearse tries a change against what is stored. Where it cannot tell, the call goes on.
func (f fileTool) Rehearse(ctx context.Context, r run.Handle, a *run.Attempt) (err error) {
	// Even that a file is missing is not told before the user has let the chat into their files.
	if f.daemon != nil && !r.Gate(a.Call).MayRead(catalog.Files.Scope()) {
		return nil
	}
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	if f.source != nil {
		if r.Waiting(func() { _, err = f.source.Stat(ctx) }); err != nil || f.workspace == nil {
			return err
		}
	}
	r.Waiting(func() { err = rehearseOnFiles(ctx, f.workspace, a.Args) })
	if slices.ContainsFunc(wrongArgumentCodes, func(code string) bool { return daemon.Is(err, code) }) {
		return run.Failure("%s", agentd.Reason(err))
	}
	return nil
}

var wrongArgumentCodes = []string{api.CodeNotFound, api.CodeOutside, api.CodeNoMatch, api.CodeAmbiguous}

func rehearseOnFiles(ctx context.Context, files workspace.Workspace, args catalog.Args) error {
	switch path := args.String("path"); args.String("action") {
	case "delete", "download":
		_, err := files.Stat(ctx, path)
		return err
	case "write":
		if _, err := files.Stat(ctx, path); !daemon.Is(err, api.CodeNotFound) {
			return err
		}
		return nil
	case "edit":
		read, err := files.Read(ctx, api.ReadRequest{Path: path})
		if err == nil {
			_, _, err = editOf(args).Apply(read.Content)
		}
		return err
	case "restore":
		trash, err := files.ListTrash(ctx)
		if err == nil && !slices.ContainsFunc(trash.Entries, func(entry api.TrashEntry) bool { return entry.ID == args.String("trashId") }) {
			return api.Fail(api.CodeNotFound, "The trash has no such trashId. List it to find the right one.", "回收站中没有此 trashId，请先列出回收站。")
		}
		return err
	default:
		return nil
	}
}
