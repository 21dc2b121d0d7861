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
	size, err := bulk(b.files).TreeSize(name)
	if err != nil {
		return "", err
	}
	entry := api.TrashEntry{
		ID: strings.ToLower(rand.Text()[:12]), OriginalPath: shown(name), Name: info.Name(), Size: size,
		DeletedAt: b.now().UnixMilli(), IsDir: info.IsDir(), Overwritten: overwritten,
	}
	return entry.ID, b.put(path.Join(trash, entry.ID+entryEnding), plainjson.Of(entry))
}

func isID(id string) bool { return id != "" && !strings.ContainsAny(id, "/.") }

func (b *InBrowser) entry(id string) (entry api.TrashEntry, err error) {
	if !isID(id) {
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
	files, err := bulk(b.files).ReadFolder(trash, entryEnding)
	if err != nil {
		return nil, err
	}
	entries, due := []api.TrashEntry{}, []string{}
	for name, encoded := range files {
		id, isEntry := strings.CutSuffix(name, entryEnding)
		if !isEntry {
			continue
		}
		var entry api.TrashEntry
		if _, came := files[id]; !came {
			due = append(due, id)
		} else if err := json.Unmarshal([]byte(encoded), &entry); err != nil {
			return nil, err
		} else if time.UnixMilli(entry.DeletedAt).AddDate(0, 0, api.DaysInTrash).After(b.now()) {
			entries = append(entries, entry)
		} else {
			due = append(due, id)
		}
	}
	slices.SortFunc(entries, func(x, y api.TrashEntry) int {
		return cmp.Or(cmp.Compare(y.DeletedAt, x.DeletedAt), cmp.Compare(x.ID, y.ID))
	})
	return entries, b.purge(due...)
}

func (b *InBrowser) purge(ids ...string) error {
	var names []string
	for _, id := range ids {
		if isID(id) {
			names = append(names, path.Join(trash, id), path.Join(trash, id+entryEnding))
		}
	}
	if names == nil {
		return nil
	}
	return bulk(b.files).RemoveTrees(names)
}

// PurgeTrash implements Workspace.
func (b *InBrowser) PurgeTrash(_ context.Context, ids []string) error {
	_, err := locked(b, trash, func() (api.None, error) { return api.None{}, b.purge(ids...) })
	return err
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
func (b *InBrowser) ReadTrash(_ context.Context, request api.ReadTrashRequest) (api.ReadReply, error) {
	id := request.TrashID
	return locked(b, id, func() (api.ReadReply, error) {
		entry, err := b.entry(id)
		if err != nil {
			return api.ReadReply{}, err
		}
		data, err := b.content(path.Join(trash, id))
		if err != nil {
			return api.ReadReply{}, err
		}
		return ReadFrom(data, api.ReadRequest{Path: entry.OriginalPath, EndLine: request.EndLine, Encoding: request.Encoding})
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
		if err := b.unchanged(name, request.SHA256); err != nil {
			return reply, err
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
