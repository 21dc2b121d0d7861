//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"outrigger/agentd/client"
	"outrigger/agentd/instance"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

// TestMain lets the test binary stand in for agentd, so that no second program has to be built.
func TestMain(m *testing.M) {
	if version = os.Getenv("AGENTD_TEST_VERSION"); version != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// user has a home of its own, and runs agentd there.
type user struct {
	*testing.T
	program, home, data string
}

func newUser(t *testing.T) *user {
	home := Must(filepath.EvalSymlinks(t.TempDir()))
	u := &user{t, Must(os.Executable()), home, filepath.Join(home, ".outrigger")}
	t.Cleanup(func() {
		record, _ := instance.Find(u.data)
		_ = instance.Kill(u.data, record.PID)
	})
	return u
}

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(u.program, args...)
	cmd.Dir, cmd.Env = u.home, append(os.Environ(), "AGENTD_TEST_VERSION=1.0.0", "HOME="+u.home, "OUTRIGGER_HOME=")
	return cmd
}

// run returns the standard output of a command that must succeed, and that holds each of want.
func (u *user) run(line string, want ...string) string {
	u.Helper()
	var complaint strings.Builder
	cmd := u.command(strings.Fields(line)...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		u.Fatalf("agentd %s: %v: %s%s", line, err, output, &complaint)
	}
	for _, part := range want {
		if !strings.Contains(string(output), part) {
			u.Fatalf("agentd %s printed no %q:\n%s", line, part, output)
		}
	}
	return string(output)
}

func (u *user) refused(line, want string) {
	u.Helper()
	if output, err := u.command(strings.Fields(line)...).CombinedOutput(); err == nil || !strings.Contains(string(output), want) {
		u.Fatalf("agentd %s should fail with %q; got %v: %s", line, want, err, output)
	}
}

var address = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// foreground starts the daemon. Each call of listening waits for it to announce an address.
func (u *user) foreground() (cmd *exec.Cmd, listening func() string) {
	cmd = u.command("start", "--port", "0")
	cmd.Stderr = os.Stderr
	lines := bufio.NewScanner(Must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		u.Fatal(err)
	}
	return cmd, func() string {
		for lines.Scan() {
			if url := address.FindString(lines.Text()); url != "" {
				return url
			}
		}
		u.Fatal("agentd ended without listening")
		return ""
	}
}

func (u *user) pair(url string) client.Client {
	browser := client.Client{URL: url}
	browser.Token = Must(client.Call(u.Context(), browser, daemon.Pair, daemon.PairRequest{Code: u.run("paircode"), Name: "Chrome"})).Token
	return browser
}

// coolDown moves the last restart into the past.
func (u *user) coolDown() {
	if err := os.Chtimes(filepath.Join(u.data, "restarted"), time.Time{}, time.Now().Add(-daemon.CoolDown)); err != nil {
		u.Fatal(err)
	}
}
