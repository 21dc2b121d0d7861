package workspace

import (
	"context"
	"path"
	"strings"

	"github.com/hack-pad/hackpadfs"

	api "outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

const fileMode, folderMode = 0o644, 0o755

var problemTop = api.Fail(api.CodeBadRequest, "The workspace itself cannot be moved or deleted.", "不能移动或删除工作区本身。")

func problemExists(name string) error {
	return api.Fail(api.CodeExists, "%s exists already. Choose another name.", "%s 已存在，请换一个名称。", shown(name))
}

func (b *InBrowser) put(name string, data []byte) error {
	if err := hackpadfs.MkdirAll(b.files, path.Dir(name), folderMode); err != nil {
		return err
	}
	return hackpadfs.WriteFullFile(b.files, name, data, fileMode)
}

func (b *InBrowser) place(from, to string) error {
	if err := hackpadfs.MkdirAll(b.files, path.Dir(to), folderMode); err != nil {
		return err
	}
	return hackpadfs.Rename(b.files, from, to)
}

// replace writes a file, having put the version that it replaces in the trash.
func (b *InBrowser) replace(name string, data []byte) (api.WriteReply, error) {
	reply := api.WriteReply{Path: shown(name), Size: int64(len(data)), SHA256: hashOf(data)}
	if len(data) > api.MaxFileBytes {
		return reply, api.Fail(api.CodeTooLarge, "A file in the browser may have %d MB. Pair agentd for larger ones.", "浏览器内的文件最大 %d MB。更大的文件请配对 agentd。", api.MaxFileBytes>>20)
	}
	if b.exists(name) {
		earlier, err := b.content(name)
		if err != nil {
			return reply, err
		}
		if reply.TrashID, err = b.enter(name, true); err != nil {
			return reply, err
		}
		if err := b.put(path.Join(trash, reply.TrashID), earlier); err != nil {
			return reply, err
		}
	}
	return reply, b.put(name, data)
}

// Write implements Workspace.
func (b *InBrowser) Write(ctx context.Context, given, text string) (api.WriteReply, error) {
	return b.Upload(ctx, given, []byte(text), false)
}

// WriteOver implements Workspace.
func (b *InBrowser) WriteOver(_ context.Context, given string, data []byte, hash string) (api.WriteReply, error) {
	return at(b, given, func(name string) (api.WriteReply, error) {
		if err := b.unchanged(name, hash); err != nil {
			return api.WriteReply{}, err
		}
		return b.replace(name, data)
	})
}

// unchanged fails unless the name is that of a file with the hash, or for no hash, of nothing.
func (b *InBrowser) unchanged(name, hash string) error {
	if current, err := b.content(name); hash == "" && b.exists(name) || hash != "" && (err != nil || hashOf(current) != hash) {
		return api.Fail(api.CodeChanged, "%s has changed since, so it was left as it is.", "%s 之后又被改动过，因此保持原样。", shown(name))
	}
	return nil
}

// Upload implements Workspace.
func (b *InBrowser) Upload(_ context.Context, given string, data []byte, keepBoth bool) (api.WriteReply, error) {
	return at(b, given, func(name string) (api.WriteReply, error) {
		if keepBoth && name != home {
			name = b.freeName(name)
		}
		return b.replace(name, data)
	})
}

// freeName returns the name, or if that is taken one beside it: "notes (2).txt".
func (b *InBrowser) freeName(name string) string {
	free := name
	for number := 2; b.exists(free); number++ {
		free = api.Numbered(name, number)
	}
	return free
}

// Edit implements Workspace.
func (b *InBrowser) Edit(_ context.Context, request api.EditRequest) (api.WriteReply, error) {
	return at(b, request.Path, func(name string) (reply api.WriteReply, _ error) {
		data, err := b.content(name)
		if err != nil {
			return reply, err
		}
		text, encode, ok := textfile.ForEditing(data)
		if !ok {
			return reply, problemNotText(shown(name))
		}
		edited, count, err := request.Apply(text)
		if err != nil {
			return reply, err
		}
		reply, err = b.replace(name, encode(edited))
		reply.Replacements = count
		return reply, err
	})
}

// Mkdir implements Workspace.
func (b *InBrowser) Mkdir(_ context.Context, given string) (api.PathReply, error) {
	return at(b, given, func(name string) (api.PathReply, error) {
		if b.exists(name) {
			return api.PathReply{}, problemExists(name)
		}
		return api.PathReply{Path: shown(name)}, hackpadfs.MkdirAll(b.files, name, folderMode)
	})
}

// Rename implements Workspace.
func (b *InBrowser) Rename(_ context.Context, request api.RenameRequest) (api.MoveReply, error) {
	return at(b, request.Path, func(name string) (api.MoveReply, error) {
		if strings.Trim(request.NewName, ". ") == "" || strings.ContainsAny(request.NewName, `/\`) {
			return api.MoveReply{}, api.Fail(api.CodeBadRequest, "Give a name with no slash in it.", "请输入不含斜杠的名称。")
		}
		return b.move(name, path.Join(shown(path.Dir(name)), request.NewName))
	})
}

// Move implements Workspace.
func (b *InBrowser) Move(_ context.Context, request api.MoveRequest) (api.MoveReply, error) {
	return at(b, request.Path, func(name string) (api.MoveReply, error) {
		folder, err := nameOf(request.DestDir)
		if err != nil {
			return api.MoveReply{}, err
		}
		return b.move(name, path.Join(shown(folder), path.Base(name)))
	})
}

func (b *InBrowser) move(from, destination string) (api.MoveReply, error) {
	to, err := nameOf(destination)
	switch {
	case from == home:
		err = problemTop
	case err != nil:
	case !b.exists(from):
		err = hackpadfs.ErrNotExist
	case b.exists(to):
		err = problemExists(to)
	case within(to, from):
		err = api.Fail(api.CodeBadRequest, "A folder cannot be moved into itself.", "不能把文件夹移到它自己里面。")
	default:
		err = b.place(from, to)
	}
	return api.MoveReply{NewPath: shown(to)}, err
}
