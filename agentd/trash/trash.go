// Package trash keeps deleted and overwritten files. Each has a folder of its own, whose entry.json is written before
// its content arrives, so no crash leaves content that cannot be found.
package trash

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/relocate"
	"outrigger/shared/daemon"
)

const (
	format    = 1
	entryFile = "entry.json"
)

type Trash struct {
	dir  string
	root atomic.Pointer[os.Root]
}

type storedEntry struct {
	Version int `json:"version"`
	daemon.TrashEntry
}

// RefuseNewer fails if an entry could not be listed, and would in time expire unseen, because a later agentd made it.
func RefuseNewer(home string) error {
	return atomicfile.RefuseNewer(home, "trash/*/"+entryFile, format)
}

func Open(home string) (*Trash, error) {
	t := &Trash{dir: filepath.Join(home, "trash")}
	return t, t.open()
}

// open starts afresh if the user has emptied the trash by deleting its folder.
func (t *Trash) open() error {
	if root := t.root.Load(); root != nil {
		held, _ := root.Stat(".")
		if named, err := os.Stat(t.dir); err == nil && os.SameFile(held, named) {
			return nil
		}
	}
	if err := os.MkdirAll(t.dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(t.dir)
	if err == nil {
		t.root.Store(root)
	}
	return err
}

func (t *Trash) Close() { _ = t.root.Load().Close() }

// Content returns where an entry's file or folder is.
func (t *Trash) Content(id string) relocate.Spot {
	return relocate.Spot{Root: t.root.Load(), Name: filepath.Join(id, "content")}
}

// Take moves in what is being deleted from path.
func (t *Trash) Take(from relocate.Spot, path string) (daemon.TrashEntry, error) {
	return t.add(from, newEntry(path, false), relocate.Move)
}

// Keep copies in what is about to be overwritten at path. The original stays, so the path is never empty.
func (t *Trash) Keep(from relocate.Spot, path string) (daemon.TrashEntry, error) {
	return t.add(from, newEntry(path, true), relocate.Copy)
}

// Adopt copies in an entry of another trash. Its days count from now.
func (t *Trash) Adopt(from relocate.Spot, entry daemon.TrashEntry) error {
	_, err := t.add(from, entry, relocate.Copy)
	return err
}

func newEntry(path string, overwritten bool) daemon.TrashEntry {
	return daemon.TrashEntry{
		ID: strings.ToLower(rand.Text()[:12]), OriginalPath: path, Name: filepath.Base(path),
		DeletedAt: time.Now().UnixMilli(), Overwritten: overwritten,
	}
}

func (t *Trash) add(from relocate.Spot, entry daemon.TrashEntry, bring func(from, to relocate.Spot) error) (daemon.TrashEntry, error) {
	info, err := from.Root.Lstat(from.Name)
	if err != nil {
		return entry, err
	}
	if err := t.open(); err != nil {
		return entry, err
	}
	entry.IsDir, entry.Size = info.IsDir(), sizeOf(from)
	if err := atomicfile.WriteJSON(t.entryPath(entry.ID), storedEntry{format, entry}); err != nil {
		return entry, err
	}
	return entry, bring(from, t.Content(entry.ID))
}

func sizeOf(spot relocate.Spot) (size int64) {
	_ = relocate.Walk(spot, func(_ relocate.Spot, info fs.FileInfo) error {
		if info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}

func (t *Trash) entryPath(id string) string { return filepath.Join(t.dir, id, entryFile) }

func (t *Trash) Find(id string) (daemon.TrashEntry, error) {
	if _, err := t.root.Load().Lstat(t.Content(id).Name); err != nil || filepath.Base(id) != id {
		return daemon.TrashEntry{}, daemon.Fail(daemon.CodeNotFound,
			"The trash has no entry %q. It was restored, or is over %d days old.", "回收站中没有 %q。它已被恢复，或已超过 %d 天。", id, daemon.DaysInTrash)
	}
	var stored storedEntry
	err := atomicfile.ReadJSON(t.entryPath(id), format, &stored)
	return stored.TrashEntry, err
}

// List returns the entries, newest first.
func (t *Trash) List() ([]daemon.TrashEntry, error) {
	if err := t.open(); err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(t.dir)
	entries := []daemon.TrashEntry{}
	for _, folder := range folders {
		if entry, err := t.Find(folder.Name()); err == nil {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b daemon.TrashEntry) int { return cmp.Compare(b.DeletedAt, a.DeletedAt) })
	return entries, err
}

// Restore moves an entry out, to a name that must be free.
func (t *Trash) Restore(id string, to relocate.Spot) error {
	if err := to.Root.MkdirAll(filepath.Dir(to.Name), 0o777); err != nil {
		return err
	}
	if err := relocate.Move(t.Content(id), to); err != nil {
		return err
	}
	return t.root.Load().RemoveAll(id)
}

// Purge removes an entry for good. Its content goes first, so that what cannot be removed stays listed.
func (t *Trash) Purge(id string) error {
	if err := relocate.Remove(t.Content(id)); err != nil {
		return err
	}
	return t.root.Load().RemoveAll(id)
}

// Expire removes for good what has been here for DaysInTrash.
func (t *Trash) Expire(now time.Time) {
	folders, _ := os.ReadDir(t.dir)
	for _, folder := range folders {
		if info, err := folder.Info(); err == nil && now.Sub(info.ModTime()) > daemon.DaysInTrash*24*time.Hour {
			_ = relocate.Remove(relocate.Spot{Root: t.root.Load(), Name: folder.Name()})
		}
	}
}
