//go:build linux || darwin

package commands

import (
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"outrigger/agentd/classify"
)

const (
	// Processes get politeTime to tidy up, such as git's lock files, before they are killed.
	politeTime = time.Second
	// maxKills gives up on a process that cannot be killed, such as one of root's.
	maxKills = 50
)

var classifyForShell = classify.Bash

// shellFor uses bash whatever the user's shell is, because that is the language that was classified.
func shellFor(command string) *exec.Cmd { return exec.Command("bash", "-c", "--", command) }

// StartTree starts the shell in a session of its own, with no terminal to prompt on. The session ends with this process.
func StartTree(shell *exec.Cmd) (end func(), err error) {
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := warden.start(shell); err != nil {
		return nil, err
	}
	return func() {
		endSession(shell.Process.Pid)
		warden.forget(shell.Process.Pid)
	}, nil
}

// endSession ends a session's processes and their descendants. Signalling the shell's
// group would not do: timeout, job control and test runners start groups of their own.
func endSession(session int) {
	doomed := map[int]bool{}
	for began, kills := time.Now(), 0; kills < maxKills; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > politeTime {
			kills++
		}
		parents := liveProcesses()
		var fresh []int
		for grew := true; grew; {
			grew = false
			for pid, parent := range parents {
				if own, _ := unix.Getsid(pid); !doomed[pid] && (own == session || doomed[parent]) {
					doomed[pid], fresh, grew = true, append(fresh, pid), true
				}
			}
		}
		for _, pid := range fresh {
			_ = unix.Kill(pid, unix.SIGTERM)
		}
		for pid := range doomed {
			if _, alive := parents[pid]; !alive {
				delete(doomed, pid)
			} else if kills > 0 {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
		if len(doomed) == 0 {
			return
		}
	}
}
