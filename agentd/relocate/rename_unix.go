//go:build unix

package relocate

import (
	"errors"
	"io/fs"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// rename works between the two parent folders as their roots opened them.
func rename(from, to Spot) error {
	source, err := from.Root.Open(filepath.Dir(from.Name))
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := to.Root.Open(filepath.Dir(to.Name))
	if err != nil {
		return err
	}
	defer target.Close()
	if err := unix.Renameat(int(source.Fd()), filepath.Base(from.Name), int(target.Fd()), filepath.Base(to.Name)); err != nil {
		return &fs.PathError{Op: "move", Path: from.path(), Err: err}
	}
	return nil
}

func crossesDevices(err error) bool { return errors.Is(err, unix.EXDEV) }
