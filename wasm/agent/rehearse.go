package agent

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/workspace"
)

// Nobody should be asked to approve a call that is bound to fail. These find that out for the core's own tools.

// checkArguments refuses what a schema cannot: an argument that only some actions need, or a name that nothing has.
func (r *runner) checkArguments(a *attempt) (err error) {
	action := a.args.String("action")
	switch a.tool.Name {
	case catalog.AgentFile:
		switch {
		case action != "list" && strings.TrimSpace(a.args.String("path")) == "":
			return failure("path is required. Nothing was done.")
		case action == "write" && a.args["content"] == nil:
			return failure("content is required. Nothing was done.")
		case action == "edit" && (a.args.String("oldText") == "" || a.args["newText"] == nil):
			return failure("oldText and newText are required. Nothing was done.")
		}
	case catalog.AgentTrash:
		if action == "restore" && a.args.String("trashId") == "" {
			return failure("trashId is required; list the trash to find it.")
		}
	case catalog.ManageAgent:
		if action == "switch" {
			_, err = r.daemonNamed(a.args)
		}
	}
	return err
}

// rehearse tries a change against what is stored, and changes nothing. Where it cannot tell, the call goes on.
func (r *runner) rehearse(ctx context.Context, a *attempt) (err error) {
	switch {
	case a.tool.Name == catalog.AgentMemory:
		// The book is a copy.
		if book, unreadable := r.engine.Memory.Read(); unreadable == nil {
			if _, err := r.editBook(book, catalog.MemoryAction(a.args), a.args); err != nil {
				return failure("%v", err)
			}
		}
	// Even that a file is missing is not told before the user has let the chat into their files.
	case a.Rule.OnWorkspace && (a.daemon == nil || r.gateFor(a.call).MayRead(filesScope)):
		limited, cancel := r.inToolTime(ctx)
		defer cancel()
		r.waiting(func() { err = rehearseOnFiles(limited, a.workspace, a.args) })
		if slices.ContainsFunc(wrongArgumentCodes, func(code string) bool { return daemon.Is(err, code) }) {
			return failure("%s", chat.Clip(err.Error(), reasonRunes))
		}
	}
	return context.Cause(ctx)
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
