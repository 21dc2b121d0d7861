package files

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"outrigger/agentd/folders"
	"outrigger/agentd/relocate"
	"outrigger/shared/daemon"
)

func (f *service) mkdir(ctx context.Context, request daemon.PathRequest) (daemon.PathReply, error) {
	return at(ctx, f, "mkdir", request.Path, f.Folders.ResolveEntry, func(place *folders.Place) (daemon.PathReply, error) {
		if place.Exists() {
			return daemon.PathReply{}, &fs.PathError{Op: "mkdir", Path: place.Path, Err: fs.ErrExist}
		}
		return daemon.PathReply{Path: place.Path}, place.Root.MkdirAll(place.Name, 0o777)
	})
}

func (f *service) delete(ctx context.Context, request daemon.PathRequest) (daemon.DeleteReply, error) {
	f.changing.Lock()
	defer f.changing.Unlock()
	return at(ctx, f, "delete", request.Path, f.movable, func(place *folders.Place) (daemon.DeleteReply, error) {
		entry, err := f.trash.Take(spot(place), place.Path)
		return daemon.DeleteReply{Path: place.Path, IsDir: entry.IsDir, TrashID: entry.ID}, err
	})
}

func (f *service) rename(ctx context.Context, request daemon.RenameRequest) (daemon.MoveReply, error) {
	if err := checkName(request.NewName); err != nil {
		return daemon.MoveReply{}, err
	}
	return at(ctx, f, "rename", request.Path, f.movable, func(place *folders.Place) (daemon.MoveReply, error) {
		return f.moveTo(place, filepath.Join(filepath.Dir(place.Path), request.NewName))
	})
}

func (f *service) move(ctx context.Context, request daemon.MoveRequest) (daemon.MoveReply, error) {
	return at(ctx, f, "move", request.Path, f.movable, func(place *folders.Place) (daemon.MoveReply, error) {
		folder, err := f.Folders.Resolve(request.DestDir)
		if err != nil {
			return daemon.MoveReply{}, err
		}
		defer folder.Close()
		if err := needFolder(folder); err != nil {
			return daemon.MoveReply{}, withFullPath(err, folder)
		}
		if _, inside := folders.Within(place.Path, folder.Path); inside {
			return daemon.MoveReply{}, daemon.Fail(daemon.CodeBadRequest, "%s cannot be moved into itself.", "不能把 %s 移动到它自身之中。", place.Path)
		}
		return f.moveTo(place, filepath.Join(folder.Path, filepath.Base(place.Path)))
	})
}

func (f *service) moveTo(from *folders.Place, path string) (daemon.MoveReply, error) {
	f.changing.Lock()
	defer f.changing.Unlock()
	to, err := f.movable(path)
	if err != nil {
		return daemon.MoveReply{}, err
	}
	defer to.Close()
	source, err := from.Root.Lstat(from.Name)
	if err != nil {
		return daemon.MoveReply{}, err
	}
	// Where letter case is ignored, a change of case finds the file itself in the way.
	if target, err := to.Root.Lstat(to.Name); err == nil && os.SameFile(source, target) && strings.EqualFold(from.Path, to.Path) {
		return daemon.MoveReply{NewPath: to.Path}, from.Root.Rename(from.Name, to.Name)
	}
	return daemon.MoveReply{NewPath: to.Path}, relocate.Move(spot(from), spot(to))
}

// movable resolves either end of a move.
func (f *service) movable(path string) (*folders.Place, error) {
	place, err := f.Folders.ResolveEntry(path)
	if err == nil && place.Pinned() {
		place.Close()
		return nil, daemon.Fail(daemon.CodeDenied,
			"%s is or holds an allowed folder, or Outrigger's own files, so it cannot be moved, replaced or deleted. What is inside it can.",
			"%s 本身是或包含允许的文件夹或 Outrigger 自身的文件，不能移动、替换或删除；其中的内容可以。", place.Path)
	}
	return place, err
}

func checkName(name string) error {
	if strings.TrimSpace(name) == "" || name == "." || !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) {
		return daemon.Fail(daemon.CodeBadRequest, "%q cannot be a name. Give one without slashes.", "%q 不能用作名称。请使用不含斜杠的名称。", name)
	}
	return nil
}

func needFolder(place *folders.Place) error {
	info, err := place.Root.Stat(place.Name)
	if err == nil && !info.IsDir() {
		return daemon.Fail(daemon.CodeWrongType, "%s is not a folder.", "%s 不是文件夹。", place.Path)
	}
	return err
}
