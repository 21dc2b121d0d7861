// Package files serves the routes that read, write, list, transfer and restore files.
package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/folders"
	"outrigger/agentd/relocate"
	"outrigger/agentd/server"
	"outrigger/agentd/trash"
	"outrigger/shared/daemon"
)

type service struct {
	*server.Server
	trash  *trash.Trash
	drafts drafts
	// changing is held from the check that a change depends on until the change is made.
	changing sync.Mutex
}

// Register adds the routes, and clears away what a crash left.
func Register(s *server.Server) error {
	bin, err := trash.Open(s.Config.Home)
	if err != nil {
		return err
	}
	f := &service{Server: s, trash: bin, drafts: drafts(filepath.Join(s.Config.Home, "drafts"))}
	f.drafts.sweep()
	s.Hourly(bin.Expire)

	server.Handle(s, daemon.Read, f.read)
	server.Handle(s, daemon.Write, f.write)
	server.Handle(s, daemon.Edit, f.edit)
	server.Handle(s, daemon.Revert, f.revert)
	server.Handle(s, daemon.List, f.list)
	server.Handle(s, daemon.Stat, f.stat)
	server.Handle(s, daemon.Delete, f.delete)
	server.Handle(s, daemon.Mkdir, f.mkdir)
	server.Handle(s, daemon.Rename, f.rename)
	server.Handle(s, daemon.Move, f.move)
	server.Handle(s, daemon.Download, f.download)
	server.Handle(s, daemon.DownloadMulti, f.download)
	server.HandleStream(s, daemon.DownloadStream, f.downloadStream)
	server.HandleStream(s, daemon.UploadStream, f.uploadStream)
	server.HandleStream(s, daemon.Upload, f.uploadForm)
	server.Handle(s, daemon.PreviewSheets, f.previewSheets)
	server.Handle(s, daemon.OpenInBrowser, f.open)
	server.Handle(s, daemon.ListTrash, f.listTrash)
	server.Handle(s, daemon.ReadTrash, f.readTrash)
	server.Handle(s, daemon.RestoreTrash, f.restore)
	server.Handle(s, daemon.PurgeTrash, f.purge)
	return nil
}

// at resolves a path, works on it and, if that went well, logs the action with the reply's details.
func at[Reply any](ctx context.Context, f *service, action, path string, resolve func(string) (*folders.Place, error), work func(*folders.Place) (Reply, error)) (Reply, error) {
	place, err := resolve(path)
	if err != nil {
		return *new(Reply), err
	}
	defer place.Close()
	reply, err := work(place)
	if err != nil {
		return reply, withFullPath(err, place)
	}
	f.Audit.Info(ctx, daemon.LogFiles, action, append([]any{"path", place.Path}, details(reply)...)...)
	return reply, nil
}

func details(reply any) []any {
	switch reply := reply.(type) {
	case daemon.WriteReply:
		return []any{"size", reply.Size, "trashId", reply.TrashID}
	case daemon.DeleteReply:
		return []any{"trashId", reply.TrashID}
	case daemon.MoveReply:
		return []any{"newPath", reply.NewPath}
	}
	return nil
}

// withFullPath names the place in an error of os.Root, which has only a relative name or a draft's.
func withFullPath(err error, place *folders.Place) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && (!filepath.IsAbs(failure.Path) || atomicfile.IsDraft(filepath.Base(failure.Path))) {
		failure.Path = place.Path
	}
	return err
}

func spot(place *folders.Place) relocate.Spot {
	return relocate.Spot{Root: place.Root, Name: place.Name}
}

// openFile opens a regular file only: opening a pipe would wait for ever.
func openFile(at relocate.Spot, path string) (*os.File, fs.FileInfo, error) {
	info, err := at.Root.Lstat(at.Name)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, notAFile(path)
	}
	file, err := at.Root.Open(at.Name)
	return file, info, err
}

func notAFile(path string) error {
	return daemon.Fail(daemon.CodeWrongType, "%s is a folder or a special file. Give the path of an ordinary file.", "%s 是文件夹或特殊文件。请给出普通文件的路径。", path)
}

// freePlace resolves the first numbered name for path that nothing has.
func (f *service) freePlace(path string) (*folders.Place, error) {
	for n := 1; ; n++ {
		place, err := f.Folders.ResolveEntry(daemon.Numbered(path, n))
		if err != nil || !place.Exists() {
			return place, err
		}
		place.Close()
	}
}
