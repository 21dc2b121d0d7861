package app

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/drivers/outside"
)

// responderWorld has a chat that has picked an outside agent, and a daemon that notes what it is asked.
type responderWorld struct {
	*world
	address   string
	tasks     chan api.Task
	withdrawn chan api.Task
}

func newResponderWorld(t *testing.T) *responderWorld {
	w := &responderWorld{tasks: make(chan api.Task, 9), withdrawn: make(chan api.Task, 9)}
	daemon := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		var task api.Task
		_ = json.NewDecoder(r.Body).Decode(&task)
		map[string]chan api.Task{api.GiveTask.Path: w.tasks, api.WithdrawTask.Path: w.withdrawn}[r.URL.Path] <- task
		_, _ = io.WriteString(reply, `{"success":true}`)
	}))
	t.Cleanup(daemon.Close)
	w.address = strings.TrimPrefix(daemon.URL, "http://")
	w.world = newWorld(t, func(s *settings.Settings) { s.Daemons = []settings.Daemon{{Address: w.address, Token: "token"}} })
	w.connect(api.Agent{ID: "token"})
	w.pick(chatID, settings.AgentRef(w.address, "token", "Coder"))
	return w
}

func (w *responderWorld) connect(agents ...api.Agent) {
	w.Workspaces.Link.Agents.Set(w.address, &api.Roster{Agents: agents})
}

func (w *responderWorld) pick(id string, model settings.ModelRef) {
	w.must(w.Configure(wire.Configure{Chat: id, Options: settings.ChatOptions{Model: model}}))
}

func (w *responderWorld) given(want string) {
	w.t.Helper()
	if task := <-w.tasks; !strings.Contains(task.Task, want) || task.TabURL != shopURL {
		w.t.Fatalf("want %q, got %+v", want, task)
	}
}

func (w *responderWorld) from(call api.AgentCall) api.AgentResult {
	w.sent++
	call.ID, call.Agent = strconv.Itoa(w.sent), api.Agent{ID: w.address + "/token/Coder", Name: "Coder"}
	if call.Report != nil {
		call.Report.ID = cmp.Or(call.Report.ID, call.ID)
	}
	return w.Lend(context.Background(), call)
}

func (w *responderWorld) reports(kinds ...events.ReportKind) (taskOpen bool) {
	for _, kind := range kinds {
		taskOpen = w.from(api.AgentCall{Chat: chatID, Report: &api.AgentReport{Report: events.Report{Kind: kind}, Text: "Hello"}}).TaskOpen
	}
	return taskOpen
}

func (w *responderWorld) clicks(want events.Outcome) {
	w.t.Helper()
	if result := w.from(api.AgentCall{Chat: chatID, Tool: "browser_click", Args: []byte(`{"text":"Buy"}`)}); result.Outcome != want {
		w.t.Fatalf("want %s, got %+v", want, result)
	}
}

func TestAResponderOutlivesTheWorkerAndNothingHappensTwice(t *testing.T) {
	w := newResponderWorld(t)
	w.send("Buy it")
	w.given("Buy it")
	said := api.AgentCall{Chat: chatID, Report: &api.AgentReport{Report: events.Report{ID: "once", Kind: events.AgentMessage}, Text: "On it."}}
	w.from(said)
	w.effects.Store(0)
	w.restart("first")
	w.connect(api.Agent{ID: "token"})
	w.from(said)
	w.clicks(events.Succeeded)
	w.reports(events.TaskCompleted)
	if state := w.expect(events.Done); len(state.Replies) != 2 || len(w.tasks)+len(w.withdrawn)+len(w.requests) != 0 || w.ran[0].Tab.URL != shopURL {
		t.Fatalf("%d replies, %d more tasks, ran %+v", len(state.Replies), len(w.tasks), w.ran)
	}
}

func TestAMessageInMidRunIsAnotherTask(t *testing.T) {
	for name, ending := range map[string][]events.ReportKind{
		"taken at once": {events.TaskAccepted, events.TaskCompleted}, "taken in turn": {events.TaskCompleted, events.TaskAccepted},
	} {
		w := newResponderWorld(t)
		w.send("First")
		w.given("First")
		w.reports(events.TaskAccepted)
		w.send("Second")
		if w.given("Second"); !w.reports(ending...) {
			t.Fatalf("%s: the run ended early", name)
		}
		w.clicks(events.Succeeded)
		if w.reports(events.TaskCompleted) || len(w.tasks) > 0 {
			t.Fatalf("%s: the run goes on", name)
		}
		w.expect(events.Done)
	}
}

func TestStopReachesTheResponderAndResumeFollowsTheUsersChoice(t *testing.T) {
	w := newResponderWorld(t)
	w.send("Buy it")
	w.given("Buy it")
	w.reports(events.TaskAccepted)
	w.must(w.Stop(chatID))
	<-w.withdrawn
	w.clicks(events.Refused)
	w.must(w.Resume(w.message("The blue one")))
	w.given(outside.ResumedTask + "\nBuy it\nThe blue one")
	if w.reports(events.TaskFailed); problemOf(w.expect(events.Errored)) != "agent_failed" {
		t.Fatal("the failure is not shown")
	}
	w.pick(chatID, settings.ModelRef{})
	w.script()
	w.must(w.Resume(w.message("")))
	w.expect(events.Done)
	w.told("The blue one")
}

func TestAResponderThatIsAwayOrBusyLosesNoMessage(t *testing.T) {
	w := newResponderWorld(t)
	fails := func(code string) {
		t.Helper()
		if got := problemOf(w.expect(events.Errored)); got != code {
			t.Fatalf("want %s, got %s", code, got)
		}
	}
	w.connect()
	w.send("Buy it")
	fails("agent_away")
	w.connect(api.Agent{ID: "token"})
	w.pick("other", settings.AgentRef(w.address, "token", "Coder"))
	w.must(w.Send(wire.Send{Chat: "other", ID: "other", Text: "Sell it", Tab: 1}))
	w.given("Sell it")
	w.must(w.Resume(w.message("")))
	fails("agent_busy")
	w.must(w.Stop("other"))
	w.must(w.Resume(w.message("")))
	if task := <-w.tasks; task.Task != "Buy it" {
		t.Fatalf("got %q", task.Task)
	}
	w.must(w.Stop(chatID))
}

func TestAnActionEndsAsReportedOrAsUnknown(t *testing.T) {
	w := newResponderWorld(t)
	w.send("Build it")
	w.given("Build it")
	for _, report := range []events.Report{{Action: "build"}, {Action: "test"}, {Action: "build", Outcome: events.Failed}} {
		report.Kind = events.AgentAction
		w.from(api.AgentCall{Chat: chatID, Report: &api.AgentReport{Report: report}})
	}
	w.reports(events.TaskCompleted)
	outcomes := map[string]events.Outcome{}
	for _, actions := range w.expect(events.Done).Responder.Actions {
		outcomes[actions[0].Action] = actions[0].Outcome
	}
	if outcomes["build"] != events.Failed || outcomes["test"] != events.Unknown {
		t.Fatalf("got %v", outcomes)
	}
}

func TestTextWithNoTaskGoesToTheAgentsOwnChat(t *testing.T) {
	w := newResponderWorld(t)
	w.from(api.AgentCall{Report: &api.AgentReport{Report: events.Report{Kind: events.AgentMessage}, Text: "The build is done."}})
	w.must(w.Inspect(w.agents.ChatOf(api.Agent{ID: w.address + "/token/Coder"}, 0), func(state *chat.State) {
		if state.Title != "Coder" || state.Main().Answer().Text != "The build is done." {
			t.Fatalf("got %q", state.Title)
		}
	}))
}
