package responders

import (
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"outrigger/agentd/browsers"
	"outrigger/agentd/client"
	"outrigger/agentd/control"
	"outrigger/agentd/mcpserver"
	"outrigger/agentd/server"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/testkit"
)

// rig is a daemon with a token for an agent. The test plays its linked browser.
type rig struct {
	*servertest.Daemon
	t       *testing.T
	agent   daemon.PairReply
	browser peer
	roster  []daemon.Agent
	seq     int
}

func start(t *testing.T) *rig {
	t.Parallel()
	r := &rig{t: t}
	r.Daemon = servertest.Start(t, func(s *server.Server) {
		hub := browsers.Register(s)
		mcpserver.Register(s, "1", hub)
		Register(s, "1", hub)
	})
	r.agent = testkit.Must(control.IssueToAgent(t.Context(), r.Server, "Coder"))
	r.browser = r.dial(daemon.LinkPath + "?session=1&token=" + r.Client.Token)
	r.frame()
	return r
}

type peer struct {
	*websocket.Conn
	t *testing.T
}

func (r *rig) dial(path string) peer {
	socket, _, err := websocket.Dial(r.t.Context(), r.Client.URL+path, nil) //nolint:bodyclose // the library does
	if err != nil {
		r.t.Fatal(err)
	}
	socket.SetReadLimit(daemon.MaxFrameBytes)
	r.t.Cleanup(func() { _ = socket.CloseNow() })
	return peer{socket, r.t}
}

func (p peer) say(text string) peer {
	_ = p.Write(p.t.Context(), websocket.MessageText, []byte(text))
	return p
}

// hears fails unless the next frame has want at path.
func (p peer) hears(path, want string) {
	p.t.Helper()
	_, frame, err := p.Read(p.t.Context())
	if got := gjson.GetBytes(frame, path).String(); err != nil || !strings.Contains(got, want) {
		p.t.Fatalf("want %q at %s, got %.300s (%v)", want, path, frame, err)
	}
}

func (r *rig) frame() (frame daemon.LinkFrame) {
	if err := wsjson.Read(r.t.Context(), r.browser.Conn, &frame); err != nil {
		r.t.Fatal(err)
	}
	if frame.Roster != nil {
		r.roster = frame.Roster.Agents
	}
	return frame
}

// lists waits until the browser knows of exactly these agents.
func (r *rig) lists(agents ...daemon.Agent) {
	for len(r.roster) != len(agents) || len(agents) > 0 && r.roster[0] != agents[0] {
		r.frame()
	}
}

func (r *rig) next() (call *daemon.AgentCall) {
	for call == nil {
		call = r.frame().Call
	}
	return call
}

func (r *rig) confirm(call *daemon.AgentCall) *daemon.AgentCall {
	result := &daemon.AgentResult{ID: call.ID, Outcome: events.Succeeded, Text: "Done."}
	result.TaskOpen = call.Report != nil && call.Report.Kind != events.TaskCompleted && call.Report.Kind != events.TaskFailed
	_ = wsjson.Write(r.t.Context(), r.browser.Conn, daemon.LinkFrame{Result: result})
	return call
}

// reported confirms the next call, which must be such a report.
func (r *rig) reported(kind events.ReportKind, text string) *daemon.AgentCall {
	r.t.Helper()
	call := r.confirm(r.next())
	if call.Report == nil || call.Report.Kind != kind || !strings.Contains(call.Report.Text+call.Report.Error, text) {
		r.t.Fatalf("want %s with %q, got %+v %+v", kind, text, call, call.Report)
	}
	return call
}

func (r *rig) ref() daemon.TaskRef {
	return daemon.TaskRef{Agent: r.agent.TokenID, Chat: "chat", Run: 1}
}

func (r *rig) give(text string) error {
	r.seq++
	task := daemon.Task{TaskRef: r.ref(), Seq: r.seq, TaskParams: daemon.TaskParams{Task: text, TabURL: "https://shop.example/"}}
	_, err := client.Call(r.t.Context(), r.Client, daemon.GiveTask, task)
	return err
}

func (r *rig) withdraw() {
	testkit.Must(client.Call(r.t.Context(), r.Client, daemon.WithdrawTask, r.ref()))
}

func message(content string) string {
	return `{"jsonrpc":"2.0","method":"notifications/agent_message","params":{"type":"text","content":"` + content + `"}}`
}
