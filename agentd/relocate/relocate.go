// Package relocate moves and copies files, links and folders between two os.Roots.
package relocate

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/shared/daemon"
)

// Spot is a name within a root.
type Spot struct {
	Root *os.Root
	Name string
}

func (s Spot) Join(name string) Spot { return Spot{s.Root, filepath.Join(s.Name, name)} }

func (s Spot) path() string { return filepath.Join(s.Root.Name(), s.Name) }

// Move never replaces anything. Across file systems, the source goes only once its copy is whole.
func Move(from, to Spot) error {
	if err := vacant(to); err != nil {
		return err
	}
	if err := rename(from, to); !crossesDevices(err) {
		return err
	}
	if err := Copy(from, to); err != nil {
		return err
	}
	return Remove(from)
}

// Copy never replaces anything, and the copy appears whole or not at all. It keeps permissions and times.
func Copy(from, to Spot) error {
	draft := Spot{to.Root, atomicfile.DraftBeside(to.Name)}
	err := copyTree(from, draft)
	if err == nil {
		err = vacant(to)
	}
	if err == nil {
		err = to.Root.Rename(draft.Name, to.Name)
	}
	if err != nil {
		_ = Remove(draft)
	}
	return err
}

// Remove deletes a tree for good, read-only folders included.
func Remove(spot Spot) error {
	if spot.Root.RemoveAll(spot.Name) == nil {
		return nil
	}
	_ = Walk(spot, func(folder Spot, info fs.FileInfo) error {
		if info.IsDir() {
			_ = folder.Root.Chmod(folder.Name, info.Mode().Perm()|0o700)
		}
		return nil
	})
	return spot.Root.RemoveAll(spot.Name)
}

// Walk visits a tree without following links. A visit may return fs.SkipDir, for a file too.
// Unlike fs.WalkDir, it takes names that are not UTF-8.
func Walk(spot Spot, visit func(Spot, fs.FileInfo) error) error {
	info, err := spot.Root.Lstat(spot.Name)
	if err != nil {
		return err
	}
	if err := visit(spot, info); errors.Is(err, fs.SkipDir) {
		return nil
	} else if err != nil || !info.IsDir() {
		return err
	}
	return eachChild(spot, func(name string) error { return Walk(spot.Join(name), visit) })
}

func eachChild(folder Spot, visit func(name string) error) error {
	file, err := folder.Root.Open(folder.Name)
	if err != nil {
		return err
	}
	names, err := file.Readdirnames(0)
	file.Close()
	slices.Sort(names)
	for _, name := range names {
		if err := visit(name); err != nil {
			return err
		}
	}
	return err
}

func vacant(spot Spot) error {
	if _, err := spot.Root.Lstat(spot.Name); err == nil {
		return &fs.PathError{Op: "move", Path: spot.path(), Err: fs.ErrExist}
	}
	return nil
}

func copyTree(from, to Spot) error {
	info, err := from.Root.Lstat(from.Name)
	if err != nil {
		return err
	}
	switch info.Mode().Type() {
	case fs.ModeSymlink:
		target, err := from.Root.Readlink(from.Name)
		if err != nil {
			return err
		}
		return to.Root.Symlink(target, to.Name)
	case fs.ModeDir:
		if err = to.Root.Mkdir(to.Name, 0o700); err == nil {
			err = eachChild(from, func(name string) error { return copyTree(from.Join(name), to.Join(name)) })
		}
	case 0:
		err = copyFile(from, to)
	default:
		return daemon.Fail(daemon.CodeWrongType, "%s is a socket, pipe or device, which cannot be copied.", "%s 是套接字、管道或设备，无法复制。", from.path())
	}
	if err != nil {
		return err
	}
	// Some file systems, such as FAT, keep neither.
	_ = to.Root.Chmod(to.Name, info.Mode().Perm())
	_ = to.Root.Chtimes(to.Name, time.Time{}, info.ModTime())
	return nil
}

func copyFile(from, to Spot) error {
	source, err := from.Root.Open(from.Name)
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = atomicfile.Create(to.Root, to.Name, source, 0o600)
	return err
}
