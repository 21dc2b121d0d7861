package mcpserver

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"outrigger/agentd/browsers"
	"outrigger/agentd/control"
	"outrigger/agentd/server"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/testkit"
)

const (
	list  = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	click = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"browser_click","arguments":{"ref":1}}}`
)

type rig struct {
	*servertest.Daemon
	t     *testing.T
	agent daemon.PairReply
}

func start(t *testing.T) *rig {
	r := &rig{t: t}
	r.Daemon = servertest.Start(t, func(s *server.Server) {
		Register(s, "1", browsers.Register(s))
	})
	r.agent = testkit.Must(control.IssueToAgent(t.Context(), r.Server, "curl"))
	return r
}

// post sends what curl would, with headers as pairs of name and value.
func (r *rig) post(path, body string, headers ...string) (status int, header http.Header, reply gjson.Result) {
	request := testkit.Must(http.NewRequestWithContext(r.t.Context(), http.MethodPost, r.Client.URL+path, strings.NewReader(body)))
	headers = append([]string{"Authorization", "Bearer " + r.agent.Token, "Accept", "*/*", "Content-Type", "application/x-www-form-urlencoded"}, headers...)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := testkit.Must(http.DefaultClient.Do(request)) //nolint:bodyclose // it is, below
	defer response.Body.Close()
	return response.StatusCode, response.Header, gjson.ParseBytes(testkit.Must(io.ReadAll(response.Body)))
}

// call returns where the text of the result will arrive.
func (r *rig) call(body string, headers ...string) <-chan string {
	text := make(chan string, 1)
	go func() {
		_, _, reply := r.post("/mcp", body, headers...)
		text <- reply.Get("result.content.0.text").Str + reply.Get("error.message").Str
	}()
	return text
}

func (r *rig) unpair() {
	token, _ := r.Tokens.Find(r.Client.Token)
	_ = r.Tokens.Revoke(token.ID)
}

type browser struct {
	*websocket.Conn
	t *testing.T
}

func (r *rig) link(session string) browser {
	socket, _, err := websocket.Dial(r.t.Context(), r.Client.URL+daemon.LinkPath+"?session="+session+"&token="+r.Client.Token, nil) //nolint:bodyclose // the library does
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = socket.CloseNow() })
	return browser{socket, r.t}
}

func (b browser) next() (frame daemon.LinkFrame) {
	for frame.Call == nil && frame.Cancel == "" {
		if err := wsjson.Read(b.t.Context(), b.Conn, &frame); err != nil {
			b.t.Fatal(err)
		}
	}
	return frame
}

func (b browser) answer(call *daemon.AgentCall) {
	_ = wsjson.Write(b.t.Context(), b.Conn, daemon.LinkFrame{Result: &daemon.AgentResult{ID: call.ID, Outcome: events.Succeeded, Text: "Clicked."}})
}

func (r *rig) says(text <-chan string, want string) {
	r.t.Helper()
	if got := <-text; !strings.Contains(got, want) {
		r.t.Fatalf("got %q, want %q", got, want)
	}
}

func TestALoneRequestNeedsNoHandshakeAndNoBrowser(t *testing.T) {
	r := start(t)
	r.unpair()
	for path, listsOthers := range map[string]bool{"/mcp": false, "/mcp?tools=all": true} {
		_, _, reply := r.post(path, list)
		names := reply.Get("result.tools.#.name").Raw
		if !strings.Contains(names, "browser_click") || strings.Contains(names, "list_tabs") != listsOthers || strings.Contains(names, "agent_") {
			t.Errorf("%s lists %s", path, names)
		}
	}
	r.says(r.call(click), "no browser is connected")
	r.says(r.call(strings.Replace(click, "1}", `"one"}`, 1)), "ref must be of type integer")
	r.says(r.call(strings.Replace(click, "browser_click", "agent_file", 1)), "unknown tool")
	through := strings.NewReplacer("browser_click", "browser_tool", `"ref":1`, `"name":"agent_file","arguments":{"action":"list"}`)
	r.says(r.call(through.Replace(click)), "there is no tool named")
	if status, _, _ := r.post("/mcp", `{"jsonrpc":`); status != http.StatusBadRequest {
		t.Errorf("broken JSON got %d", status)
	}
}

func TestToolsThatTheBrowserLacksAreNotListed(t *testing.T) {
	r := start(t)
	others := strings.NewReplacer("browser_click", "browser_tool", `"ref":1`, "").Replace(click)
	for _, lacks := range []string{"&lacks=browser_screenshot&lacks=browser_execute_js&lacks=page_errors&lacks=manage_cookies", ""} {
		worker := r.link("first" + lacks)
		// The roster comes once the browser has arrived.
		if _, _, err := worker.Read(t.Context()); err != nil {
			t.Fatal(err)
		}
		_, _, reply := r.post("/mcp", list)
		names := reply.Get("result.tools.#.name").Raw + <-r.call(others)
		for _, name := range []string{"browser_screenshot", "browser_execute_js", "page_errors:", "manage_cookies:"} {
			if strings.Contains(names, name) != (lacks == "") || !strings.Contains(names, "browser_click") {
				t.Errorf("with %q, %s is wrongly listed or left out", lacks, name)
			}
		}
	}
}

func TestAPolicyThatChangesWhileTheLinkIsOpenChangesTheList(t *testing.T) {
	r := start(t)
	worker := r.link("first")
	for frame, listed := range map[string]bool{`{"lacks":["browser_click"]}`: false, `{"lacks":[]}`: true} {
		if err := worker.Write(t.Context(), websocket.MessageText, []byte(frame)); err != nil {
			t.Fatal(err)
		}
		for isListed := !listed; isListed != listed; {
			_, _, reply := r.post("/mcp", list)
			isListed = reply.Get(`result.tools.#(name=="browser_click")`).Exists()
		}
	}
}

func TestOnlyALiveTokenFromOutsideAPageGetsIn(t *testing.T) {
	r := start(t)
	if status, _, _ := r.post("/mcp", list, "Origin", "https://page.example"); status != http.StatusForbidden {
		t.Errorf("a page got %d", status)
	}
	_ = r.Tokens.Revoke(r.agent.TokenID)
	if status, _, reply := r.post("/mcp", list); status != http.StatusUnauthorized || !strings.Contains(reply.Raw, "agentd token") {
		t.Errorf("a revoked token got %d %s", status, reply)
	}
}

func TestACallGoesAgainToItsOwnBrowserOnly(t *testing.T) {
	r := start(t)
	worker := r.link("first")
	text := r.call(click)
	sent := worker.next().Call
	_ = worker.CloseNow()
	worker = r.link("first")
	if again := worker.next().Call; again.ID != sent.ID {
		t.Fatalf("%+v came again as %+v", sent, again)
	}
	worker.answer(sent)
	r.says(text, "Clicked.")

	text = r.call(click)
	worker.next()
	restarted := r.link("second")
	r.says(text, "Outcome unknown")

	text = r.call(strings.Replace(click, "1}", "2}", 1))
	if sent = restarted.next().Call; string(sent.Args) != `{"ref":2}` {
		t.Fatalf("the new browser was sent %s", sent.Args)
	}
	r.post("/mcp", `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
	if r.says(text, "cancelled"); restarted.next().Cancel != sent.ID {
		t.Fatal("the browser was not told")
	}

	r.unpair()
	r.says(r.call(click), "no browser is connected")
}

func TestSessionsOnOneTokenAreDifferentAgents(t *testing.T) {
	r := start(t)
	worker, ids := r.link("first"), map[string]bool{}
	for range 2 {
		_, header, _ := r.post("/mcp", `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"编辑器","version":"1"}}}`)
		text := r.call(click, sessionHeader, header.Get(sessionHeader))
		sent := worker.next().Call
		if worker.answer(sent); sent.Agent.Name != "编辑器" || ids[sent.Agent.ID] {
			t.Fatalf("got %+v", sent.Agent)
		}
		ids[sent.Agent.ID] = true
		r.says(text, "Clicked.")
	}
}

func TestARequestTooLargeOrOneCallTooManyIsRefused(t *testing.T) {
	r := start(t)
	if status, _, reply := r.post("/mcp", strings.Repeat(" ", daemon.MaxJSONBytes+1)); status != http.StatusRequestEntityTooLarge || !strings.Contains(reply.Raw, "over 10 MB") {
		t.Errorf("a request over the limit got %d %s", status, reply.Raw)
	}
	chrome := r.link("1")
	var texts []<-chan string
	var calls []*daemon.AgentCall
	for range 100 {
		texts, calls = append(texts, r.call(click)), append(calls, chrome.next().Call)
	}
	r.says(r.call(click), "100 calls are under way")
	for i, call := range calls {
		chrome.answer(call)
		r.says(texts[i], "Clicked.")
	}
}
