package responders

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"outrigger/agentd/client"
	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/testkit"
)

const readPage = `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"browser_get_dom"}}`

func (r *rig) join() peer {
	agent := r.dial(daemon.AgentSocketPath).say(`{"type":"agent_auth","token":"` + r.agent.Token + `"}`)
	agent.hears("@this", `{"type":"auth_result","success":true}`)
	return agent
}

func TestOnlyALiveTokenInTheFirstFrameGetsIn(t *testing.T) {
	r := start(t)
	for first, why := range map[string]string{`{"type":"agent_auth","token":"wrong"}`: "agentd token", readPage: "first frame", "hello": "first frame"} {
		stranger := r.dial(daemon.AgentSocketPath).say(first)
		stranger.hears("[success,error]", why)
		if _, _, err := stranger.Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
			t.Errorf("after %s: %v", first, err)
		}
	}
	fromPage := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"https://page.example"}}}
	if _, _, err := websocket.Dial(t.Context(), r.Client.URL+daemon.AgentSocketPath, fromPage); err == nil { //nolint:bodyclose // the library does
		t.Error("a web page got a socket")
	}
	if _, err := client.Call(t.Context(), client.Client{URL: r.Client.URL, Token: r.agent.Token}, daemon.GiveTask, daemon.Task{}); err == nil {
		t.Error("an agent gave a task")
	}
	agent := r.join()
	r.lists(daemon.Agent{ID: r.agent.TokenID, Name: "Coder"})
	_ = r.Tokens.Revoke(r.agent.TokenID)
	if _, _, err := agent.say(readPage).Read(t.Context()); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
		t.Errorf("after its token was revoked: %v", err)
	}
	if r.lists(); r.give("Hello") == nil {
		t.Error("a task went to nobody")
	}
}

func TestATaskGoesOnceAndItsCallsGoToItsChat(t *testing.T) {
	r := start(t)
	agent := r.join()
	agent.say(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"clientInfo":{"name":"编辑器"}}}`).hears("result.serverInfo.name", "outrigger")
	r.lists(daemon.Agent{ID: r.agent.TokenID, Name: "编辑器"})
	agent.say(`{"jsonrpc":"2.0","method":"notifications/initialized"}`).say(`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`).hears("result.tools.#.name", "browser_click")
	goesTo := func(chat string) {
		t.Helper()
		if agent.say(readPage); r.confirm(r.next()).Chat != chat {
			t.Fatalf("the call did not go to %q", chat)
		}
		agent.hears("result.content.0.text", "Done.")
	}
	goesTo("")
	for range 2 {
		r.seq = 0
		_ = r.give("Buy it")
	}
	agent.hears("[method,params]", `["notifications/user_task",{"task":"Buy it","tab_url":"https://shop.example/"}]`)
	goesTo("chat")

	overHTTP, posted := client.Client{URL: r.Client.URL, Token: r.agent.Token}, make(chan error)
	go func() {
		_, err := overHTTP.Send(t.Context(), http.MethodPost, daemon.MCPPath, strings.NewReader(message("Bought.")))
		posted <- err
	}()
	if call, err := r.reported(events.AgentMessage, "Bought."), <-posted; call.Chat != "chat" || !strings.Contains(err.Error(), "202") {
		t.Fatalf("%+v: %v", call, err)
	}
	r.withdraw()
	agent.hears("method", daemon.TaskCancelled)
	goesTo("chat")
	agent.say(`{"jsonrpc":"2.0","method":"notifications/task_failed","params":{"error":"stopped"}}`)
	r.reported(events.TaskFailed, "stopped")
	goesTo("")
}

func TestAMistakeIsNamedAndTheSocketLives(t *testing.T) {
	agent := start(t).join()
	for sent, want := range map[string]string{
		`{"jsonrpc":`: "one JSON object",
		`{"method":"notifications/agent_mesage"}`:                                         "no method",
		`{"method":"notifications/agent_message","params":{"text":"Hi"}}`:                 "content",
		`{"method":"notifications/agent_action","params":{"action":"a","status":"busy"}}`: "started, completed",
		message(strings.Repeat("x", daemon.MaxReportBytes+1)):                             "over 1 MB",
	} {
		agent.say(sent).hears("error.message", want)
	}
}

func TestTheSkillTeachesEveryToolAndNotificationWithNoToken(t *testing.T) {
	r := start(t)
	body := testkit.Must(client.Client{URL: r.Client.URL}.Send(t.Context(), http.MethodGet, "/", nil))
	defer body.Close()
	skill := string(testkit.Must(io.ReadAll(body)))
	wanted := []string{
		r.Client.URL + daemon.MCPPath, daemon.AgentSocketPath, daemon.AgentAuth, daemon.UserTask, daemon.TaskCancelled, "browser_navigate {url: string}",
		string(events.TaskAccepted), string(events.AgentMessage), string(events.AgentAction), string(events.TaskCompleted), string(events.TaskFailed),
	}
	for _, tool := range append(catalog.Offered(), catalog.OnRequest()...) {
		wanted = append(wanted, tool.Name)
	}
	for _, want := range wanted {
		if !strings.Contains(skill, want) {
			t.Errorf("%s is missing", want)
		}
	}
}

func TestOneSocketTooManyOrAFrameTooLargeIsRefused(t *testing.T) {
	r := start(t)
	for range maxSockets - 1 {
		r.join()
	}
	last := r.join()
	r.dial(daemon.AgentSocketPath).say(`{"type":"agent_auth","token":"`+r.agent.Token+`"}`).hears("error", "Close one")
	_, _, err := last.say(strings.Repeat(" ", daemon.MaxJSONBytes+1)).Read(t.Context())
	if websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("after a frame over the limit: %v", err)
	}
}
