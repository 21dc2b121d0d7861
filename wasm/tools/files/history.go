package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/textfile"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/merge"
	"outrigger/wasm/workspace"
)

// A version says what is at a path: a file, by its hash, or one of these.
const (
	nothing = "nothing"
	folder  = "folder"
	// unread is what could not be hashed, such as a link.
	unread = "unread"
)

// history is a run's changes to one file, between and after which others may have saved it.
type history struct {
	files    workspace.Workspace
	file     *chat.ChangedFile
	unmasked func() *chat.State
}

// wayBack is an undo that has changed nothing yet.
type wayBack struct {
	leaves string
	merged bool
	take   func() error
}

// edit is one call's change, from one version to another.
type edit struct {
	call          *chat.Call
	before, after string
}

// trashed returns the version of a trash entry. The reply to a read of one line has the hash of all.
func trashed(ctx context.Context, files workspace.Workspace, id string) (string, error) {
	if id == "" {
		return nothing, nil
	}
	return versionOf(files.ReadTrash(ctx, api.ReadTrashRequest{TrashID: id, EndLine: 1, Encoding: api.Base64}))
}

func versionOf(read api.ReadReply, err error) (string, error) {
	switch {
	case daemon.Is(err, api.CodeWrongType):
		return folder, nil
	case daemon.Is(err, api.CodeTooLarge) || daemon.Is(err, api.CodeNotText) || daemon.Is(err, api.CodePermission):
		return unread, nil
	default:
		return read.SHA256, err
	}
}

func (h history) current(ctx context.Context) (string, error) {
	version, err := versionOf(h.files.Read(ctx, api.ReadRequest{Path: h.file.File.Path, EndLine: 1, Encoding: api.Base64}))
	if daemon.Is(err, api.CodeNotFound) {
		return nothing, nil
	}
	return version, err
}

// holds reports whether the path has the version that an undo set out to leave. A folder must be the one from the trash.
func (h history) holds(ctx context.Context, version string) (bool, error) {
	if version == "" || version == unread {
		return false, nil
	}
	now, err := h.current(ctx)
	if err != nil || now != version || now != folder {
		return err == nil && now == version, err
	}
	if _, err = trashed(ctx, h.files, h.file.TrashID); daemon.Is(err, api.CodeNotFound) {
		return true, nil
	}
	return false, err
}

func (h history) edits(ctx context.Context) (edits []edit, _ error) {
	for _, call := range h.file.Calls {
		if call.Undone {
			continue
		}
		before, err := trashed(ctx, h.files, call.Result.File.TrashID)
		if daemon.Is(err, api.CodeNotFound) {
			return nil, api.Fail(api.CodeNotFound,
				"%s was left as it is: an earlier version that the undo needs is no longer in the trash.", "%s 保持原样：撤销所需的早期版本已不在回收站中。", h.file.File.Path)
		} else if err != nil {
			return nil, err
		}
		edits = append(edits, edit{call, before, cmp.Or(call.Result.File.SHA256, nothing)})
	}
	return edits, nil
}

// wayBack finds how to take the run's changes out of the version that is there now, and no others.
func (h history) wayBack(ctx context.Context) (wayBack, error) {
	now, err := h.current(ctx)
	if err != nil {
		return wayBack{}, err
	}
	edits, err := h.edits(ctx)
	if err != nil {
		return wayBack{}, err
	}
	first, last := edits[0], edits[len(edits)-1]
	// The workspace checks again, so it decides where this cannot tell.
	untouched := now == last.after || now == unread || now == folder && last.after == nothing && holdsNoFile(ctx, h.files, h.file.File.Path)
	for at := 1; at < len(edits); at++ {
		untouched = untouched && edits[at].before == edits[at-1].after
	}
	if untouched {
		change := h.file.FileChange
		change.SHA256 = last.call.Result.File.SHA256
		return wayBack{leaves: first.before, take: func() error { _, err := revert(ctx, h.files, change); return err }}, nil
	}
	if now == nothing && last.after != nothing {
		return wayBack{}, api.Fail(api.CodeChanged,
			"%s was moved or deleted since, so nothing was undone.", "%s 之后已被移动或删除，因此未撤销。", h.file.File.Path)
	}
	data, err := h.without(ctx, edits, now)
	if err != nil {
		return wayBack{}, err
	}
	over := now
	if now == nothing {
		over = ""
	}
	return wayBack{leaves: hashOf(data), merged: hashOf(data) != first.before, take: func() (err error) {
		if hashOf(data) != now {
			_, err = h.files.WriteOver(ctx, h.file.File.Path, data, over)
		}
		return err
	}}, nil
}

// without returns the file with each edit taken out, latest first.
func (h history) without(ctx context.Context, edits []edit, now string) ([]byte, error) {
	entangled := api.Fail(api.CodeChanged,
		"%s was also changed by you or by a command, and the two cannot be separated, so it was left as it is. Any earlier versions are in the workspace’s trash.",
		"%s 还被你或某条命令改动过，两者无法分开，因此保持原样。如有早期版本，可在工作区的回收站中找到。", h.file.File.Path)
	// Texts are known by their hashes, so none is used that is not the very version.
	texts, encode := map[string]string{}, func(text string) []byte { return []byte(text) }
	learn := func(text string) string {
		version := hashOf(encode(text))
		texts[version] = text
		return version
	}
	if now != nothing {
		if info, err := h.files.Stat(ctx, h.file.File.Path); err != nil || !info.IsFile || info.Size > wire.MaxDiffBytes {
			return nil, cmp.Or[error](err, entangled)
		}
		data, err := h.files.Download(ctx, h.file.File.Path)
		text, encoder, isText := textfile.ForEditing(data)
		if err != nil || !isText {
			return nil, cmp.Or[error](err, entangled)
		}
		encode = encoder
		learn(text)
	}
	for _, each := range slices.Backward(edits) {
		if id := each.call.Result.File.TrashID; id != "" {
			read, err := h.files.ReadTrash(ctx, api.ReadTrashRequest{TrashID: id})
			if _, err := versionOf(read, err); err != nil {
				return nil, err
			}
			if read.Size <= wire.MaxDiffBytes {
				learn(read.Content)
			}
		}
		if now == each.after || now == each.before && now != nothing {
			now = each.before
			continue
		}
		if _, known := texts[each.after]; !known {
			learn(h.replay(each.call, texts[each.before]))
		}
		if slices.ContainsFunc([]string{now, each.before, each.after}, func(version string) bool { _, known := texts[version]; return !known }) {
			return nil, entangled
		}
		merged, ok := merge.Lines(texts[each.after], texts[now], texts[each.before])
		if !ok {
			return nil, entangled
		}
		now = learn(merged)
	}
	text, known := texts[now]
	if !known {
		return nil, entangled
	}
	return encode(text), nil
}

// replay returns what a call wrote, by its arguments. Another program's save has left no copy of it.
func (h history) replay(call *chat.Call, before string) string {
	args, _ := catalog.Builtin.Find(catalog.AgentFile).Check(h.unmasked().Calls[call.ID].Args)
	if args.String("action") != "edit" {
		return args.String("content")
	}
	after, _, _ := editOf(args).Apply(before)
	return after
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
