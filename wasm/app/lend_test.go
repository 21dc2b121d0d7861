package app

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/drivers/outside"
	"outrigger/wasm/session"
)

const devServer = "http://localhost:3000/"

var coder = api.Agent{ID: "token/coder", Name: "Coder"}

// lentWorld has no model, and a tab on this computer that every "open" leads to.
func lentWorld(t failer, adjust ...func(*settings.Settings)) *world {
	w := newWorld(t, append(adjust, withoutModel)...)
	w.tabs = append(w.tabs, events.Tab{ID: 3, URL: devServer})
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Text: "Done.", WorkingTab: 3}, nil
	}
	return w
}

func (w *world) lend(want events.Outcome, tool, args string) string {
	w.t.Helper()
	w.sent++
	result := w.Lend(context.Background(), api.AgentCall{ID: strconv.Itoa(w.sent), Agent: coder, Tool: tool, Args: []byte(args)})
	if result.Outcome != want {
		w.t.Fatalf("%s %s: got %s, want %s: %s", tool, args, result.Outcome, want, result.Text)
	}
	return result.Text
}

func (w *world) startSession() {
	w.t.Helper()
	w.lend(events.Succeeded, "browser_start_session", `{"url":"`+devServer+`"}`)
}

func TestALentCallRunsAtMostOnceWhereverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := lentWorld(t)
		w.startSession()
		call := api.AgentCall{ID: "buy", Agent: coder, Tool: "browser_click", Args: []byte(`{"text":"Buy"}`)}
		for _, effects := range rapid.SliceOfN(rapid.Int64Range(0, 6), 1, 4).Draw(t, "lives") {
			w.effects.Store(0)
			w.restartFor("first", effects)
			w.Lend(context.Background(), call)
		}
		w.effects.Store(0)
		w.restart("first")
		outcome, clicks := w.Lend(context.Background(), call).Outcome, w.timesRan("interact_element")
		if clicks > 1 || outcome != events.Unknown && (outcome != events.Succeeded || clicks == 0) {
			t.Fatalf("%s after %d clicks", outcome, clicks)
		}
	})
}

func TestAnOutsideAgentStartsUnaskedOnlyOnThisComputer(t *testing.T) {
	w := lentWorld(t)
	if text := w.lend(events.Failed, "browser_click", `{"text":"Buy"}`); !strings.Contains(text, "browser_start_session") {
		t.Fatal(text)
	}
	go w.Lend(t.Context(), api.AgentCall{ID: "open", Agent: coder, Tool: "browser_start_session", Args: []byte(`{"url":"` + bankURL + `"}`)})
	w.must(w.With(w.agents.ChatOf(coder, 0), func(s *session.Chat) error {
		s.Await(t.Context(), func() bool {
			return s.State().Status() == events.Waiting || s.State().Calls["lent_open"] != nil && len(s.State().Main().Open) == 0
		})
		return nil
	}))
	if len(w.ran) > 0 {
		t.Fatalf("ran %+v", w.ran)
	}
}

func TestScriptsAreCappedForEachTask(t *testing.T) {
	w := lentWorld(t, func(s *settings.Settings) { s.ConfirmSensitive = false })
	for range 2 {
		w.startSession()
		for range 5 {
			w.lend(events.Succeeded, "browser_execute_js", `{"expression":"1"}`)
		}
		w.lend(events.Refused, "browser_execute_js", `{"expression":"1"}`)
	}
}

func TestTheUsersModelCanReadWhatAnOutsideAgentDid(t *testing.T) {
	w := newWorld(t)
	w.tabs = append(w.tabs, events.Tab{ID: 3, URL: devServer})
	w.tool = lentWorld(t).tool
	w.startSession()
	w.lend(events.Succeeded, "browser_click", `{"text":"Buy"}`)
	agents := w.agents.ChatOf(coder, 0)
	w.must(w.Stop(agents))
	w.do(`exec_log {"sessionId":"` + agents + `"}`)
	w.told("Click “Buy”")
}

func TestADeletedChatIsLeftAlone(t *testing.T) {
	w := lentWorld(t)
	w.startSession()
	w.must(w.Shelve(wire.Shelve{Chat: w.agents.ChatOf(coder, 0), Shelf: events.Deleted}))
	w.startSession()
	w.must(w.Inspect(w.agents.ChatOf(coder, 1), func(state *chat.State) {
		if len(state.Calls) != 1 {
			t.Fatalf("the new chat has %d calls", len(state.Calls))
		}
	}))
}

func TestAModelCannotRunAScript(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.ConfirmSensitive = false })
	w.script(calls(`execute_js {"expression":"1"}`))
	w.send("Run it")
	w.expect(events.Done)
	w.told("execute_js is switched off here")
}

func TestAPauseLastsUntilTheUserIsDoneOrTheTimeIsUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := lentWorld(t)
		w.startSession()
		// Longer than a run waits for a call.
		time.AfterFunc(2*outside.LentIdle, func() {
			var asked *chat.Approval
			w.must(w.Inspect(w.agents.ChatOf(coder, 0), func(state *chat.State) { asked = state.Main().Open[0].Approval }))
			if asked.Question.Text != "Sign in" {
				t.Errorf("asked %+v", asked.Question)
			}
			w.must(w.Answer(wire.Answer{Chat: w.agents.ChatOf(coder, 0), Approval: strconv.Itoa(asked.Seq), Answer: events.AllowOnce, Text: "OK"}))
		})
		for _, want := range []string{"The user answered: OK", "No answer in 180 s. Go on only with what is safe either way"} {
			w.lend(api.Waiting, "pause_for_user", `{"reason":"Sign in"}`)
			if text := w.pickUp(); !strings.Contains(text, want) {
				t.Errorf("got %q, want %q", text, want)
			}
		}
		w.must(w.Stop(w.agents.ChatOf(coder, 0)))
	})
}

const pickUp = `{"condition":"user"}`

// pickUp asks for a deferred result until it comes.
func (w *world) pickUp() string {
	for {
		w.sent++
		if result := w.Lend(context.Background(), api.AgentCall{ID: strconv.Itoa(w.sent), Agent: coder, Tool: "browser_wait", Args: []byte(pickUp)}); result.Outcome != api.Waiting {
			return result.Text
		}
	}
}

func TestAnOutsideAgentIsToldToWaitAndItsCallRunsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := lentWorld(t)
		w.startSession()
		w.lend(events.Failed, "browser_wait", pickUp)
		own, script := w.agents.ChatOf(coder, 0), `{"expression":"pay()"}`
		for _, call := range [][2]string{{"browser_execute_js", script}, {"browser_wait", pickUp}, {"browser_execute_js", script}} {
			began := time.Now()
			if text := w.lend(api.Waiting, call[0], call[1]); !strings.Contains(text, pickUp) || time.Since(began) >= 30*time.Second {
				t.Fatalf("after %s: %s", time.Since(began), text)
			}
		}
		w.lend(events.Skipped, "browser_click", `{"text":"Buy"}`)
		time.Sleep(time.Hour)
		var asked *chat.Approval
		w.must(w.Inspect(own, func(state *chat.State) { asked = state.Run.OpenApprovals()[0] }))
		w.must(w.Answer(wire.Answer{Chat: own, Approval: strconv.Itoa(asked.Seq), Answer: events.AllowOnce}))
		time.Sleep(time.Hour)

		w.restart("first")
		again := api.AgentCall{ID: "again", Agent: coder, Tool: "browser_execute_js", Args: []byte(script)}
		for range 2 { // agentd sends a call again if its result was lost
			if result := w.Lend(t.Context(), again); result.Outcome != events.Succeeded {
				t.Fatalf("got %+v", result)
			}
		}
		w.lend(events.Succeeded, "browser_click", `{"text":"Buy"}`)
		if scripts, clicks := w.timesRan("execute_js"), w.timesRan("interact_element"); scripts != 1 || clicks != 1 {
			t.Errorf("%d scripts and %d clicks ran", scripts, clicks)
		}
		w.must(w.Stop(own))
	})
}

func TestAStoppedAgentStaysStoppedUnderAnotherIdentity(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := lentWorld(t)
		starts := func(id, name string) bool {
			w.sent++
			before := w.timesRan("manage_tab")
			w.Lend(t.Context(), api.AgentCall{ID: strconv.Itoa(w.sent), Agent: api.Agent{ID: id, Name: name}, Tool: "browser_start_session", Args: []byte(`{"url":"` + devServer + `"}`)})
			return w.timesRan("manage_tab") > before
		}
		if !starts("desk/one/a", "Coder") || !starts("desk/two/a", "Coder") {
			t.Fatal("they did not start")
		}
		stopped := w.agents.ChatOf(api.Agent{ID: "desk/one/a"}, 0)
		w.must(w.Stop(stopped))
		if !starts("desk/two/a", "Coder") || !starts("desk/three/a", "Writer") {
			t.Error("another agent was stopped too")
		}
		time.Sleep(time.Hour)
		for _, browser := range []string{"first", "second"} {
			w.restart(browser)
			if starts("desk/one/a", "Coder") || starts("desk/one/b", "Renamed") || starts("desk/new/a", "Coder") {
				t.Errorf("it went on in the %s browser", browser)
			}
		}
		w.must(w.Resume(wire.Send{Chat: stopped, ID: "resume"}))
		if !starts("desk/new/a", "Coder") {
			t.Error("Resume did not let it go on")
		}
		time.Sleep(time.Hour)
	})
}
