package files

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"

	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
)

func (f *service) listTrash(context.Context, daemon.None) (daemon.TrashReply, error) {
	entries, err := f.trash.List()
	return daemon.TrashReply{Entries: entries}, err
}

// readTrash resolves the original path too, so that a folder that is no longer allowed stays unread.
func (f *service) readTrash(ctx context.Context, request daemon.ReadTrashRequest) (daemon.ReadReply, error) {
	entry, err := f.trash.Find(request.TrashID)
	if err != nil {
		return daemon.ReadReply{}, err
	}
	return at(ctx, f, "read_trash", entry.OriginalPath, f.Folders.ResolveEntry, func(place *folders.Place) (daemon.ReadReply, error) {
		return f.readFile(f.trash.Content(entry.ID), daemon.ReadRequest{Path: place.Path, EndLine: request.EndLine, Encoding: request.Encoding})
	})
}

func (f *service) restore(ctx context.Context, request daemon.TrashRequest) (daemon.RestoreReply, error) {
	f.changing.Lock()
	defer f.changing.Unlock()
	entry, err := f.trash.Find(request.TrashID)
	if err != nil {
		return daemon.RestoreReply{}, err
	}
	return at(ctx, f, "restore", entry.OriginalPath, f.freePlace, func(place *folders.Place) (daemon.RestoreReply, error) {
		err := f.trash.Restore(entry.ID, spot(place))
		_, hash := measure(place)
		return daemon.RestoreReply{RestoredPath: place.Path, SHA256: hash}, err
	})
}

// purge goes on past an entry that cannot be removed, and returns the first such error.
func (f *service) purge(ctx context.Context, request daemon.PurgeRequest) (_ daemon.None, failure error) {
	f.changing.Lock()
	defer f.changing.Unlock()
	for _, id := range request.TrashIDs {
		entry, err := f.trash.Find(id)
		if err != nil {
			continue
		}
		if err := f.trash.Purge(id); err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		f.Audit.Info(ctx, daemon.LogFiles, "purge", "path", entry.OriginalPath, "trashId", id)
	}
	return daemon.None{}, failure
}

func (f *service) revert(ctx context.Context, request daemon.RevertRequest) (daemon.WriteReply, error) {
	f.changing.Lock()
	defer f.changing.Unlock()
	return at(ctx, f, "revert", request.Path, f.Folders.ResolveEntry, func(place *folders.Place) (daemon.WriteReply, error) {
		if request.TrashID != "" {
			if entry, err := f.trash.Find(request.TrashID); err != nil {
				return daemon.WriteReply{}, err
			} else if entry.OriginalPath != place.Path {
				return daemon.WriteReply{}, daemon.Fail(daemon.CodeBadRequest, "That trash entry is a version of %s, not of %s.", "该回收站条目是 %s 的版本，而不是 %s 的。", entry.OriginalPath, place.Path)
			}
		}
		if err := unchanged(place, request.SHA256); err != nil {
			return daemon.WriteReply{}, err
		}
		return f.bringBack(place, request.TrashID)
	})
}

// unchanged fails unless the place holds a file with that hash, or for no hash, nothing.
func unchanged(place *folders.Place, expected string) error {
	if _, hash := measure(place); hash != expected || hash == "" && place.Exists() {
		return daemon.Fail(daemon.CodeChanged,
			"%s has changed since, so it was left as it is. Any earlier version can still be restored from the trash.",
			"%s 之后又被改动过，因此保持原样。之前的版本仍可从回收站恢复。", place.Path)
	}
	return nil
}

// bringBack leaves the place holding the trash entry, or nothing when id is empty.
func (f *service) bringBack(place *folders.Place, id string) (daemon.WriteReply, error) {
	reply := daemon.WriteReply{Path: place.Path}
	if place.Exists() {
		// One file replaces another in a single step. Anything else takes two.
		if earlier, _, err := openFile(f.trash.Content(id), place.Path); err == nil {
			defer earlier.Close()
			return f.save(place, earlier)
		}
		removed, err := f.trash.Take(spot(place), place.Path)
		if err != nil {
			return reply, err
		}
		reply.TrashID = removed.ID
	}
	if id == "" {
		return reply, nil
	}
	err := f.trash.Restore(id, spot(place))
	reply.Size, reply.SHA256 = measure(place)
	return reply, err
}

// measure returns the size and hash of a readable file, and nothing for anything else.
func measure(place *folders.Place) (int64, string) {
	file, _, err := openFile(spot(place), place.Path)
	if err != nil {
		return 0, ""
	}
	defer file.Close()
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	if err != nil {
		return 0, ""
	}
	return size, hex.EncodeToString(hash.Sum(nil))
}
