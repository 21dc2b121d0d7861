package instance

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// A hidden console, rather than none, keeps each command from opening a window of its own.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}

// Replace starts program in the background, since Windows cannot replace a process. The caller then exits.
func Replace(program, home string, port int) error {
	_, err := Spawn(program, home, port)
	return err
}
