package app

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/session"
)

func TestNoChangeRunsTwiceWhereverTheWorkerDies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.script(calls("page_content", "query_elements"), calls(click("Add"), click("Next")), calls(click("Buy")))
		before := w.liveAndDie(rapid.SliceOfN(rapid.Int64Range(0, 14), 1, 6).Draw(t, "lives"))
		state := w.expect(events.Done)

		var clicks []string
		for _, call := range w.ran {
			if call.Tool == "interact_element" {
				if slices.Contains(clicks, call.Targets[0].Name) {
					t.Fatalf("%s was clicked twice", call.Targets[0].Name)
				}
				clicks = append(clicks, call.Targets[0].Name)
			}
		}
		for _, call := range state.Calls {
			if call.Result.Outcome == events.Succeeded && call.Intent != nil && !slices.Contains(clicks, call.Intent.Action.Targets[0].Name) {
				t.Fatalf("%s is claimed but never ran", call.Args)
			}
			if call.Tool != "interact_element" && call.Result.Outcome != events.Succeeded {
				t.Fatalf("a read ended as %s instead of running again", call.Result.Outcome)
			}
		}
		if len(state.Messages) != 1 || len(state.Events) < len(before) {
			t.Fatalf("%d messages; %d events after %d", len(state.Messages), len(state.Events), len(before))
		}
	})
}

// dieDuringClick leaves a journal whose click has an intent and no result.
func dieDuringClick(w *world) {
	working := w.tool
	w.tool = func(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		if call.Tool != "interact_element" {
			return working(ctx, call)
		}
		w.effects.Store(0)
		return wire.BrowserResult{}, nil
	}
	w.send("Buy it")
	w.settle()
	w.tool = working
}

func TestAnUnknownOutcomeShowsThePageAndARepeatAsks(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Buy")), calls(`interact_element {"text":"Buy","action":"click"}`))
	dieDuringClick(w)
	w.restart("first")
	if asked := w.answer(events.Deny); asked.Needs[0].Kind != events.NeedRepeat {
		t.Errorf("asked %+v", asked)
	}
	w.expect(events.Done)
	w.told("Outcome unknown", "The page as it is now:", "text of Shop", "the user denied")
	if w.timesRan("interact_element") != 1 {
		t.Error("the click ran again")
	}
}

func TestAfterABrowserRestartTheRunWaitsForResume(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.script(calls(click("Buy"), click("Confirm")))
		dieDuringClick(w)
		w.tabs = []events.Tab{{ID: 1, URL: bankURL, Title: "Bank"}, {ID: 9, URL: shopURL, Title: "Shop"}}
		time.Sleep(6 * 24 * time.Hour)
		w.restart("second")
		if state := w.expect(events.Interrupted); !state.Resumable(time.Now()) || state.Resumable(time.Now().Add(25*time.Hour)) {
			t.Fatal("it should be resumable for 7 days from the interruption")
		}
		w.must(w.Resume(w.message("Use the blue one")))
		w.expect(events.Done)
		w.told("Outcome unknown", "text of Shop", "Not run: the run ended first", "working tab is now 9", "Use the blue one")
		if w.timesRan("interact_element") != 1 || !errors.Is(w.Resume(w.message("")), problemNotResumable) {
			t.Error("a click ran after the restart, or a finished run was resumed")
		}
	})
}

func TestARunThatKeepsKillingTheWorkerIsInterrupted(t *testing.T) {
	w := newWorld(t)
	w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) { return llm.Reply{}, errDead }
	w.restartFor("first", 2)
	w.send("Go")
	for range session.MaxRestarts + 1 {
		w.settle()
		w.restartFor("first", 1)
	}
	w.expect(events.Interrupted)
}

func TestAPanicEndsOneRunAndTheChatGoesOn(t *testing.T) {
	w := newWorld(t)
	w.script(calls("page_content", "query_elements"))
	working := w.tool
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) { panic("broken") }
	w.send("Go")
	if code := problemOf(w.expect(events.Errored)); code != "internal" {
		t.Errorf("got %s", code)
	}
	w.tool = working
	w.send("Again")
	w.expect(events.Done)
}

func TestAChangeDoesNotRunIfItsIntentCannotBeSaved(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Buy")))
	w.effects.Store(4) // the message, the prefix, the request and the reply
	w.send("Buy it")
	w.settle()
	w.effects.Store(100)
	w.send("Is there room now?")
	w.expect(events.Done)
	if w.timesRan("interact_element") != 0 || !strings.Contains(textOf(w.requests[1]), "Not run") {
		t.Error("the click ran, or the model was not told that it did not")
	}
}

func TestARepeatAsksAfterAPlanWasLeftOrATurnHasEnded(t *testing.T) {
	for name, script := range map[string][]llm.Reply{
		"left in a subtask": {planOf(`"strategy":"sequential"`, "a"), calls(click("Buy"))},
		"a turn ago":        {calls(click("Buy")), {Text: "I cannot tell."}, calls(click("Buy"))},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.cast(map[string][]llm.Reply{"": script, "a": {calls(click("Buy"))}})
			dieDuringClick(w)
			w.restart("second")
			w.send("Well?")
			if w.settle().Status() == events.Done {
				w.send("Go on")
			}
			w.answer(events.Deny)
			w.expect(events.Done)
			w.expectClicks("Buy@1")
		})
	}
}

func TestAnApprovalDoesNotPassToAnotherButtonAfterARestart(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
	w.script(calls(click("Pay")))
	w.send("Go")
	w.expect(events.Waiting)
	w.effects.Store(1) // the answer is saved, the intent is not
	w.answer(events.AllowOnce)
	w.settle()
	w.renamed = " double"
	w.restart("first")
	w.answer(events.Deny)
	w.expect(events.Done)
	w.expectClicks()
}

func TestAnUnknownOutcomeShowsTheTabThatWasActedOn(t *testing.T) {
	w := newWorld(t)
	w.tabs[1].URL = shopURL + "cart"
	w.tabs[1].Title = "Cart"
	w.script(calls(`interact_element {"text":"Buy","tabId":2}`))
	dieDuringClick(w)
	w.effects.Store(100)
	w.send("Did it work?")
	w.expect(events.Done)
	w.told("Outcome unknown", "text of Cart")
}

func TestARunThatCouldNotRecordItsEndIsNotShownAsRunning(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Buy")))
	dieDuringClick(w)
	w.effects.Store(100)
	w.must(w.Inspect(chatID, func(state *chat.State) {
		if !state.Resumable(time.Now()) {
			t.Errorf("the chat is %s", state.Status())
		}
	}))
}

func TestARequestThatTimedOutAsksBeforeItIsSentWithMoreTime(t *testing.T) {
	w := newWorld(t)
	const order = `fetch_url {"url":"shop.example/order","method":"POST","body":"1"`
	w.script(calls(order+"}"), calls(order+`,"timeout":90000,"raw":true}`))
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{}, errors.New("no full answer came")
	}
	w.send("Order it")
	w.answer(events.Deny)
	if w.expect(events.Done); w.timesRan("fetch_url") != 1 {
		t.Error("the order was sent again")
	}
}
