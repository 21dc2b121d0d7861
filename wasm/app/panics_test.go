package app

import (
	"context"
	"encoding/json"
	"flag"
	"io"
	"log"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
	"outrigger/wasm/session"
	"outrigger/wasm/store"
	"outrigger/wasm/workflow"
)

// `npm run faults` sets these, and reads the test's log.
var (
	panicCount = flag.Int("panics", 150, "how many panics strike runs in progress")
	panicSeed  = flag.Uint64("seed", 1, "the seed of the points at which they do")
)

const panicsPerRun = 3

// minefield stands between the engine and everything that it calls, and panics at seeded calls.
type minefield struct {
	Browser
	store.Store
	quiet
	world *world

	mu sync.Mutex
	// fuses are the calls that pass before each panic.
	fuses  []int
	struck int
	// shown is the status that a panel would show, and busy whether the worker is kept alive.
	shown   events.Status
	busy    bool
	changes []string
}

func mine(w *world, fuses []int) *minefield {
	m := &minefield{Browser: w.chrome.Browser, Store: w.records.Store, world: w, fuses: fuses}
	w.chrome.Browser, w.records.Store, w.Workspaces.Link.HTTP = m, m, &http.Client{Transport: m}
	w.Observe(m)
	model := w.model
	w.model = func(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
		m.tread()
		return model(ctx, request, watch)
	}
	return m
}

func (m *minefield) locked(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

func (m *minefield) tread() {
	m.locked(func() {
		if len(m.fuses) == 0 {
			return
		}
		if m.fuses[0]--; m.fuses[0] >= 0 {
			return
		}
		if m.fuses = m.fuses[1:]; m.shown == events.Running || m.shown == events.Waiting {
			m.struck++
		}
		panic("a mine")
	})
}

// change panics before or after the outside world has seen it.
func (m *minefield) change(name string) {
	m.tread()
	m.locked(func() { m.changes = append(m.changes, name) })
	m.tread()
}

func (m *minefield) Commit(records ...store.Record) error {
	m.tread()
	return m.Store.Commit(records...)
}

func (m *minefield) Tab(id int) (*events.Tab, error) {
	m.tread()
	return m.Browser.Tab(id)
}

func (m *minefield) Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error) {
	m.tread()
	return m.Browser.Prepare(ctx, call)
}

func (m *minefield) Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	if call.Tool == "interact_element" {
		m.change(string(call.Args))
	}
	m.tread()
	return m.Browser.Run(ctx, call)
}

func (m *minefield) Release(string) { m.tread() }

func (m *minefield) SetBusy(busy bool) { m.locked(func() { m.busy = busy }) }

func (m *minefield) Appended(state *chat.State, _ []events.Event) {
	m.tread()
	m.locked(func() { m.shown = state.Status() })
}

func (m *minefield) Stalled(*chat.State, *i18n.Problem) {
	m.locked(func() { m.shown = events.Errored })
}

// RoundTrip plays an agentd whose server "desk" can book.
func (m *minefield) RoundTrip(request *http.Request) (*http.Response, error) {
	var body any = api.MCPToolsReply{Version: "1", Tools: []api.MCPTool{{ServerID: "desk", Name: "book"}}}
	if m.tread(); request.URL.Path == api.CallMCPTool.Path {
		var call api.MCPCall
		m.world.must(json.NewDecoder(request.Body).Decode(&call))
		m.change(string(call.Args))
		body = api.MCPResult{Content: "Booked."}
	}
	reply := httptest.NewRecorder()
	_, err := reply.Write(plainjson.Of(body))
	return reply.Result(), err
}

// insist makes a model that asks for each call until it has succeeded or was refused.
func insist(w *world, lines func(part string) []string) {
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		settled := map[string]bool{}
		for i, message := range request.Messages {
			for j, call := range message.Calls {
				result := request.Messages[i+j+1].Text
				again := strings.HasPrefix(result, "Outcome unknown") || strings.HasPrefix(result, "Not run")
				settled[call.Args] = settled[call.Args] || !again || call.Tool == catalog.PlanTask
			}
		}
		for _, line := range lines(partIn(request)) {
			if reply := calls(line); !settled[reply.Calls[0].Args] {
				return reply, nil
			}
		}
		return llm.Reply{Text: "Finished."}, nil
	}
}

func clicksOf(part string) []string {
	return []string{click(part + "1"), click(part + "2"), click(part + "3")}
}

func sending(w *world, message wire.Send) (*world, func() error) {
	return w, func() error { return w.Send(message) }
}

// panicWorkloads each return a world, and what starts its run.
var panicWorkloads = map[string]func(t *testing.T) (*world, func() error){
	"chat": func(t *testing.T) (*world, func() error) {
		w := newWorld(t)
		insist(w, clicksOf)
		return sending(w, w.message("Go"))
	},
	"plan": func(t *testing.T) (*world, func() error) {
		w := newWorld(t)
		w.openTabs()
		insist(w, func(part string) []string {
			if part == "" {
				return []string{"plan_task " + planOf(`"strategy":"parallel"`, "a", "b").Calls[0].Args}
			}
			return clicksOf(part)
		})
		return sending(w, w.message("Go"))
	},
	"research": func(t *testing.T) (*world, func() error) {
		w := newWeb(t, nil)
		return sending(w.world, w.question("Why?"))
	},
	"batch": func(t *testing.T) (*world, func() error) {
		w := newWorld(t, withoutModel)
		flow, err := workflow.Parse(order, catalog.Builtin)
		w.must(err)
		run := wire.RunWorkflow{Chat: chatID, ID: "run", Tab: 1, Passes: []map[string]string{{"who": "a"}, {"who": "b"}, {"who": "c"}}}
		return w, func() error { return w.StartWorkflow(flow, run) }
	},
	"mcp": func(t *testing.T) (*world, func() error) {
		w := newWorld(t, func(s *settings.Settings) {
			s.ActiveDaemon = "127.0.0.1:1" // never dialled: the minefield answers
			s.Daemons = []settings.Daemon{{Address: s.ActiveDaemon, Token: "token"}}
		})
		insist(w, func(string) []string {
			return []string{`mcp_desk_book {"n":1}`, `mcp_desk_book {"n":2}`, `mcp_desk_book {"n":3}`}
		})
		message := w.message("Go")
		message.Servers = []string{"desk"}
		return sending(w, message)
	},
}

// persist plays a user who sends until the message is taken, resumes until the run is done, and approves nothing.
func (m *minefield) persist(start func() error) (state *chat.State) {
	w := m.world
	for range 4 * panicsPerRun {
		// The server survives a panic in a page's request, as this does.
		_ = session.Survive(func() error {
			if state == nil || !state.Exists() {
				return start()
			}
			return w.Resume(w.message(""))
		})
		time.Sleep(time.Hour)
		synctest.Wait()
		if m.busy || m.shown == events.Running || m.shown == events.Waiting {
			w.t.Fatalf("stuck run: it is shown as %s, and the worker is busy: %v", m.shown, m.busy)
		}
		stored, err := journal.Open(&w.store, chatID)
		w.must(err)
		if state = stored.State; state.Status() == events.Done {
			return state
		}
	}
	w.t.Fatalf("stuck run: it is %s however often it is resumed", state.Status())
	return nil
}

func TestPanicsAtSeededPoints(t *testing.T) {
	// Each panic logs its stack, and hundreds of those would bury a failure.
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	names, struck := slices.Sorted(maps.Keys(panicWorkloads)), map[string]int{}
	for run, left := 0, *panicCount; left > 0 && !t.Failed(); run++ {
		name, random := names[run%len(names)], rand.New(rand.NewPCG(*panicSeed, uint64(run)))
		fuses := make([]int, min(left, panicsPerRun))
		for i := range fuses {
			fuses[i] = random.IntN(40)
		}
		t.Run(name+strconv.Itoa(run), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w, start := panicWorkloads[name](t)
				w.must(w.Config.Change(func(s *settings.Settings) { s.Limits.ApprovalSeconds = 30 }))
				m := mine(w, fuses)
				if state := m.persist(start); len(state.Messages) != 1 {
					t.Errorf("lost message: %d are stored", len(state.Messages))
				}
				if slices.Sort(m.changes); len(slices.Compact(slices.Clone(m.changes))) != len(m.changes) {
					t.Errorf("repeated change: %q", m.changes)
				}
				struck[name] += m.struck
				left -= m.struck
			})
		})
	}
	for _, name := range names {
		t.Logf("struck %s %d times", name, struck[name])
	}
}

func TestAChatThatIsOpenedWithStorageFullIsNotShownAsRunning(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Buy")))
	dieDuringClick(w)
	m := mine(w, nil)
	w.must(w.Inspect(chatID, func(state *chat.State) { m.shown = state.Status() }))
	if m.shown != events.Errored {
		t.Errorf("the chat is shown as %s", m.shown)
	}
}

func TestAnsweringARunThatRanOutOfStorageDoesNotShowItAsRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, func(s *settings.Settings) { s.Mode, s.Limits.ApprovalSeconds = settings.Ask, 30 })
		w.script(calls(click("Buy")))
		m := mine(w, nil)
		w.send("Go")
		asked := len(w.expect(events.Waiting).Events)
		w.effects.Store(0)
		time.Sleep(time.Hour)
		w.effects.Store(100)
		_ = w.Answer(wire.Answer{Chat: chatID, Approval: strconv.Itoa(asked), Answer: events.Deny}) // it may be too late
		if m.shown != events.Interrupted {
			t.Errorf("the chat is shown as %s", m.shown)
		}
	})
}
