package app

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
	"outrigger/wasm/session"
)

func inAskMode(s *settings.Settings) { s.Mode, s.Limits.RunSeconds = settings.Ask, 60 }

// dieWaiting stops a worker whose run waits, and starts the next.
func (w *world) dieWaiting() {
	w.effects.Store(-1)
	w.must(w.With(chatID, func(c *session.Chat) error { c.Cancel(errDead); return nil }))
	synctest.Wait()
	w.restart("first")
	synctest.Wait()
}

func TestAnApprovalOutlastsHoursAndWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, inAskMode)
		w.script(calls(click("Next")))
		w.send("Go")
		card := w.expect(events.Waiting).Run.OpenApprovals()[0].Seq
		if time.Sleep(time.Hour); w.released.Load() != 1 {
			t.Errorf("it let go of its tabs %d times", w.released.Load())
		}
		for range 2 * session.MaxRestarts {
			w.dieWaiting()
			time.Sleep(time.Hour)
		}
		w.must(w.Answer(wire.Answer{Chat: chatID, Approval: strconv.Itoa(card), Answer: events.AllowOnce}))
		if state := w.expect(events.Done); w.timesRan("interact_element") != 1 || len(state.Approvals) != 1 {
			t.Errorf("%d clicks after %d approvals", w.timesRan("interact_element"), len(state.Approvals))
		}
	})
}

func TestALateAnswerCoversOnlyWhatWasShown(t *testing.T) {
	for name, meanwhile := range map[string]func(*world){
		"another page": func(w *world) {
			w.tabs[0].URL += "other-teapot"
			w.answer(events.AllowOnce)
		},
		"another button": func(w *world) {
			w.renamed = " ten"
			w.answer(events.AllowOnce)
			w.answer(events.Deny)
		},
		"another button after a restart": func(w *world) {
			w.renamed = " ten"
			w.dieWaiting()
			w.must(w.Answer(wire.Answer{Chat: chatID, Approval: strconv.Itoa(w.settle().Run.OpenApprovals()[0].Replaces.Seq), Answer: events.AllowOnce}))
			w.answer(events.Deny)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := newWorld(t, inAskMode)
				w.script(calls(click("Next")))
				w.send("Go")
				time.Sleep(time.Hour)
				meanwhile(w)
				if w.expect(events.Done); w.timesRan("interact_element") != 0 {
					t.Error("it clicked")
				}
			})
		})
	}
}

func TestARunKeepsItsTabsWhileASubtaskWorks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.ReadOnly })
		w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"parallel"`, "a", "b")}, "a": {calls(`page_content {"tabId":2}`)}, "b": {calls("page_content")}})
		w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
			time.Sleep(5 * time.Minute)
			return wire.BrowserResult{Text: "Done."}, nil
		}
		w.send("Go")
		time.Sleep(4 * time.Minute)
		during := w.released.Load()
		if time.Sleep(2 * time.Minute); during != 0 || w.released.Load() != 1 {
			t.Errorf("it let go %d times while working, and %d in all", during, w.released.Load())
		}
		w.answer(events.Deny)
		w.expect(events.Done)
	})
}

func TestADeniedAddressIsNotAskedAboutAgainInThatRun(t *testing.T) {
	goTo := func(address string) llm.Reply {
		return calls(`manage_tab {"action":"navigate","url":"` + address + `"}`)
	}
	for name, script := range map[string][]llm.Reply{
		"a site, by any tool":     {goTo(bankURL), calls(`fetch_url {"url":"https://bank.example/other"}`), calls(`page_content {"tabId":2}`)},
		"an address in the scope": {goTo(shopURL + "logout"), goTo(shopURL + "logout")},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, inAskMode)
			w.script(append(script, llm.Reply{Text: "I may not."}, script[0])...)
			w.send("Go")
			w.answer(events.Deny)
			w.expect(events.Done)
			if w.told("has already denied"); len(w.ran) > 0 {
				t.Fatalf("ran %+v", w.ran)
			}
			w.send("Try again")
			w.answer(events.AllowOnce)
			if w.expect(events.Done); len(w.ran) != 1 {
				t.Errorf("the next run made %d calls", len(w.ran))
			}
		})
	}
}
