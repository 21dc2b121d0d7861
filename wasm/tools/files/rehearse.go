package files

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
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
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	var looked error
	if a.Args.String("action") == "write" {
		looked = f.warnOfReplacing(ctx, r)
	}
	// Even that a file is missing is not told before the user has let the chat into their files.
	if f.daemon != nil && !r.Gate(a.Call).MayRead(catalog.Files.Scope()) {
		return nil
	}
	if f.source != nil {
		if r.Waiting(func() { _, err = f.source.Stat(ctx) }); err != nil || f.workspace == nil {
			return err
		}
	}
	r.Waiting(func() { err = cmp.Or(looked, rehearseOnFiles(ctx, f.workspace, a.Args)) })
	if slices.ContainsFunc(wrongArgumentCodes, func(code string) bool { return daemon.Is(err, code) }) {
		return run.Failure("%s", agentd.Reason(err))
	}
	return nil
}

var replacesFile = i18n.T("This replaces the file that is there now, which goes to the trash.", "这会替换现有的同名文件，原文件将移到回收站。")

// warnOfReplacing has a write's approval say that there is a file at its path. Only the user is told.
func (f fileTool) warnOfReplacing(ctx context.Context, r run.Handle) (err error) {
	var found api.FileInfo
	r.Waiting(func() { found, err = f.workspace.Stat(ctx, f.Args.String("path")) })
	if err == nil && found.Type != api.TypeDirectory {
		f.Details, f.Risk = f.Rule.Describe(f.Args, nil).Details, &replacesFile
	}
	if daemon.Is(err, api.CodeNotFound) {
		return nil
	}
	return err
}

var wrongArgumentCodes = []string{api.CodeNotFound, api.CodeOutside, api.CodeNoMatch, api.CodeAmbiguous}

func rehearseOnFiles(ctx context.Context, files workspace.Workspace, args catalog.Args) error {
	switch path := args.String("path"); args.String("action") {
	case "delete", "download":
		_, err := files.Stat(ctx, path)
		return err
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
