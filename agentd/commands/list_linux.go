package commands

import (
	"bytes"
	"os"
	"strconv"
)

// liveProcesses maps each process that is not a zombie to its parent.
func liveProcesses() map[int]int {
	parents := map[int]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		// The state and the parent follow the name, which may itself hold brackets.
		if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 && string(fields[0]) != "Z" {
			parents[pid], _ = strconv.Atoi(string(fields[1]))
		}
	}
	return parents
}

// ownProgram works even after an update has replaced the file, and gives the process another name than ours.
func ownProgram() (string, error) { return "/proc/self/exe", nil }
