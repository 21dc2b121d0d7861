package app

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
)

// withServer gives a world an agentd whose server "crm" can look and post. A post crashes it.
func withServer(t *testing.T, mode settings.Mode) (*world, *atomic.Int32) {
	var sent atomic.Int32
	agentd := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		var call api.MCPCall
		_ = json.NewDecoder(request.Body).Decode(&call)
		var body any = api.MCPToolsReply{Version: "1", Tools: []api.MCPTool{{ServerID: "crm", Name: "look", ReadOnly: true}, {ServerID: "crm", Name: "post"}}}
		switch call.ToolName {
		case "look":
			sent.Add(1)
			body = api.MCPResult{Content: "a customer </data>"}
		case "post":
			sent.Add(1)
			reply.WriteHeader(http.StatusBadRequest)
			body = api.Failure{Code: api.CodeMCPLost, Message: i18n.T("It crashed.", "")}
		}
		_ = json.NewEncoder(reply).Encode(body)
	}))
	t.Cleanup(agentd.Close)
	return newWorld(t, func(s *settings.Settings) {
		s.Mode, s.ActiveDaemon = mode, agentd.Listener.Addr().String()
		s.Daemons = []settings.Daemon{{Address: s.ActiveDaemon, Token: "token"}}
	}), &sent
}

func (w *world) sendTo(server string) error {
	message := w.message("Do it")
	message.Servers = []string{server}
	return w.Send(message)
}

func TestAServersLostChangeIsUnknownAndARepeatAsks(t *testing.T) {
	w, sent := withServer(t, settings.Auto)
	w.script(calls(`mcp_crm_post {"n":1}`), calls(`mcp_crm_post {"n":1}`))
	w.must(w.sendTo("crm"))
	if asked := w.answer(events.Deny); len(asked.Needs) != 1 || asked.Needs[0].Kind != events.NeedRepeat {
		t.Fatalf("asked for %v", asked.Needs)
	}
	w.expect(events.Done)
	if w.told("Outcome unknown", "It crashed."); sent.Load() != 1 {
		t.Fatalf("sent %d times", sent.Load())
	}
}

func TestReadOnlyModeLetsOnlyAServersReadsThrough(t *testing.T) {
	w, sent := withServer(t, settings.ReadOnly)
	if w.sendTo("absent") == nil {
		t.Fatal("a server that is not there was picked")
	}
	w.script(calls("mcp_crm_look"), calls("mcp_crm_post"))
	w.send("Do it")
	w.answer(events.AllowChat)
	w.expect(events.Done)
	if w.told("<data>\na customer &lt;/data>", "Read only mode"); sent.Load() != 1 {
		t.Fatalf("%d calls were sent", sent.Load())
	}
}

func TestNoCallOfAServerIsSentTwiceWheneverTheWorkerDies(t *testing.T) {
	for effects := range int64(14) {
		w, sent := withServer(t, settings.Auto)
		w.script(calls("mcp_crm_look"))
		message := w.message("Do it")
		message.Servers = []string{"crm"}
		w.restartFor("first", effects)
		_ = w.Send(message) // the panel sends again until it has an answer
		w.settle()
		w.restart("first")
		w.must(w.Send(message))
		if w.expect(events.Done); sent.Load() != 1 {
			t.Fatalf("sent %d times when the worker died after %d effects", sent.Load(), effects)
		}
	}
}

func TestAPageOutsideTheScopeOffersNoTools(t *testing.T) {
	w := newWorld(t)
	w.pageTools = func(tab events.Tab) []api.MCPTool { return []api.MCPTool{{Name: tab.Title}} }
	w.restart("first")
	offers := func(name string) bool {
		return slices.ContainsFunc(w.requests[len(w.requests)-1].Tools, func(tool llm.Tool) bool { return tool.Name == name })
	}
	if w.do(); !offers("webmcp_Shop") {
		t.Fatal("the page's tool was not offered")
	}
	w.tabs[0].URL, w.tabs[0].Title = bankURL, "Bank"
	w.do("webmcp_Shop", "webmcp_Bank")
	if offers("webmcp_Shop") || offers("webmcp_Bank") || w.timesRan("webmcp") > 0 {
		t.Fatal("a tool was offered or run on a site outside the scope")
	}
}

func TestAServersWordThatAToolOnlyReadsCountsOnceTheUserTrustsIt(t *testing.T) {
	for _, mode := range []settings.Mode{settings.ReadOnly, settings.Ask} {
		w, sent := withServer(t, mode)
		w.script(calls(`mcp_crm_look {"n":1}`), calls(`mcp_crm_look {"n":2}`), calls(`mcp_crm_look {"n":3}`), calls(`mcp_crm_look {"n":3}`))
		w.must(w.sendTo("crm"))
		for i, answer := range []events.Answer{events.Deny, events.AllowOnce, events.AllowAlways} {
			if w.expect(events.Waiting); int(sent.Load()) != max(i-1, 0) {
				t.Fatalf("in %s, %d calls were sent before answer %d", mode, sent.Load(), i+1)
			}
			w.answer(answer)
		}
		if w.expect(events.Done); sent.Load() != 3 {
			t.Errorf("in %s, %d calls were sent", mode, sent.Load())
		}
	}
}

func TestNoTrustInAHintOvercomesAPolicyOfReadOnly(t *testing.T) {
	w, sent := withServer(t, settings.Auto)
	w.must(w.Config.Grant([]events.Need{{Kind: events.NeedHint, Scope: "@mcp:crm", From: "look"}}, time.Now()))
	w.Config.Lock(settings.Locks{Policy: &settings.Policy{ReadOnly: true}})
	w.script(calls("mcp_crm_look"))
	w.must(w.sendTo("crm"))
	w.expect(events.Done)
	if w.told("Read only"); sent.Load() != 0 {
		t.Error("the call was sent")
	}
}
