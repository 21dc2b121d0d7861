//go:build linux || darwin

package commands

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"outrigger/agentd/classify"
	"outrigger/agentd/client"
	"outrigger/agentd/server"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/testkit"
)

func run(t *testing.T, d *servertest.Daemon, request daemon.Exec) (daemon.Started, string) {
	started, err := client.Call(t.Context(), d.Client, daemon.Run, request)
	if err != nil {
		return started, i18n.AsProblem(err).Code
	}
	return started, ""
}

// frames connects to a command's socket, and returns a reader of its frames.
func frames(t *testing.T, d *servertest.Daemon, started daemon.Started) func() daemon.ExecFrame {
	socket, _, err := websocket.Dial(t.Context(), started.WsURL+"?token="+d.Client.Token, nil) //nolint:bodyclose // the socket owns it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	return func() (frame daemon.ExecFrame) {
		if err := wsjson.Read(t.Context(), socket, &frame); err != nil {
			t.Fatal(err)
		}
		return frame
	}
}

func logOf(d *servertest.Daemon) string {
	return string(testkit.Must(json.Marshal(testkit.Must(d.Audit.Query(daemon.LogsRequest{})).Entries)))
}

func TestACommandRunsInItsFolderWithFewVariables(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "inherited")
	d := servertest.Start(t, Register)
	got, _ := run(t, d, daemon.Exec{Command: `API_TOKEN=hunter2; cat; pwd; echo "$TERM[$OPENAI_API_KEY]"; printf '\xe4\xbd' >&2; printf '\xa0' >&2; exit 3`, Wait: true})
	if got.Stdout != d.Workdir+"\ndumb[]\n" || got.Stderr != "你" || *got.Exit != (daemon.Exit{ExitCode: 3}) {
		t.Errorf("%+v", got)
	}
	if log := logOf(d); strings.Contains(log, "hunter2") || !strings.Contains(log, "API_TOKEN=***; cat") || !strings.Contains(log, `"exitCode":3`) {
		t.Error(log)
	}
	for want, request := range map[string]daemon.Exec{
		daemon.CodeOutside: {Command: "pwd", Cwd: t.TempDir()}, daemon.CodeNotFound: {Command: "pwd", Cwd: "gone"},
		daemon.CodeBadRequest: {Command: " "}, daemon.CodeExists: {Command: "pwd", ExecID: got.ExecID},
	} {
		if _, code := run(t, d, request); code != want {
			t.Errorf("%+v: %q", request, code)
		}
	}
	for command, want := range map[string]daemon.Level{"ls ../logs": daemon.LevelDeny, "grep ../utils notes.txt": daemon.LevelAllow} {
		if class := testkit.Must(client.Call(t.Context(), d.Client, daemon.Classify, daemon.Exec{Command: command})); class.Level != want {
			t.Errorf("%s: %+v", command, class)
		}
	}
}

func TestTheClassDecidesWhatRuns(t *testing.T) {
	// A harmless command is given the class that it names.
	d := servertest.Start(t, func(s *server.Server) {
		register(s, func(command string, place classify.Place) daemon.Class {
			return daemon.Class{Level: daemon.Level(strings.TrimPrefix(command, "touch ")), Why: new(i18n.T("Why.", "")), Cwd: place.Cwd}
		})
	})
	for _, c := range []struct {
		level       string
		force, runs bool
		code        string
	}{{"deny", false, false, daemon.CodeDenied}, {"deny", true, false, daemon.CodeDenied}, {"confirm", false, false, ""}, {"confirm", true, true, ""}, {"allow", false, true, ""}} {
		_, code := run(t, d, daemon.Exec{Command: "touch " + c.level, Force: c.force, Wait: true})
		if _, err := os.Stat(filepath.Join(d.Workdir, c.level)); (err == nil) != c.runs || code != c.code {
			t.Errorf("%+v: %q, %v", c, code, err)
		}
	}
	if log := logOf(d); !strings.Contains(log, "command_denied") || !strings.Contains(log, "command_unconfirmed") {
		t.Error(log)
	}
}

func TestAFloodKeepsItsHeadAndTail(t *testing.T) {
	got, _ := run(t, servertest.Start(t, Register), daemon.Exec{Command: "echo oops >&2; seq 500000", Wait: true})
	head, rest, _ := strings.Cut(got.Stdout, "\n[… ")
	count, tail, _ := strings.Cut(rest, " bytes left out …]\n")
	missed, _ := strconv.Atoi(count)
	if !strings.HasPrefix(head, "1\n2\n") || !strings.HasSuffix(tail, "\n500000\n") || len(got.Stdout) > 3*keptBytes || len(head)+missed+len(tail) != 3388895 || got.Stderr != "oops\n" {
		t.Errorf("%d + %d + %d bytes, and %q", len(head), missed, len(tail), got.Stderr)
	}
}

func TestEveryEndTakesTheWholeTree(t *testing.T) {
	// A plain child, an orphan, one in a group of its own, and one that ignores a polite signal.
	const tree = `sleep 60 & a=$!; b=$(sleep 60 >/dev/null & echo $!); set -m; sleep 60 & c=$!; trap '' TERM; sleep 60 & echo $$ $a $b $c $!; `
	for name, want := range map[string]daemon.Exit{
		"stop": {ExitCode: -1, Killed: true}, "shutdown": {ExitCode: -1, Killed: true}, "timeout": {ExitCode: -1, Killed: true, TimedOut: true}, "exit": {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var pids []string
			// This runs after the server has shut down.
			checkGone := func() {
				for _, pid := range pids {
					if _, alive := liveProcesses()[testkit.Must(strconv.Atoi(pid))]; alive {
						t.Errorf("%s of %v lives on", pid, pids)
					}
				}
			}
			t.Cleanup(checkGone)
			d := servertest.Start(t, Register)
			request := daemon.Exec{Command: tree + "wait", Force: true}
			switch name {
			case "timeout":
				request.TimeoutMs = 1500
			case "exit":
				request.Command = tree
			}
			started, _ := run(t, d, request)
			next := frames(t, d, started)
			if pids = strings.Fields(next().Data); len(pids) != 5 {
				t.Fatal(pids)
			}
			switch name {
			case "shutdown":
				return
			case "stop":
				testkit.Must(client.Call(t.Context(), d.Client, daemon.StopExec, daemon.ExecRef{ExecID: started.ExecID}))
			}
			frame := next()
			for frame.Exit == nil {
				frame = next()
			}
			if checkGone(); *frame.Exit != want || d.RunningProcesses() != 0 {
				t.Errorf("%+v", frame.Exit)
			}
			if replayed := frames(t, d, started)(); fmt.Sprint(strings.Fields(replayed.Data)) != fmt.Sprint(pids) {
				t.Errorf("a later socket got %+v", replayed)
			}
		})
	}
}

func TestACommandTooLongOrOneTooManyIsRefused(t *testing.T) {
	d := servertest.Start(t, Register)
	servertest.Fails(t, d.Client, daemon.Run, daemon.Exec{Command: "true" + strings.Repeat(" ", daemon.MaxCommandBytes-3)}, daemon.CodeBadRequest)
	waiting := daemon.Exec{Command: "sleep 600", Force: true}
	for range maxRunning {
		servertest.Succeeds(t, d.Client, daemon.Run, waiting)
	}
	servertest.Fails(t, d.Client, daemon.Run, waiting, daemon.CodeThrottled)
}
