package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/view"
)

// disturbances are what the user, Chrome or the disk may do at any moment. Some are refused, which is fine.
var disturbances = map[string]func(w *world){
	"send":      func(w *world) { _ = w.Send(w.message("More")) },
	"resume":    func(w *world) { _ = w.Resume(w.message("")) },
	"stop":      func(w *world) { _ = w.Stop(chatID) },
	"take over": func(w *world) { _ = w.TakeOver(chatID) },
	"hand back": func(w *world) { _ = w.HandBack(chatID) },
	"allow": func(w *world) {
		for seq := range 100 {
			_ = w.Answer(wire.Answer{Chat: chatID, Approval: strconv.Itoa(seq), Answer: events.AllowOnce})
		}
	},
	"full disk": func(w *world) {
		w.effects.Store(0)
		time.Sleep(time.Second)
		synctest.Wait()
		w.effects.Store(1 << 40)
	},
	"worker restart":  func(w *world) { w.kill(); w.restart(w.Session) },
	"browser restart": func(w *world) { w.kill(); w.restart(w.Session + "+") },
}

func (w *world) kill() {
	w.effects.Store(0)
	_ = w.Stop(chatID) // it cannot record anything now
	time.Sleep(time.Second)
	synctest.Wait()
}

// slowShop scripts nested subtasks, long reads and a question, each of which takes a second.
func slowShop(w *world, strategy string) {
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		time.Sleep(time.Second)
		if call.Tool == "page_content" {
			return wire.BrowserResult{Data: strings.Repeat("word ", 500), URL: shopURL}, nil
		}
		return wire.BrowserResult{Text: "Done."}, nil
	}
	w.openTabs()
	reads := calls("page_content", "page_content")
	scripts := map[string][]llm.Reply{
		"":  {calls(click("M"), "page_content"), planOf(fmt.Sprintf(`"strategy":%q,"isComplex":true`, strategy), `a "onFailure":"retry"`, `b "onFailure":"rollback"`), reads},
		"a": {reads, calls(click("A"), `clarify_question {"question":"Which?"}`), gaveUp},
		"b": {calls(`dispatch_task {"subAgentId":"general","task":"c"}`, `page_content {"tabId":2}`), gaveUp},
		"c": {calls(`manage_tab {"action":"open","url":"shop.example"}`), reads, calls(click("C"))},
	}
	// Replies are used up in turn, as compaction changes a request's position.
	w.model = func(ctx context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		if time.Sleep(time.Second); ctx.Err() != nil || !isStep(request) {
			return llm.Reply{Text: "Noted."}, ctx.Err()
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		part := partIn(request)
		reply := replyAt(scripts[part], llm.Request{})
		scripts[part] = chat.Latest(scripts[part], max(len(scripts[part])-1, 0))
		return reply, nil
	}
}

func TestARunEndsSoundlyWhateverDisturbsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		strategy := rapid.SampledFrom([]string{"sequential", "parallel"}).Draw(t, "strategy")
		names := rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(disturbances))), 1, 10).Draw(t, "disturbances")
		gaps := rapid.SliceOfN(rapid.IntRange(0, 12), len(names), len(names)).Draw(t, "gaps")
		rapid.SyncTest(t, func(t *rapid.T) {
			w := newWorld(t, withWindow(5000), func(s *settings.Settings) { s.Reflection.Enabled, s.Limits.ApprovalSeconds = true, 30 })
			slowShop(w, strategy)
			w.send("Go")
			for i, name := range names {
				time.Sleep(time.Duration(gaps[i]) * 700 * time.Millisecond)
				disturbances[name](w)
			}
			w.must(w.HandBack(chatID))
			time.Sleep(time.Hour)
			if err := w.Resume(w.message("")); !errors.Is(err, problemNotResumable) {
				w.must(err)
			}
			time.Sleep(time.Hour)
			expectSound(w, w.expect(events.Done))
		})
	})
}

func expectSound(w *world, state *chat.State) {
	// The panel can be shown the chat as each event left it.
	replayed := chat.Replay(chatID, nil)
	for i, event := range state.Events {
		replayed.Apply(event)
		view.Update(replayed, catalog.Builtin, state.Events[i:i+1], time.Now())
		if ended := event.Ended; ended != nil && ended.Problem != nil && strings.Contains(ended.Problem.Detail, "panic") {
			w.t.Fatalf("%s", ended.Problem.Detail)
		}
	}
	ran := map[string]bool{}
	for _, call := range w.ran {
		if call.Tool == "page_content" || call.Tool == "query_elements" {
			continue
		}
		if ran[call.ID] {
			w.t.Fatalf("%s ran twice", call.Args)
		}
		ran[call.ID] = true
	}
	for _, request := range w.requests {
		for i, message := range request.Messages {
			for j, call := range message.Calls {
				if result := request.Messages[i+j+1]; result.CallID != call.ID || result.Text == "" {
					w.t.Fatalf("%s has no result", call.ID)
				}
			}
		}
	}
}
