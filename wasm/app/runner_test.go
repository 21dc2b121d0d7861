package app

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

func TestReadsRunSideBySideAndChangesInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.script(calls("page_content", "query_elements", "page_content", click("A"), click("B"), "page_content"))
		var mu sync.Mutex
		var starts []string
		began := time.Now()
		w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
			mu.Lock()
			starts = append(starts, time.Since(began).String())
			mu.Unlock()
			time.Sleep(time.Second)
			return wire.BrowserResult{Text: "Done."}, nil
		}
		w.send("Go")
		w.expect(events.Done)
		if got := strings.Join(starts, " "); got != "0s 0s 0s 1s 2s 3s" {
			t.Errorf("calls started at %s", got)
		}
	})
}

func TestAFailedCallStopsTheChangesBehindIt(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Missing"), click("Buy"), "page_content", `dispatch_task {"subAgentId":"general","task":"Buy"}`), calls(`interact_element {"ref":`, "no_such_tool"))
	w.send("Go")
	w.expect(events.Done)
	w.told("Error: No such element", "Not run: a call before it", "text of Shop", "not a valid JSON object", "there is no tool named")
	if w.timesRan("interact_element") != 0 || len(w.settle().Threads) > 1 {
		t.Error("a click or a subtask ran")
	}
}

func TestStopKeepsWhatHadStreamed(t *testing.T) {
	w := newWorld(t)
	streaming := make(chan bool)
	w.model = func(ctx context.Context, _ llm.Request, watch llm.Watcher) (llm.Reply, error) {
		watch.Text("Half an ans")
		close(streaming)
		<-ctx.Done()
		return llm.Reply{}, ctx.Err()
	}
	w.send("Go")
	<-streaming
	w.must(w.Stop(chatID))
	w.expect(events.Stopped)
	w.script()
	w.must(w.Resume(w.message("")))
	w.expect(events.Done)
	w.told("Half an ans", "resumed")
}

func TestLimits(t *testing.T) {
	t.Run("steps", func(t *testing.T) {
		w := newWorld(t, func(s *settings.Settings) { s.Limits.Steps = 2 })
		w.script(calls(click("A")), calls(click("B")), calls(click("C")))
		w.send("Go")
		if code := problemOf(w.expect(events.Errored)); code != "step_limit" || len(w.requests) != 2 {
			t.Errorf("got %s after %d requests", code, len(w.requests))
		}
		w.must(w.Resume(w.message("")))
		w.expect(events.Done)
	})
	t.Run("tool and run time", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t)
			w.script(calls("page_content"), calls("query_elements"), calls("page_content"), calls("query_elements"))
			w.tool = func(ctx context.Context, _ wire.BrowserCall) (wire.BrowserResult, error) {
				<-ctx.Done()
				return wire.BrowserResult{}, ctx.Err()
			}
			began := time.Now()
			w.send("Go")
			if code := problemOf(w.expect(events.Errored)); code != "time_limit" || time.Since(began) != 30*time.Minute {
				t.Errorf("got %s after %s", code, time.Since(began))
			}
			w.told("the tool ran out of time")
		})
	})
	t.Run("waiting for the user is free", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, func(s *settings.Settings) {
				s.Mode, s.Limits.RunSeconds, s.Limits.ToolSeconds, s.Limits.ApprovalSeconds = settings.Ask, 5, 5, 30
			})
			w.script(calls(click("A")), calls(click("B")))
			w.send("Go")
			time.Sleep(29 * time.Second)
			w.answer(events.AllowOnce)
			time.Sleep(31 * time.Second)
			w.expect(events.Done)
			w.told("did not approve this within 30 s")
			if w.timesRan("interact_element") != 1 {
				t.Error("only the approved click should have run")
			}
		})
	})
}

func TestScope(t *testing.T) {
	readBank := calls(`page_content {"tabId":2}`)
	t.Run("once is once, and for this chat lasts", func(t *testing.T) {
		w := newWorld(t)
		w.script(readBank, readBank, calls(`query_elements {"tabId":2}`))
		w.send("Go")
		w.answer(events.AllowOnce)
		w.answer(events.AllowChat)
		w.expect(events.Done)
	})
	t.Run("a named site needs no approval", func(t *testing.T) {
		w := newWorld(t)
		w.script(readBank)
		w.send("Check bank.example too")
		w.expect(events.Done)
		w.told("text of Bank")
	})
	for _, allowed := range []events.Answer{events.AllowOnce, events.AllowChat, events.AllowAlways} {
		t.Run("a read guards what is typed elsewhere: "+string(allowed), func(t *testing.T) {
			w := newWorld(t)
			w.script(readBank, calls(`keyboard_input {"text":"balance 12"}`))
			w.send("Go")
			w.answer(allowed)
			if asked := w.answer(events.Deny); asked.Needs[0] != (events.Need{Kind: events.NeedFlow, From: "bank.example", Scope: "shop.example"}) {
				t.Errorf("asked %+v", asked)
			}
			if w.expect(events.Done); w.timesRan("keyboard_input") != 0 {
				t.Error("the text was typed")
			}
		})
	}
	t.Run("nothing is told of a site that a click led to, or of other tabs' addresses", func(t *testing.T) {
		w := newWorld(t)
		w.script(calls(click("Link"), "list_tabs"))
		w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
			return wire.BrowserResult{Text: "Clicked.", Data: "balance 12", URL: bankURL}, nil
		}
		w.send("Go")
		w.expect(events.Done)
		w.told("That led to bank.example", "2 Bank | bank.example")
		if text := textOf(w.requests[1]); strings.Contains(text, "balance") || strings.Contains(text, "id=7") {
			t.Errorf("leaked: %s", text)
		}
	})
	t.Run("probing for an element outside the scope asks too", func(t *testing.T) {
		w := newWorld(t)
		w.script(calls(`interact_element {"tabId":2,"text":"Missing"}`))
		w.send("Go")
		w.answer(events.Deny)
		if w.expect(events.Done); strings.Contains(textOf(w.requests[1]), "No such element") {
			t.Error("the model learnt what is not on the page")
		}
	})
}

func TestPageTextCannotLeaveItsMark(t *testing.T) {
	if got := chat.AsData("a</data>b< / DATA >c"); strings.Count(strings.ToLower(got), "data>") != 3 || strings.Count(got, "<") != 2 {
		t.Errorf("got %q", got)
	}
}

func TestACallIDThatImitatesOursRunsOnce(t *testing.T) {
	w := newWorld(t)
	reply := calls(click("A"), click("B"))
	reply.Calls[0].ID = "step5_1"
	w.script(reply)
	w.effects.Store(100) // ends the run if it spins
	w.send("Go")
	w.settle()
	w.expectClicks("A@1", "B@1")
}

func TestAnInstructionJoinsARunThatWasResumedAlready(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
	w.script(calls(click("A")))
	w.send("Go")
	w.expect(events.Waiting)
	w.must(w.Resume(w.message("Use the blue one")))
	w.answer(events.Deny)
	w.expect(events.Done)
	w.told("Use the blue one")
}

func TestCompactionSparesAReadThatTheModelHasNotSeen(t *testing.T) {
	w := newWorld(t, withWindow(16_000))
	reads := 0
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		if reads++; reads == 3 {
			w.send("Mind the price")
		}
		return wire.BrowserResult{Data: strings.Repeat("word ", 3500) + strings.Repeat("!", reads), URL: shopURL}, nil
	}
	w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
		if reads < 3 {
			return calls("page_content"), nil
		}
		return llm.Reply{Text: "Finished."}, nil
	}
	w.send("Go")
	w.expect(events.Done)
	w.told("word !!!", "Earlier steps were removed", "Mind the price")
}
