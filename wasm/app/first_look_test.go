package app

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/tools/look"
)

const (
	aboutPage = "What does it cost?"
	unrelated = "What is the capital of Peru?"
)

// say sends a message that the ranker judges, and checks that the preview told what would be done.
func (w *world) say(text string, adjust ...func(*wire.Send)) (request string) {
	w.t.Helper()
	sent := w.message(text)
	sent.Look = ""
	for _, change := range adjust {
		change(&sent)
	}
	preview, err := w.PreviewLook(sent)
	w.must(err)
	w.must(w.Send(sent))
	shown := preview.Possible && (sent.Look == events.WithPage || sent.Look == "" && preview.Suggested)
	reads := w.expect(events.Done).Messages[sent.ID].Reads
	if looked := len(reads) > 0 && reads[0].Tool == catalog.ViewPage; looked != shown {
		w.t.Fatalf("the preview of %q was %+v, and its reads are %v", text, preview, reads)
	}
	return w.lastMessage()
}

func (w *world) lastMessage() string {
	return chat.Latest(w.requests[len(w.requests)-1].Messages, 1)[0].Text
}

func choosing(look events.Look) func(*wire.Send) { return func(sent *wire.Send) { sent.Look = look } }

func onBank(sent *wire.Send) { sent.Tab = 2 }

func (w *world) showing(text string) {
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Data: text, URL: call.Tab.URL}, nil
	}
}

func TestTheOutlineGoesWithAMessageAboutThePageUnlessTheUserSaysOtherwise(t *testing.T) {
	for _, c := range []struct {
		text string
		look events.Look
		want bool
	}{{aboutPage, "", true}, {unrelated, "", false}, {aboutPage, events.WithoutPage, false}, {unrelated, events.WithPage, true}} {
		w := newWorld(t)
		w.script()
		sent := strings.Contains(w.say(c.text, choosing(c.look)), "<data>\ntext of Shop\n</data>")
		read := slices.Contains(w.settle().Private, "shop.example")
		if sent != c.want || read != c.want || len(w.ran) > 0 != c.want || len(w.requests) != 1 {
			t.Errorf("%+v: sent %v, counted as read %v, after %d calls and %d requests", c, sent, read, len(w.ran), len(w.requests))
		}
	}
}

func TestAnOutlineIsMaskedAuditedAndSizedToTheWindow(t *testing.T) {
	w := newWorld(t, withWindow(8000), func(s *settings.Settings) { s.Masking = true })
	w.script()
	w.showing("Card 4111111111111111")
	if told := w.say(aboutPage); !strings.Contains(told, "Card ") || strings.Contains(told, "4111111111111111") {
		t.Errorf("the model was told %s", told)
	}
	if got := w.ran[0].MaxTokens; got != 900 {
		t.Errorf("the outline may take %d tokens", got)
	}
	records, err := w.store.Read("audit/", "audit/\uffff")
	w.must(err)
	if !slices.ContainsFunc(records, func(entry []byte) bool { return strings.Contains(string(entry), catalog.ViewPage) }) {
		t.Errorf("the audit trail holds %s", records)
	}
}

func TestNoOutlineIsTakenWhereItMayNotBe(t *testing.T) {
	lock := func(locks settings.Locks) func(*world) { return func(w *world) { w.Config.Lock(locks) } }
	for name, arrange := range map[string]func(*world){
		"no tab":          func(w *world) { w.tabs = nil },
		"Chrome's page":   func(w *world) { w.tabs[0].URL = "chrome://settings/" },
		"a PDF":           func(w *world) { w.tabs[0].URL = shopURL + "Terms.PDF#page=2" },
		"a blocked site":  lock(settings.Locks{Sites: settings.SiteFilter{Never: []string{"shop.example"}}}),
		"a disabled tool": lock(settings.Locks{Policy: &settings.Policy{DisabledTools: []string{catalog.PageContent}}}),
		"reading is off": func(w *world) {
			w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{ToolsOff: []string{catalog.QueryElements}}}))
		},
	} {
		w := newWorld(t)
		w.script()
		arrange(w)
		if w.say(aboutPage, choosing(events.WithPage)); len(w.ran) > 0 {
			t.Errorf("%s: it ran %s", name, w.ran[0].Tool)
		}
	}
}

func TestOnlyTheUserBringsAnotherSiteIntoScope(t *testing.T) {
	w := newWorld(t)
	w.script()
	w.say(aboutPage)
	if told := w.say("Summarise this page", onBank); strings.Contains(told, "text of Bank") {
		t.Errorf("the ranker sent %s", told)
	}
	if told := w.say("Summarise this page", onBank, choosing(events.WithPage)); !strings.Contains(told, "text of Bank") {
		t.Errorf("the user's choice sent %s", told)
	}
}

func TestAPageThatGivesNoOutlineDoesNotHoldUpTheMessage(t *testing.T) {
	for name, page := range map[string]struct {
		takes time.Duration
		reply wire.BrowserResult
		err   error
	}{
		"stuck":  {takes: time.Hour, err: context.Canceled},
		"broken": {err: errors.New("secret")},
		"dialog": {reply: wire.BrowserResult{Failed: true, Data: "secret", URL: shopURL}},
		"moved":  {reply: wire.BrowserResult{Data: "secret", URL: bankURL}},
	} {
		synctest.Test(t, func(t *testing.T) {
			w, began := newWorld(t), time.Now()
			w.script()
			w.tool = func(ctx context.Context, _ wire.BrowserCall) (wire.BrowserResult, error) {
				select {
				case <-ctx.Done():
				case <-time.After(page.takes):
				}
				return page.reply, page.err
			}
			if told := w.say(aboutPage); !strings.HasSuffix(told, look.Missing) || strings.Contains(told, "secret") || time.Since(began) > look.Patience {
				t.Errorf("%s: after %v the model was told %s", name, time.Since(began), told)
			}
		})
	}
}

func TestAFollowUpCarriesThePageOnlyIfTheModelLacksIt(t *testing.T) {
	w := newWorld(t)
	w.script()
	w.showing("Teapot, 30")
	w.say(aboutPage)
	for range 2 {
		if told := w.say("Is it in stock?"); !strings.HasSuffix(told, look.Unchanged) {
			t.Errorf("of the same page the model was told %s", told)
		}
	}
	w.showing("Teapot, 25")
	if told := w.say(aboutPage); !strings.Contains(told, "Teapot, 25") {
		t.Errorf("of a changed page the model was told %s", told)
	}
	w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{Isolated: true}}))
	if told := w.say(aboutPage); !strings.Contains(told, "Teapot, 25") {
		t.Errorf("with no history the model was told %s", told)
	}
	w.say("Write a haiku about rain")
	if told := w.say("Make it shorter"); strings.Contains(told, "Teapot") {
		t.Errorf("a word on the haiku went with %s", told)
	}
}

func TestOldOutlinesAreFoldedLikeAnyPageRead(t *testing.T) {
	w := newWorld(t, withWindow(8000))
	w.script()
	for i := range 6 {
		w.showing(strings.Repeat("teapot ", 700) + strconv.Itoa(i))
		w.say(aboutPage)
	}
	w.told(budget.StaleText, "teapot 5")
}

func TestAnEditKeepsTheChoiceAndTakesNoOtherPage(t *testing.T) {
	for _, c := range []struct {
		look  events.Look
		later string
		want  bool
	}{{"", shopURL, true}, {events.WithoutPage, shopURL, false}, {events.WithPage, shopURL + "account", false}} {
		w := newWorld(t)
		w.script()
		w.say(aboutPage, choosing(c.look))
		w.tabs[0].URL = c.later
		first := slices.IndexFunc(w.settle().Events, func(e events.Event) bool { return e.Message != nil }) + 1
		w.must(w.Redo(wire.Redo{Item: strconv.Itoa(first), Send: w.message("Is it in stock?")}))
		w.expect(events.Done)
		if sent := strings.Contains(w.lastMessage(), "text of Shop"); sent != c.want {
			t.Errorf("%+v: the model was told %s", c, w.lastMessage())
		}
	}
}

func TestAnOutlineOutlivesTheWorkerAndKeepsThePrefix(t *testing.T) {
	for effects := range int64(12) {
		w, version := newWorld(t), 0
		w.script(calls(click("Buy")), llm.Reply{Text: "Bought."})
		w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
			version++
			return wire.BrowserResult{Data: "version " + strconv.Itoa(version), URL: call.Tab.URL}, nil
		}
		sent := w.message(aboutPage)
		sent.Look = ""
		w.restartFor("first", effects)
		_ = w.Send(sent) // the panel sends again until it has an answer
		w.settle()
		w.restart("first")
		w.must(w.Send(sent))
		w.expect(events.Done)
		for _, request := range w.requests {
			if first := request.Messages[0].Text; first != w.requests[0].Messages[0].Text || !strings.Contains(first, "version ") {
				t.Fatalf("after %d effects a request begins with %s", effects, first)
			}
		}
	}
}
