package responders

import (
	"context"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"outrigger/agentd/control"
	"outrigger/agentd/relay"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/testkit"
)

// relay runs one until stop is called, and returns once it is connected.
func (r *rig) relay(dir string, limit time.Duration, command ...string) (stop func()) {
	r.lists()
	r.write(dir, relay.TokenFile, r.agent.Token+"\r\n", os.O_TRUNC)
	running := &relay.Relay{
		URL: func() string { return r.Client.URL }, Name: "Relay", Dir: dir, Mailbox: command == nil, Command: command, Limit: limit, Log: log.New(io.Discard, "", 0),
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- running.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		if cancel(); <-ended != nil {
			r.t.Error("the relay failed")
		}
	})
	r.t.Cleanup(stop)
	r.lists(daemon.Agent{ID: r.agent.TokenID, Name: "Relay"})
	return stop
}

func (r *rig) write(dir, name, text string, mode int) {
	file := testkit.Must(os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|mode, 0o600))
	defer file.Close()
	testkit.Must(file.WriteString(text))
}

func (r *rig) appears(dir, name, want string) {
	r.t.Helper()
	var content []byte
	for deadline := time.Now().Add(time.Minute); !strings.Contains(string(content), want); time.Sleep(5 * time.Millisecond) {
		if content, _ = os.ReadFile(filepath.Join(dir, name)); time.Now().After(deadline) {
			r.t.Fatalf("%s lacks %q: %s", name, want, content)
		}
	}
}

func TestRepliesCountOnceAndInOrder(t *testing.T) {
	r, dir := start(t), t.TempDir()
	reply := func(text string) { r.write(dir, "replies.jsonl", text, os.O_APPEND) }
	stop := r.relay(dir, 0)
	_ = r.give("Two\nlines")
	r.appears(dir, "messages.jsonl", `"task":"Two\nlines"`)
	r.appears(dir, "signal", "T")

	third := message("three")
	reply("\uFEFF" + message("one") + "\r\n\nnot JSON\n" + message("two") + "\n" + third[:20])
	r.reported(events.AgentMessage, "one")
	second := r.next()
	r.appears(dir, "messages.jsonl", "not JSON")
	// The relay stops before it hears that the second message has arrived.
	stop()
	r.confirm(second)
	reply(third[20:] + "\n")
	r.relay(dir, 0)
	if again := r.reported(events.AgentMessage, "two"); again.Report.ID != second.Report.ID {
		t.Fatal("the browser cannot tell that it is a repeat")
	}
	r.reported(events.AgentMessage, "three")

	r.write(dir, "replies.jsonl", message(strings.Repeat("anew ", 200))+"\n"+readPage+"\n", os.O_TRUNC)
	r.reported(events.AgentMessage, "anew")
	r.confirm(r.next())
	r.appears(dir, "messages.jsonl", `"id":7`)

	other := testkit.Must(control.IssueToAgent(t.Context(), r.Server, "Other"))
	r.write(dir, relay.TokenFile, other.Token, os.O_TRUNC)
	r.lists(daemon.Agent{ID: other.TokenID, Name: "Relay"})
}

func TestACommandGetsItsTaskAsDataAndItsOutcomeIsReported(t *testing.T) {
	const task = "-n $(echo no) `echo no`; 'quoted' 中文"
	for name, each := range map[string]struct {
		command []string
		limit   time.Duration
		says    string
		ending  events.ReportKind
		why     string
	}{
		"on standard input": {[]string{"cat"}, time.Minute, task, events.TaskCompleted, ""},
		"as an argument":    {[]string{"printf", "[%s]", relay.TaskWord}, time.Minute, "[ " + task + "]", events.TaskCompleted, ""},
		"failing":           {[]string{"sh", "-c", "echo $OUTRIGGER_TAB_URL; echo no key >&2; exit 3"}, time.Minute, "shop.example", events.TaskFailed, "status 3\nno key"},
		"too slow":          {[]string{"sleep", "600"}, time.Millisecond, "", events.TaskFailed, "limit of 1ms"},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			r.relay(t.TempDir(), each.limit, each.command...)
			_ = r.give(task)
			if r.reported(events.TaskAccepted, ""); each.says != "" {
				r.reported(events.AgentMessage, each.says)
			}
			r.reported(each.ending, each.why)
		})
	}
}

func TestStopEndsTheCommandAndDropsWhatWaits(t *testing.T) {
	r, dir := start(t), t.TempDir()
	r.relay(dir, time.Hour, "sh", "-c", `echo "$1" | tee "$0/started"; [ "$1" = quick ] || sleep 600`, dir, relay.TaskWord)
	_, _ = r.give("slow"), r.give("waiting")
	r.reported(events.TaskAccepted, "")
	r.appears(dir, "started", "slow")
	r.withdraw()
	_ = r.give("quick")
	r.reported(events.TaskAccepted, "")
	r.reported(events.AgentMessage, "quick")
}
