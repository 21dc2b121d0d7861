//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"outrigger/agentd/instance"
	. "outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func TestADayOnTheTerminal(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run("version", "1.0.0")
	u.refused("status", "not running")
	u.run("stop", "not running")

	taken := Must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	u.refused("start --port "+port, "port "+port+" is taken")
	u.refused("start -b --port "+port, "port "+port+" is taken")
	u.refused("start --port 70000", "out of range")

	url := address.FindString(u.run("start -b --port 0"))
	u.refused("start --port 0", "already running on "+url)
	u.refused("start -b --port 0", "already running on "+url)
	u.run("status", url, filepath.Join(u.data, "workspace"))
	if code := u.run("paircode"); !regexp.MustCompile(`^[A-Z2-9]{8}\n$`).MatchString(code) {
		t.Fatalf("paircode printed %q", code)
	}
	browser := u.pair(url)

	notes := daemon.ReadRequest{Path: "~/project/notes.txt"}
	Put(t, filepath.Join(u.home, "project/notes.txt"), "mine")
	Fails(t, browser, daemon.Read, notes, daemon.CodeOutside)
	u.refused("config allow nowhere", "does not exist")
	u.refused("config allow .outrigger/tokens", "own files")
	u.run("config allow project")
	Succeeds(t, browser, daemon.Read, notes)
	u.run("config set filemaxsize 3")
	Fails(t, browser, daemon.Read, notes, daemon.CodeTooLarge)
	u.run("config disallow project/")
	Fails(t, browser, daemon.Read, notes, daemon.CodeOutside)
	u.refused("config set port many", "written like 18910")
	u.refused("config set port 70000", "from 0 to 65535")
	u.refused("config set colour red", "choose from")
	u.run("config", `"fileMaxSize": 3`)
	u.run("logs", `read caller="Chrome" path="`+u.home+`/project/notes.txt"`, `allow caller="Terminal"`, "refused")
	u.run("logs -c mcp")
	u.run("logs -c browser")
	if lines := u.run("logs --json -n 1 -c auth"); strings.Count(lines, "\n") != 1 || !strings.Contains(lines, `"action":"pair"`) {
		t.Fatalf("logs printed %s", lines)
	}

	before, _ := instance.Find(u.data)
	u.run("restart", url)
	if Succeeds(t, browser, daemon.StatusDetail, daemon.None{}).PID == before.PID {
		t.Fatal("it is the same process")
	}
	id := Succeeds(t, browser, daemon.ListTokens, daemon.None{}).Current
	u.run("tokens", id, "Chrome")
	u.run("tokens revoke " + id)
	Fails(t, browser, daemon.Heartbeat, daemon.None{}, daemon.CodeBadToken)
	u.run("tokens", "Nothing is paired")

	Put(t, filepath.Join(u.data, "config.json"), "{")
	u.refused("restart", "config.json is not valid")
	u.run("status", url)
	u.run("stop", "has stopped")
	u.refused("status", "not running")
}

func TestRestartKeepsTheProcessAndASignalEndsItsChildren(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	process, listening := u.foreground()
	browser := u.pair(listening())
	Succeeds(t, browser, daemon.Restart, daemon.None{})
	if url := listening(); url != browser.URL || Succeeds(t, browser, daemon.StatusDetail, daemon.None{}).PID != process.Process.Pid {
		t.Fatalf("it came back as another process, or on %s", url)
	}
	Fails(t, browser, daemon.Restart, daemon.None{}, daemon.CodeThrottled)

	Succeeds(t, browser, daemon.Run, daemon.Exec{Command: "echo $$ > pid; exec sleep 600", Force: true})
	var child int
	for child == 0 {
		written, _ := os.ReadFile(filepath.Join(u.data, "workspace/pid"))
		_, _ = fmt.Sscanf(string(written), "%d\n", &child)
		time.Sleep(time.Millisecond)
	}
	_ = process.Process.Signal(syscall.SIGTERM)
	if err := process.Wait(); err != nil || syscall.Kill(child, 0) == nil {
		t.Fatalf("agentd ended with %v, or its command lives on", err)
	}
}

func TestImport(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.refused("import", "holds none of AI Helper's data")
	old := filepath.Join(u.home, ".ai-helper-agent")
	for name, content := range map[string]string{
		"config.json":          fmt.Sprintf("\ufeff"+`{"port":18910,"workdir":"%s/workspace","allowedPaths":["~/project","/no/such/folder"],"commandTimeout":5000,"fileMaxSize":999999999}`, old),
		"workspace/a/b.txt":    "theirs",
		"workspace/both.txt":   "theirs",
		"skills/s/SKILL.md":    "skill",
		"pairings.json":        `{"x":{"token":"secret"}}`,
		".trash/17_a":          "deleted",
		".trash/metadata.json": fmt.Sprintf(`[{"id":"17_a","originalPath":"%s/workspace/gone.txt"},{"id":"../pairings.json"},{"id":"missing"}]`, old),
		"../project/p.txt":     "project",
	} {
		Put(t, filepath.Join(old, name), content)
	}
	Put(t, filepath.Join(u.data, "workspace/both.txt"), "ours")
	u.run("import", "workspace: 1 copied", "both.txt is here already", "trash: 1 copied", "Not allowed: /no/such/folder")
	u.run("import", "workspace: 0 copied", "trash: 0 copied")
	u.run("config", `"commandTimeout": 5000`)

	browser := u.pair(address.FindString(u.run("start -b --port 0")))
	Succeeds(t, browser, daemon.RestoreTrash, daemon.TrashRequest{TrashID: "17_a"})
	Succeeds(t, browser, daemon.Read, daemon.ReadRequest{Path: "~/project/p.txt"})
	for name, content := range map[string]string{"workspace/a/b.txt": "theirs", "workspace/both.txt": "ours", "workspace/gone.txt": "deleted", "skills/s/SKILL.md": "skill"} {
		Holds(t, filepath.Join(u.data, name), content)
	}
	Holds(t, filepath.Join(old, ".trash/17_a"), "deleted")
}
