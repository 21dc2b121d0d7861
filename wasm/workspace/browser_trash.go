package workspace

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hack-pad/hackpadfs"

	api "outrigger/shared/daemon"
	"outrigger/shared/plainjson"
)

// The trash holds <id>, and beside it <id>.json, which is written first and removed last.
const entryEnding = ".json"

var problemNotInTrash = api.Fail(api.CodeNotFound,
	"That is not in the trash, which keeps things for %d days.", "回收站中没有此项，回收站只保留 %d 天。", api.DaysInTrash)

// enter records that something is about to go to the trash, and returns its ID there.
func (b *InBrowser) enter(name string, overwritten bool) (string, error) {
	info, err := fs.Stat(b.files, name)
	if err != nil {
		return "", err
	}
	entry := api.TrashEntry{
		ID: strings.ToLower(rand.Text()[:12]), OriginalPath: shown(name), Name: info.Name(), Size: entryOf(info).Size,
		DeletedAt: b.now().UnixMilli(), IsDir: info.IsDir(), Overwritten: overwritten,
	}
	return entry.ID, b.put(path.Join(trash, entry.ID+entryEnding), plainjson.Of(entry))
}

func (b *InBrowser) entry(id string) (entry api.TrashEntry, err error) {
	if strings.ContainsAny(id, "/.") {
		return entry, problemNotInTrash
	}
	encoded, err := fs.ReadFile(b.files, path.Join(trash, id+entryEnding))
	if errors.Is(err, fs.ErrNotExist) {
		return entry, problemNotInTrash
	}
	err = cmp.Or(err, json.Unmarshal(encoded, &entry))
	return entry, err
}

// trashed returns the entries, newest first, and removes those that are due or whose content never came.
func (b *InBrowser) trashed() ([]api.TrashEntry, error) {
	files, err := fs.ReadDir(b.files, trash)
	entries := []api.TrashEntry{}
	for _, file := range files {
		id, isEntry := strings.CutSuffix(file.Name(), entryEnding)
		if !isEntry {
			continue
		}
		entry, err := b.entry(id)
		if err != nil {
			return nil, err
		}
		if due := time.UnixMilli(entry.DeletedAt).AddDate(0, 0, api.DaysInTrash); due.After(b.now()) && b.exists(path.Join(trash, id)) {
			entries = append(entries, entry)
		} else if err := b.purge(id); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(entries, func(x, y api.TrashEntry) int { return cmp.Compare(y.DeletedAt, x.DeletedAt) })
	return entries, err
}

func (b *InBrowser) purge(id string) error {
	if err := hackpadfs.RemoveAll(b.files, path.Join(trash, id)); err != nil {
		return err
	}
	return hackpadfs.Remove(b.files, path.Join(trash, id+entryEnding))
}

// Delete implements Workspace.
func (b *InBrowser) Delete(_ context.Context, given string) (api.DeleteReply, error) {
	return at(b, given, b.discard)
}

func (b *InBrowser) discard(name string) (reply api.DeleteReply, _ error) {
	if name == home {
		return reply, problemTop
	}
	info, err := fs.Stat(b.files, name)
	if err != nil {
		return reply, err
	}
	id, err := b.enter(name, false)
	if err != nil {
		return reply, err
	}
	return api.DeleteReply{Path: shown(name), IsDir: info.IsDir(), TrashID: id}, b.place(name, path.Join(trash, id))
}

// ListTrash implements Workspace.
func (b *InBrowser) ListTrash(context.Context) (api.TrashReply, error) {
	entries, err := locked(b, trash, b.trashed)
	return api.TrashReply{Entries: entries}, err
}

// ReadTrash implements Workspace.
func (b *InBrowser) ReadTrash(_ context.Context, id string) (api.ReadReply, error) {
	return locked(b, id, func() (api.ReadReply, error) {
		entry, err := b.entry(id)
		if err != nil {
			return api.ReadReply{}, err
		}
		data, err := b.content(path.Join(trash, id))
		if err != nil {
			return api.ReadReply{}, err
		}
		return ReadFrom(data, api.ReadRequest{Path: entry.OriginalPath})
	})
}

// RestoreTrash implements Workspace.
func (b *InBrowser) RestoreTrash(_ context.Context, id string) (api.RestoreReply, error) {
	return locked(b, id, func() (api.RestoreReply, error) {
		entry, err := b.entry(id)
		if err != nil {
			return api.RestoreReply{}, err
		}
		name := b.freeName(entry.OriginalPath[1:])
		reply := api.RestoreReply{RestoredPath: shown(name)}
		if data, err := b.content(path.Join(trash, id)); err == nil {
			reply.SHA256 = hashOf(data)
		}
		return reply, b.takeOut(id, name)
	})
}

func (b *InBrowser) takeOut(id, name string) error {
	if err := b.place(path.Join(trash, id), name); err != nil {
		return err
	}
	return b.purge(id)
}

// Revert implements Workspace.
func (b *InBrowser) Revert(_ context.Context, request api.RevertRequest) (api.WriteReply, error) {
	return at(b, request.Path, func(name string) (api.WriteReply, error) {
		reply := api.WriteReply{Path: shown(name)}
		if current, err := b.content(name); request.SHA256 == "" && b.exists(name) || request.SHA256 != "" && (err != nil || hashOf(current) != request.SHA256) {
			return reply, api.Fail(api.CodeChanged, "%s has changed since, so it was left as it is.", "%s 之后又被改动过，因此保持原样。", reply.Path)
		}
		if request.TrashID == "" {
			deleted, err := b.discard(name)
			reply.TrashID = deleted.TrashID
			return reply, err
		}
		entry, err := b.entry(request.TrashID)
		if err != nil {
			return reply, err
		}
		if entry.IsDir {
			if b.exists(name) {
				if _, err := b.discard(name); err != nil {
					return reply, err
				}
			}
			return reply, b.takeOut(entry.ID, name)
		}
		earlier, err := b.content(path.Join(trash, entry.ID))
		if err != nil {
			return reply, err
		}
		if reply, err = b.replace(name, earlier); err != nil {
			return reply, err
		}
		return reply, b.purge(entry.ID)
	})
}
