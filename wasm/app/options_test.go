package app

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/drivers/model"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
)

func toolsOf(request llm.Request) string {
	var names []string
	for _, tool := range request.Tools {
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

func TestHistoryCanBeLimitedOrLeftOut(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.HistoryTurns = 1 })
	w.script()
	for i, want := range []int{1, 3, 3, 1} {
		w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{Isolated: i == 3}}))
		w.send(fmt.Sprint("Turn ", i))
		if w.expect(events.Done); len(w.requests[i].Messages) != want {
			t.Errorf("turn %d sent %d messages, want %d", i, len(w.requests[i].Messages), want)
		}
	}
}

func TestTheNearestChoiceOfEffortWins(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) {
		s.Effort, s.Assistants = settings.EffortLow, []settings.Assistant{{ID: "deep", Name: "Deep", Effort: settings.EffortHigh}}
	})
	w.script()
	for want, options := range map[settings.Effort]settings.ChatOptions{
		settings.EffortLow: {Assistant: "code-review"}, settings.EffortHigh: {Assistant: "deep"}, settings.EffortOff: {Assistant: "deep", Effort: settings.EffortOff},
	} {
		w.must(w.Configure(wire.Configure{Chat: chatID, Options: options}))
		w.send("Hello")
		if logged, sent := w.expect(events.Done).Main().Last.Effort, w.requests[len(w.requests)-1].Effort; logged != want || sent != want {
			t.Errorf("%q was sent and %q logged, want %q", sent, logged, want)
		}
	}
	if err := w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{Effort: "utmost"}}); err == nil {
		t.Error("an unknown effort was taken")
	}
}

func TestTheNearestChoiceOfModelAndTemperatureWins(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Temperature, s.SystemPrompt = new(0.9), "Be a pirate." })
	w.script()
	for i, c := range []struct {
		options     settings.ChatOptions
		model       string
		temperature float64
	}{
		{settings.ChatOptions{}, "m", 0.9},
		{settings.ChatOptions{Assistant: "code-review"}, "m", 0.2},
		{settings.ChatOptions{Assistant: "code-review", Temperature: new(0.0), Model: settings.ModelRef{Provider: "p", Name: "big"}}, "big", 0},
	} {
		w.must(w.Configure(wire.Configure{Chat: chatID, Options: c.options}))
		w.send("Hello")
		last, request := w.expect(events.Done).Main().Last, w.requests[i]
		if last.Model != c.model || *request.Temperature != c.temperature || !strings.HasPrefix(request.System, "Be a pirate.") || !strings.HasSuffix(request.System, model.GroundRules) {
			t.Errorf("case %d: %+v, %s", i, last, request.System)
		}
	}
	w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{Model: settings.ModelRef{Provider: "gone", Name: "local"}}}))
	if err := w.Send(w.message("Hello")); err == nil || !strings.Contains(err.Error(), "no longer saved") {
		t.Errorf("got %v", err)
	}
}

func TestALightCallPicksToolsOrAnswers(t *testing.T) {
	byModel := func(s *settings.Settings) { s.Preselect = settings.HelperPicks }
	for reply, want := range map[string]string{
		`{"tools":["drag_drop","made_up","page_content"]}`: "page_content drag_drop find_tools", "No idea.": "page_content query_elements", "": "page_content query_elements",
	} {
		w := newWorld(t, byModel)
		w.script()
		w.light(reply)
		w.send("Go")
		if w.expect(events.Done); !strings.HasPrefix(toolsOf(w.requests[1]), want) {
			t.Errorf("%s: offered %s", reply, toolsOf(w.requests[1]))
		}
	}
	w := newWorld(t, byModel)
	w.script()
	w.light(`{"answer":"Paris."}`)
	w.send("The capital of France?")
	if answer := w.expect(events.Done).Main().Answer(); answer.Text != "Paris." || len(w.requests) != 1 {
		t.Errorf("answered %q in %d requests", answer.Text, len(w.requests))
	}
}

func TestABlindModelGetsTheVisionModelsDescription(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) {
		s.Providers[0].Models[0].Vision, s.VisionModel = new(false), settings.ModelRef{Provider: "p", Name: "eyes"}
	})
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Image: &events.File{ID: "pixels", Type: "image/jpeg"}}, nil
	}
	w.script(calls("page_content"))
	w.light("A red chart.")
	w.send("Look")
	w.expect(events.Done)
	w.told("A red chart.")
	if string(w.requests[1].Messages[0].Images[0].Data) != "pixels" || w.requests[2].Messages[2].Images != nil {
		t.Error("the image should go to the vision model alone")
	}
}

func TestUsageIsPricedAndCapped(t *testing.T) {
	for name, limit := range map[string]func(*settings.Settings){
		"tokens": func(s *settings.Settings) { s.Limits.RunTokens = 6500 }, "cost": func(s *settings.Settings) { s.Limits.RunCost = 0.012 },
	} {
		w := newWorld(t, limit, func(s *settings.Settings) {
			s.Providers[0].Models[0].Prices = &settings.Prices{Input: 2, Cached: new(0.5), CacheWrite: new(2.5), Output: 10}
		})
		w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
			reply := calls(click(fmt.Sprint(len(request.Messages))))
			reply.Usage = events.Usage{Input: 2000, Cached: 1000, CacheWrite: 400, Output: 100}
			return reply, nil
		}
		w.send("Go")
		state := w.expect(events.Errored)
		report, err := journal.Usage(w.Store, time.Now())
		if problemOf(state) != "spend_limit" || len(w.requests) != 3 || math.Abs(state.Usage.Cost-0.0111) > 1e-9 {
			t.Errorf("%s: %s after %+v", name, problemOf(state), state.Usage)
		}
		if err != nil || len(report.Days) != 7 || report.Chats[0].Usage.Input != 6000 {
			t.Errorf("%s: reported %+v, %v", name, report, err)
		}
	}
}

func TestAReadIsCachedUntilItsPageChanges(t *testing.T) {
	w := newWorld(t)
	read := calls("page_content")
	w.stamp = "one"
	w.script(read, read, calls(click("A")), read, llm.Reply{Text: "So."}, read)
	w.send("Go")
	if w.expect(events.Done); w.timesRan("page_content") != 2 {
		t.Errorf("%d reads around a click", w.timesRan("page_content"))
	}
	w.stamp = "two"
	w.send("Again")
	if w.expect(events.Done); w.timesRan("page_content") != 3 {
		t.Error("a changed page was not read afresh")
	}
}

func TestALongRunKeepsTheTaskAndWhatWasChanged(t *testing.T) {
	for summary, want := range map[string]string{"The price was 7.": "The price was 7.", "": "Earlier steps were removed"} {
		w := newWorld(t, withWindow(4096))
		steps := 0
		w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
			return wire.BrowserResult{Data: strings.Repeat("word ", 200), URL: shopURL}, nil
		}
		w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
			if steps++; steps == 1 || steps > 12 {
				return llm.Reply{Text: "OK."}, nil
			}
			return calls(click(fmt.Sprint("Item ", steps)), "page_content"), nil
		}
		w.light(summary)
		w.send("Never pay by card.")
		w.expect(events.Done)
		w.send("Collect the items.")
		w.expect(events.Done)
		w.told("Never pay by card.", "Collect the items.", "Click “Item 2”", want)
	}
}

func TestExecLogReadsPastRuns(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Old")), llm.Reply{Text: "One."}, calls(click("New")), llm.Reply{Text: "Two."}, calls(`exec_log {"scope":"last_n_rounds","rounds":1}`))
	for _, text := range []string{"First", "Second", "What did you do?"} {
		w.send(text)
		w.expect(events.Done)
	}
	messages := w.requests[len(w.requests)-1].Messages
	if log := messages[len(messages)-1].Text; !strings.Contains(log, "Click “New”) -> ok") || strings.Contains(log, "Old") {
		t.Errorf("got %s", log)
	}
}

func TestAQuestionWaitsThreeMinutesAndOutlivesTheWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, func(s *settings.Settings) { s.Limits.RunSeconds = 10 })
		w.script(calls(`clarify_question {"question":"Which?","options":["Red","Blue"],"recommendedOption":1}`), calls(`clarify_question {"question":"Sure?"}`))
		w.send("Go")
		w.expect(events.Waiting)
		w.effects.Store(0)
		w.restart("first")
		time.Sleep(179 * time.Second)
		if asked := w.answerWith(events.AllowOnce, "Green"); asked.Question.Recommended != 1 {
			t.Errorf("asked %+v", asked.Question)
		}
		time.Sleep(181 * time.Second)
		w.expect(events.Done)
		w.told("The user answered: Green", "No answer in 180 s")
	})
}

func TestTheUserCanAddAMessageOrTakeOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.script(calls(click("Stale")), calls(click("Fresh")))
		quick := w.model
		w.model = func(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
			time.Sleep(time.Minute)
			return quick(ctx, request, watch)
		}
		w.send("Go")
		synctest.Wait()
		w.must(w.TakeOver(chatID))
		time.Sleep(time.Hour)
		w.expectClicks()
		w.must(w.HandBack(chatID))
		time.Sleep(90 * time.Second)
		w.send("And be quick")
		w.expect(events.Done)
		w.expectClicks("Fresh@1")
		w.told("the user took over first", "handed it back", "Finished.\nAnd be quick")
	})
}
