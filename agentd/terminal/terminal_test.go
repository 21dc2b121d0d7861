package terminal

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"pgregory.net/rapid"

	"outrigger/agentd/browsers"
	"outrigger/agentd/client"
	"outrigger/agentd/server"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	. "outrigger/shared/testkit"
)

// rig is a daemon and a job. The test plays the browsers.
type rig struct {
	*servertest.Daemon
	*Job
	t *testing.T
}

func start(t *testing.T) *rig {
	t.Parallel()
	r := &rig{Daemon: servertest.Start(t, func(s *server.Server) { browsers.Register(s) }), t: t}
	own := r.clientOf(daemon.TerminalToken)
	r.Job = &Job{
		Daemon: func() (client.Client, error) { return own, nil }, Order: daemon.RunOrder{Task: "Do it"},
		Folder: t.TempDir(), Patience: time.Second, Progress: io.Discard,
	}
	return r
}

func (r *rig) clientOf(kind daemon.TokenKind) client.Client {
	token, _, _ := r.Tokens.Issue(daemon.TokenInfo{Kind: kind})
	return client.Client{URL: r.Client.URL, Token: token}
}

// link answers requests as a browser, until answer returns nil. Then it closes, as when lending is switched off.
func (r *rig) link(token string, answer func(daemon.RunRequest) *daemon.RunReply) {
	socket, _, err := websocket.Dial(r.t.Context(), r.Client.URL+daemon.LinkPath+"?session=1&token="+token, nil) //nolint:bodyclose // the library does
	if err != nil {
		r.t.Fatal(err)
	}
	// The roster shows that it has arrived.
	_ = wsjson.Read(r.t.Context(), socket, &daemon.LinkFrame{})
	go func() {
		defer socket.Close(websocket.StatusNormalClosure, "")
		for frame := (daemon.LinkFrame{}); wsjson.Read(r.t.Context(), socket, &frame) == nil; frame = (daemon.LinkFrame{}) {
			if frame.Call == nil {
				continue
			}
			reply := answer(*frame.Call.Run)
			if reply == nil {
				return
			}
			_ = wsjson.Write(r.t.Context(), socket, daemon.LinkFrame{Result: &daemon.AgentResult{ID: frame.Call.ID, Outcome: events.Succeeded, Run: reply}})
		}
	}()
}

func (r *rig) endsWith(ctx context.Context, status int) Result {
	r.t.Helper()
	result := r.Do(ctx)
	if result.ExitStatus() != status {
		r.t.Fatalf("it ended with %d, want %d: %+v", result.ExitStatus(), status, result)
	}
	return result
}

func TestOnlyTheCommandLineMayStartARun(t *testing.T) {
	r := start(t)
	for _, other := range []client.Client{r.Client, r.clientOf(daemon.AgentToken)} {
		servertest.Fails(t, other, daemon.FindBrowser, daemon.BrowserRef{}, daemon.CodeDenied)
		servertest.Fails(t, other, daemon.AskOfRun, daemon.RunRequest{Verb: daemon.StartRun}, daemon.CodeDenied)
	}
}

func TestAStartThatGotNoAnswerNeverGoesToAnotherBrowser(t *testing.T) {
	r := start(t)
	r.link(r.Client.Token, func(daemon.RunRequest) *daemon.RunReply { return nil })
	r.link(r.clientOf(daemon.BrowserToken).Token, func(request daemon.RunRequest) *daemon.RunReply {
		t.Errorf("the other browser was asked %+v", request)
		return nil
	})
	r.endsWith(t.Context(), 3)
}

func TestARunThatIsNotWaitedForIsStopped(t *testing.T) {
	for name, each := range map[string]struct {
		job     Job
		waiting bool
		ends    daemon.RunOutcome
		status  int
	}{
		"--no-wait":               {Job{NoWait: true}, true, daemon.RunInterrupted, 4},
		"--timeout on the user":   {Job{Timeout: time.Second}, true, daemon.RunInterrupted, 4},
		"--timeout":               {Job{Timeout: pace}, false, daemon.RunInterrupted, 130},
		"--timeout in mid-change": {Job{Timeout: pace}, false, daemon.RunUnconfirmed, 3},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			r.NoWait, r.Timeout = each.job.NoWait, each.job.Timeout
			var stopped atomic.Bool
			r.link(r.Client.Token, func(request daemon.RunRequest) *daemon.RunReply {
				if stopped.CompareAndSwap(false, request.Verb == daemon.StopRun) {
					return &daemon.RunReply{Waiting: each.waiting}
				}
				return &daemon.RunReply{Ending: &daemon.RunEnding{Outcome: each.ends}}
			})
			r.endsWith(t.Context(), each.status)
		})
	}
}

func TestFilesAreSavedWholeAndReplaceNothing(t *testing.T) {
	r := start(t)
	beside := filepath.Join(t.TempDir(), "kept.txt")
	Put(t, beside, "mine")
	Put(t, filepath.Join(r.Folder, "report.csv"), "mine")
	if err := os.Symlink(beside, filepath.Join(r.Folder, "link.txt")); err != nil {
		t.Skip(err)
	}
	names := []string{"report.csv", "link.txt", "../up.txt", "lost.txt", ".profile"}
	r.link(r.Client.Token, func(request daemon.RunRequest) *daemon.RunReply {
		switch {
		case request.Verb == daemon.FollowRun:
			return &daemon.RunReply{Ending: &daemon.RunEnding{Outcome: daemon.RunDone, Files: names}}
		case request.From == 0:
			return &daemon.RunReply{Data: []byte("first, "), Next: 7}
		case names[request.File] == "lost.txt":
			return &daemon.RunReply{Problem: "it is gone"}
		default:
			return &daemon.RunReply{Data: []byte("second")}
		}
	})
	if result := r.endsWith(t.Context(), 1); !strings.Contains(result.Reason, "lost.txt: it is gone") || len(result.Files) != 4 {
		t.Errorf("%+v", result)
	}
	for _, name := range []string{"report (2).csv", "link (2).txt", "_up.txt", "profile"} {
		Holds(t, filepath.Join(r.Folder, name), "first, second")
	}
	Holds(t, beside, "mine")
	Holds(t, filepath.Join(r.Folder, "report.csv"), "mine")
	if all := Must(os.ReadDir(r.Folder)); len(all) != 6 {
		t.Errorf("the folder holds %v", all)
	}
}

func TestAPagesTextStaysText(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "界", strings.Repeat("界", 90), ".", "/", `\`, " ", "-", "nul", "\x1b[2J", "\r", "\n", "\t", "\x7f", "\u009b", "\u202e"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 8).Draw(t, "text"), "")
		result, name := Result{Answer: text, Rows: []daemon.RunRow{{Output: text}}}, safeName(text)
		if printed := result.Text(true) + result.JSON() + name; strings.ContainsAny(printed, "\x1b\r\x7f\u009b\u202e") {
			t.Fatalf("printed %q", printed)
		}
		var read Result
		if err := json.Unmarshal([]byte(result.JSON()), &read); err != nil || read.Answer != text {
			t.Fatalf("the JSON gives %q (%v)", read.Answer, err)
		}
		if row := (Result{Rows: result.Rows}).Text(true); strings.Count(row, "\t") != 2 || strings.Count(row, "\n") != 1 {
			t.Fatalf("the row is %q", row)
		}
		if !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`) || strings.ContainsAny(name[:1], ".-") || len(name) > 240 {
			t.Fatalf("the name is %q", name)
		}
	})
}
