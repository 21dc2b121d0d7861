package commands

import (
	"os"

	"golang.org/x/sys/unix"
)

// liveProcesses maps each process that is not a zombie to its parent.
func liveProcesses() map[int]int {
	const zombie = 5 // SZOMB in sys/proc.h
	parents := map[int]int{}
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, process := range all {
		if process.Proc.P_pid > 0 && process.Proc.P_stat != zombie {
			parents[int(process.Proc.P_pid)] = int(process.Eproc.Ppid)
		}
	}
	return parents
}

func ownProgram() (string, error) { return os.Executable() }
