package files

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
	"outrigger/wasm/workspace"
)

func (f fileTool) run(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	action := f.Args.String("action")
	switch {
	case f.Tool.Name == catalog.AgentSearch:
		return f.search(ctx, files)
	case f.Tool.Name == catalog.AgentTrash && action == "list":
		return f.listTrash(ctx, files)
	case f.Tool.Name == catalog.AgentTrash:
		return f.restore(ctx, files)
	case action == "list":
		return f.list(ctx, files)
	}
	switch action {
	case "write":
		return f.write(ctx, files)
	case "edit":
		written, err := files.Edit(ctx, editOf(f.Args))
		return f.wrote(fmt.Sprintf("Made %d replacement(s) in", written.Replacements), written, err)
	case "undo":
		return f.undo(ctx, files)
	case "delete":
		return f.delete(ctx, files)
	case "download":
		return f.download(ctx, files)
	default:
		return f.read(ctx, files)
	}
}

// write stores text as it is, unless the name calls for more: a workbook, or a table with no formula.
func (f fileTool) write(ctx context.Context, files workspace.Workspace) (_ run.Reply, err error) {
	path, text := f.Args.String("path"), f.Args.String("content")
	data, note := []byte(text), ""
	if f.source != nil {
		data, note, err = f.source.As(ctx, path)
	} else if filespace.NeedsWriter(path, text) {
		data, note, err = f.Space.Encode(path, text)
	}
	if err != nil {
		return run.Reply{}, err
	}
	var written api.WriteReply
	if f.source == nil && string(data) == text {
		written, err = files.Write(ctx, path, text)
	} else {
		written, err = files.Upload(ctx, path, data, false)
	}
	verb := "Replaced"
	if written.TrashID == "" {
		verb = "Created"
	}
	reply, err := f.wrote(verb, written, err)
	reply.Hint = note
	return reply, err
}

func (f fileTool) delete(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	deleted, err := files.Delete(ctx, f.Args.String("path"))
	change := events.FileChange{TrashID: deleted.TrashID, IsDir: deleted.IsDir}
	if err == nil && f.wroteIt {
		// The file is deleted whether or not its hash can be had.
		change.Removed, _ = trashed(ctx, files, deleted.TrashID)
	}
	return f.changed(change, deleted.Path, fmt.Sprintf("Moved %s to the trash, with trashId %s.", f.name(deleted.Path), deleted.TrashID)), err
}

func editOf(args catalog.Args) api.EditRequest {
	return api.EditRequest{Path: args.String("path"), OldText: args.String("oldText"), NewText: args.String("newText"), ReplaceAll: args.Bool("replaceAll")}
}

// name words a path so that the model cannot take the browser's workspace for the disk.
func (f fileTool) name(path string) string {
	if f.daemon == nil {
		return fmt.Sprintf("%q (in the browser, not on disk)", path)
	}
	return fmt.Sprintf("%q", path)
}

func (f fileTool) wrote(verb string, written api.WriteReply, err error) (run.Reply, error) {
	change := events.FileChange{TrashID: written.TrashID, SHA256: written.SHA256}
	return f.changed(change, written.Path, fmt.Sprintf("%s %s, now %d bytes.", verb, f.name(written.Path), written.Size)), err
}

// changed notes a change for the journal, and gives the reply the call that takes it back.
func (f fileTool) changed(change events.FileChange, path, text string) run.Reply {
	change.File = events.FileRef{Daemon: f.Destination, Path: path}
	f.Result.File = &change
	undo := catalog.Args{"action": "undo", "path": path, "change": f.Call.ID}
	return run.Reply{Text: text, Undo: &events.Undo{Tool: catalog.AgentFile, Args: plainjson.Of(undo)}}
}

func (f fileTool) undo(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	change := f.undoes.Result.File
	written, err := revert(ctx, files, *change)
	undone := events.FileChange{TrashID: written.TrashID, SHA256: written.SHA256, IsDir: change.IsDir, Undoes: f.undoes.ID}
	return f.changed(undone, change.File.Path, fmt.Sprintf("Undid the change to %s.", f.name(change.File.Path))), err
}

// changeToUndo returns the call that an undo names, or else the chat's latest standing change to its path.
func changeToUndo(r run.Handle, args catalog.Args, daemon string) *chat.Call {
	slashed := strings.NewReplacer(`\`, "/").Replace
	wanted := "/" + strings.TrimPrefix(strings.TrimPrefix(slashed(args.String("path")), "./"), "/")
	for _, call := range slices.Backward(r.State().FileCalls) {
		change := call.Result.File
		named := call.ID == args.String("change")
		if args["change"] == nil {
			named = change.File.Daemon == daemon && strings.HasSuffix("/"+slashed(change.File.Path), wanted)
		}
		if named && !call.Undone && change.Undoes == "" {
			return call
		}
	}
	return nil
}

func (f fileTool) restore(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	id := f.Args.String("trashId")
	restored, err := files.RestoreTrash(ctx, id)
	if err != nil {
		return run.Reply{}, err
	}
	// A folder has no hash, so its return cannot be undone safely.
	change := events.FileChange{SHA256: restored.SHA256, IsDir: restored.SHA256 == "", Restores: id}
	return f.changed(change, restored.RestoredPath, fmt.Sprintf("Restored as %s.", f.name(restored.RestoredPath))), nil
}

func (f fileTool) download(ctx context.Context, files workspace.Workspace) (run.Reply, error) {
	if f.source != nil {
		data, err := f.source.Bytes(ctx)
		if err != nil {
			return run.Reply{}, err
		}
		return f.save(f.source.Name(), data)
	}
	info, data, err := fetchFile(ctx, files, f.Args.String("path"))
	if err != nil {
		return run.Reply{}, run.Failure("%s Nothing was saved.", agentd.Trouble(err))
	}
	if info.IsDirectory {
		info.Name = cmp.Or(strings.TrimLeft(info.Name, "."), "folder") + ".zip"
	}
	return f.save(info.Name, data)
}

func (f fileTool) save(name string, data []byte) (run.Reply, error) {
	if !strings.HasPrefix(name, ".") {
		saved, err := f.Documents.SaveDownload(name, data)
		return run.Reply{Text: fmt.Sprintf("Saved as %q.", saved)}, err
	}
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	member, err := packer.CreateHeader(&zip.FileHeader{Name: name, Modified: time.Now()})
	if err == nil {
		_, err = member.Write(data)
	}
	if err := cmp.Or(err, packer.Close()); err != nil {
		return run.Reply{}, err
	}
	reply, err := f.save(cmp.Or(strings.TrimLeft(name, "."), "file")+".zip", archive.Bytes())
	reply.Text += fmt.Sprintf(" Chrome drops the dot from such a name, so tell the user that %q is inside this ZIP.", name)
	return reply, err
}

func fetchFile(ctx context.Context, files workspace.Workspace, path string) (api.FileInfo, []byte, error) {
	info, err := files.Stat(ctx, path)
	if err != nil {
		return info, nil, err
	}
	if info.Size > api.MaxFileBytes {
		return info, nil, api.Fail(api.CodeTooLarge,
			"The file is over %d MB. The user can download it from the workspace view.", "文件超过 %d MB，可在工作区视图中下载。", api.MaxFileBytes>>20)
	}
	data, err := files.Download(ctx, path)
	return info, data, err
}
