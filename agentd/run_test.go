//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func TestRunSaysWhyNothingWasStarted(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	Put(t, filepath.Join(u.home, "rows.csv"), "a\n1\n")
	Put(t, filepath.Join(u.home, "vast.csv"), strings.Repeat("a", daemon.MaxRowsBytes+1))
	ends := func(line string, status int, reason string) {
		t.Helper()
		cmd := u.command(strings.Fields("run " + line + " --json")...)
		printed, _ := cmd.Output()
		if cmd.ProcessState.ExitCode() != status || !strings.Contains(gjson.GetBytes(printed, "reason").Str, reason) {
			t.Errorf("agentd run %s: %v, want %d with %q: %s", line, cmd.ProcessState, status, reason, printed)
		}
	}
	for line, reason := range map[string]string{
		"two words":                         "one task in quotes",
		"task -w Pay":                       "one task in quotes",
		"-":                                 "empty",
		"task --yes":                        "unknown flag",
		"task --param a=1":                  "--param needs --workflow",
		"task --out rows.csv":               "not a folder",
		"-w Pay --sheet One":                "--sheet needs --rows",
		"-w Pay --param a":                  "NAME=VALUE",
		"-w Pay --param a=1 --param a=2":    "twice",
		"-w Pay --rows none.csv":            "none.csv does not exist",
		"-w Pay --rows vast.csv":            "over 10 MB",
		"-w Pay --rows rows.csv --dates us": "day or month",
	} {
		ends(line, 2, reason)
	}
	ends("task", 5, "agentd start -b")
	u.run("start -b --port 0")
	ends("task", 5, "No browser is connected")
	ends("task --browser 1234", 2, "agentd tokens")
	u.run("tokens", "Nothing is paired")
}
