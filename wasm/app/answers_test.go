package app

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/view"
)

// transcript gives a line to each message, notice and error.
func transcript(state *chat.State) string {
	var lines []string
	for _, item := range view.Window(state, catalog.Builtin, 1, time.Now()).Items {
		switch {
		case item.User != nil:
			lines = append(lines, item.User.Text)
		case item.Reply != nil:
			lines = append(lines, item.Reply.Text)
		case item.Notice != nil:
			lines = append(lines, item.Notice.En)
		case item.Problem != nil:
			lines = append(lines, "error")
		}
	}
	return strings.Join(lines, "\n")
}

// replying has the model stream "Half", and then end so.
func (w *world) replying(reply llm.Reply, err error) {
	w.model = func(_ context.Context, _ llm.Request, watch llm.Watcher) (llm.Reply, error) {
		watch.Text("Half")
		return reply, err
	}
}

func (w *world) finds(query string) int {
	total, err := w.Search.Find(wire.Search{Query: query}, []wire.ChatInfo{{ID: chatID}}, 9, func([]wire.Hit) bool { return true })
	w.must(err)
	return total
}

func TestAFilteredAnswerSaysSo(t *testing.T) {
	w := newWorld(t)
	w.replying(llm.Reply{Text: "Half", Filtered: true}, nil)
	w.send("Go")
	if got := transcript(w.expect(events.Done)); !strings.HasPrefix(got, "Go\nHalf\nThe provider's content filter") {
		t.Error(got)
	}
}

func TestARegenerationThatGivesNoAnswerKeepsTheGoodOne(t *testing.T) {
	for status, fail := range map[events.Status]func(*world){
		events.Errored: func(w *world) { w.replying(llm.Reply{}, errDead) },
		events.Done:    func(w *world) { w.replying(llm.Reply{Text: "Half", Filtered: true}, nil) },
		events.Stopped: func(w *world) {
			w.model = func(ctx context.Context, _ llm.Request, watch llm.Watcher) (llm.Reply, error) {
				watch.Text("Half")
				go func() { _ = w.Stop(chatID) }()
				<-ctx.Done()
				return llm.Reply{}, ctx.Err()
			}
		},
	} {
		for _, resumes := range []bool{false, status != events.Done} {
			w, state := bought(t)
			good := itemSaying(state, "Bought.")
			w.must(w.Pin(wire.Pin{Message: wire.ItemRef{Chat: chatID, Item: good}, On: true}))
			fail(w)
			for range 2 {
				w.must(w.Redo(wire.Redo{Item: good, Send: w.message("")}))
				state = w.expect(status)
				got := transcript(state)
				if !strings.Contains(got, "Bought.") || !strings.HasSuffix(got, "is kept.") || strings.Contains(got, "Half") ||
					len(state.Info().Pins) != 1 || w.finds("bought") != 1 || w.finds("half") != 0 {
					t.Fatalf("%s: pins %v, and it shows:\n%s", status, state.Info().Pins, got)
				}
			}
			w.replying(llm.Reply{Text: "New."}, nil)
			if resumes {
				w.must(w.Resume(w.message("")))
			} else {
				w.send("Thanks")
			}
			got, sent := transcript(w.expect(events.Done)), textOf(w.requests[len(w.requests)-1])
			if strings.Contains(got, "Bought.") == resumes || strings.Contains(sent, "Bought.") == resumes || strings.Contains(sent, "Half") {
				t.Errorf("%s, resumed %v: it shows:\n%s\nand sent:\n%s", status, resumes, got, sent)
			}
		}
	}
}

func TestASummaryHasItsLengthItsPagesTitleAndKeepsItsPageWhenEdited(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.SummaryLength = settings.ShortSummary })
	w.script()
	sent := w.message("Summarise this page")
	sent.Summarise = true
	w.must(w.Send(sent))
	state := w.expect(events.Done)
	if w.told("two or three sentences"); state.Title != "Shop · Summarise this page" {
		t.Errorf("it is titled %q", state.Title)
	}
	edit := func(from, to string) error {
		edited := w.message(to)
		edited.Tab = 2
		return w.Redo(wire.Redo{Item: itemSaying(w.settle(), from), Send: edited})
	}
	w.must(edit("Summarise this page", "In French"))
	w.expect(events.Done)
	if w.told("In French", "text of Shop"); strings.Contains(textOf(w.requests[1]), "Bank") {
		t.Errorf("the model was sent: %s", textOf(w.requests[1]))
	}
	w.tabs[0].URL += "cart"
	if err := edit("In French", "In German"); err == nil || !strings.Contains(err.Error(), "no longer open") {
		t.Errorf("with its page gone, the edit gives %v", err)
	}
}

func (w *world) searchFromToolbar(again bool) error {
	w.sent++
	return w.AskAside(chatID, wire.ToolbarSender{}, wire.ToolbarRequest{ID: strconv.Itoa(w.sent), Action: "search", Selection: "neap tide", Again: again})
}

func TestTheToolbarsSearchAnswersFromResultsAndIsTriedAgainInPlace(t *testing.T) {
	w := newSearching(t, tideResults)
	w.replying(llm.Reply{}, errDead)
	w.must(w.searchFromToolbar(false))
	w.expect(events.Errored)
	w.replying(llm.Reply{Text: "At noon."}, nil)
	w.must(w.searchFromToolbar(true))
	state := w.expect(events.Done)
	w.told("High water is at noon.")
	items := view.Window(state, catalog.Builtin, 1, time.Now()).Items
	reply := items[slices.IndexFunc(items, func(item wire.Item) bool { return item.Reply != nil })].Reply
	if got := transcript(state); got != "Search\n\n“neap tide”\nAt noon." || len(reply.Sources) != 1 || !InCard(state) {
		t.Errorf("with sources %v it shows:\n%s", reply.Sources, got)
	}
	if last := w.requests[1]; len(last.Messages) != 1 || len(last.Tools) > 0 || gjson.GetBytes(w.ran[1].Args, "query").Str != "neap tide" {
		t.Errorf("it searched for %s, and sent: %s", w.ran[1].Args, textOf(last))
	}
}

func TestTheToolbarsSearchIsUnderTheGateAndTheSettings(t *testing.T) {
	w := newSearching(t, tideResults, func(s *settings.Settings) { s.Research.Engine = settings.NoSearch })
	if err := w.searchFromToolbar(false); err == nil || len(w.ran) > 0 {
		t.Errorf("with no engine it gives %v", err)
	}
	w = newWorld(t)
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Redirect: []byte(`{"url":"https://other.example/find","query":"neap tide"}`)}, nil
	}
	w.script()
	w.must(w.searchFromToolbar(false))
	if asked := w.answer(events.Deny); asked.Needs[0].Scope != "other.example" || w.expect(events.Done) == nil || len(w.ran) != 1 {
		t.Errorf("it asked for %v after %d loads", asked.Needs, len(w.ran))
	}
}
