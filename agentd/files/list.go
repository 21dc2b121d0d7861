package files

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"mime"
	"path/filepath"
	"slices"

	"github.com/djherbis/times"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
)

func (f *service) list(ctx context.Context, request daemon.PathRequest) (daemon.ListReply, error) {
	return at(ctx, f, "list", request.Path, f.Folders.Resolve, func(place *folders.Place) (daemon.ListReply, error) {
		reply := daemon.ListReply{Path: place.Path, Entries: []daemon.FileEntry{}}
		if err := needFolder(place); err != nil {
			return reply, err
		}
		folder, err := place.Root.Open(place.Name)
		if err != nil {
			return reply, err
		}
		defer folder.Close()
		for len(reply.Entries) <= daemon.MaxListEntries {
			batch, err := folder.Readdir(1024)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return reply, err
			}
			for _, info := range batch {
				if path := filepath.Join(place.Path, info.Name()); !unlisted(place, path) {
					reply.Entries = append(reply.Entries, entryOf(info.Name(), f.behindLink(path, info)))
				}
			}
		}
		slices.SortFunc(reply.Entries, func(a, b daemon.FileEntry) int { return cmp.Compare(a.Name, b.Name) })
		if reply.Truncated = len(reply.Entries) > daemon.MaxListEntries; reply.Truncated {
			reply.Entries = reply.Entries[:daemon.MaxListEntries]
		}
		return reply, nil
	})
}

func unlisted(place *folders.Place, path string) bool {
	return atomicfile.IsDraft(filepath.Base(path)) || place.Hides(path)
}

// behindLink describes a link's target if that may be seen, and otherwise returns info.
func (f *service) behindLink(path string, info fs.FileInfo) fs.FileInfo {
	if info.Mode().Type() != fs.ModeSymlink {
		return info
	}
	place, err := f.Folders.Resolve(path)
	if err != nil {
		return info
	}
	defer place.Close()
	if target, err := place.Root.Stat(place.Name); err == nil {
		return target
	}
	return info
}

func entryOf(name string, info fs.FileInfo) daemon.FileEntry {
	entry := daemon.FileEntry{Name: name, Type: daemon.TypeFile, Mtime: info.ModTime().UnixMilli()}
	switch info.Mode().Type() {
	case fs.ModeDir:
		entry.Type = daemon.TypeDirectory
	case fs.ModeSymlink:
		entry.Type = daemon.TypeLink
	default:
		entry.Size = info.Size()
	}
	return entry
}

func (f *service) stat(ctx context.Context, request daemon.PathRequest) (daemon.StatReply, error) {
	return at(ctx, f, "stat", request.Path, f.entryOrFolder, func(place *folders.Place) (daemon.StatReply, error) {
		own, err := place.Root.Lstat(place.Name)
		if err != nil {
			return daemon.StatReply{}, err
		}
		info := f.behindLink(place.Path, own)
		entry, clock := entryOf(filepath.Base(place.Path), info), times.Get(info)
		described := daemon.FileInfo{
			Name: entry.Name, Path: place.Path, Type: entry.Type, Size: entry.Size,
			Mtime: entry.Mtime, Ctime: entry.Mtime, Atime: clock.AccessTime().UnixMilli(),
			Mode: uint32(info.Mode().Perm()), Permissions: info.Mode().String(),
			IsFile: info.Mode().IsRegular(), IsDirectory: info.IsDir(), IsSymbolicLink: own.Mode().Type() == fs.ModeSymlink,
		}
		if clock.HasChangeTime() {
			described.Ctime = clock.ChangeTime().UnixMilli()
		}
		if described.IsFile {
			described.MimeType = mimeType(entry.Name)
		}
		described.UID, described.GID, described.Owner = ownerOf(info)
		return daemon.StatReply{Info: described}, nil
	})
}

// entryOrFolder is ResolveEntry, but also takes a link from outside that leads in, as an allowed folder may be.
func (f *service) entryOrFolder(path string) (*folders.Place, error) {
	if place, err := f.Folders.ResolveEntry(path); err == nil {
		return place, nil
	}
	return f.Folders.Resolve(path)
}

func mimeType(name string) string {
	return cmp.Or(mime.TypeByExtension(filepath.Ext(name)), "application/octet-stream")
}
