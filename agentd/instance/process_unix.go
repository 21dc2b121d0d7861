//go:build unix

package instance

import (
	"os"
	"syscall"
)

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Replace turns this process into program, so that a terminal or service manager keeps hold of it.
func Replace(program, _ string, port int) error {
	return syscall.Exec(program, append([]string{program}, startArguments(port)...), os.Environ())
}
