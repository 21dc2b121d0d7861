package relocate

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func rename(from, to Spot) error {
	if _, err := from.Root.Lstat(from.Name); err != nil {
		return err
	}
	return os.Rename(from.path(), to.path())
}

func crossesDevices(err error) bool { return errors.Is(err, windows.ERROR_NOT_SAME_DEVICE) }
