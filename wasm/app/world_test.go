package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"
	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/daemon"
	"outrigger/wasm/egress"
	"outrigger/wasm/llm"
	"outrigger/wasm/session"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
	"outrigger/wasm/workspace"
)

const (
	chatID  = "chat"
	shopURL = "https://shop.example/"
	bankURL = "https://bank.example/account?id=7"
)

var errDead = errors.New("the worker is dead")

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// world is everything that outlives a worker: the store, the tabs and the model.
type world struct {
	t     failer
	store storetest.Memory
	// model answers requests, and tool browser calls. They run on the engine's goroutines.
	model func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error)
	tool  func(context.Context, wire.BrowserCall) (wire.BrowserResult, error)
	// stamp is the version of every page. With none, nothing is cached.
	stamp string
	// pageTools is what tabs offer through WebMCP, from the next restart on.
	pageTools func(events.Tab) []api.MCPTool
	// renamed is added to the name of every button.
	renamed string
	// files is the browser's own workspace.
	files hackpadfs.FS
	// full makes every commit fail, though the worker lives.
	full atomic.Bool
	// released counts how often a run let go of its tabs.
	released atomic.Int64
	// endings holds what NoteEnding was given, by browser session and chat.
	endings sync.Map
	*worker

	mu       sync.Mutex
	tabs     []events.Tab
	requests []llm.Request
	ran      []wire.BrowserCall
	prepared []wire.BrowserCall
	sent     int
}

// worker is one life of the service worker. It dies when it has used up its effects on the world.
type worker struct {
	*Engine
	world   *world
	effects atomic.Int64
	// A test may put its own browser or store in front of these.
	chrome  *swappedBrowser
	records *swappedStore
}

type (
	swappedBrowser struct{ Browser }
	swappedStore   struct{ store.Store }
)

func newWorld(t failer, adjust ...func(*settings.Settings)) *world {
	w := &world{t: t, tabs: []events.Tab{{ID: 1, URL: shopURL, Title: "Shop"}, {ID: 2, URL: bankURL, Title: "Bank"}}}
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Text: "Done.", Data: "text of " + call.Tab.Title, URL: call.Tab.URL}, nil
	}
	w.files, _ = mem.NewFS() // it cannot fail
	w.restart("first")
	next := settings.Default()
	next.Providers = []settings.Provider{{ID: "p", API: settings.ChatCompletions, BaseURL: "http://model.invalid", Models: []settings.Model{{Name: "m", ContextWindow: 128_000}}}}
	next.Model = settings.ModelRef{Provider: "p", Name: "m"}
	for _, change := range adjust {
		change(&next)
	}
	w.must(w.Config.Save(next))
	return w
}

func withoutModel(s *settings.Settings) {
	s.Providers, s.Model = []settings.Provider{}, settings.ModelRef{}
}

func withWindow(tokens int) func(*settings.Settings) {
	return func(s *settings.Settings) { s.Providers[0].Models[0].ContextWindow = tokens }
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

// restart starts a worker in that browser session.
func (w *world) restart(session string) { w.restartFor(session, 1<<40) }

func (w *world) restartFor(session string, effects int64) {
	k := &worker{world: w}
	k.effects.Store(effects)
	loaded, err := config.Load(k)
	w.must(err)
	guard, err := egress.New(&w.store, loaded)
	w.must(err)
	k.chrome, k.records = &swappedBrowser{k}, &swappedStore{guard.Trail.Carrying(k)}
	k.Engine = New(Parts{
		Store: k.records, Config: loaded, Browser: k.chrome, Guard: guard, Catalog: catalog.Builtin, Counter: budgettest.Counter, Session: session,
		Connect: func(settings.Endpoint) llm.Model { return guard.Model(k) },
		Workspaces: workspace.Workspaces{
			Link:    &daemon.Link{Config: loaded, HTTP: http.DefaultClient},
			Browser: workspace.NewInBrowser(func() (hackpadfs.FS, error) { return w.files, nil }),
		},
		PageTools: w.pageTools, Sandbox: &lines{worker: k},
	})
	k.Observe(quiet{})
	w.worker = k
	if err := k.Recover(); k.effects.Load() >= 0 {
		w.must(err)
	}
}

func (k *worker) dies() bool { return k.effects.Add(-1) < 0 }

func (k *worker) Read(first, last string) ([][]byte, error) { return k.world.store.Read(first, last) }

func (k *worker) Seal(plain []byte) ([]byte, error)    { return k.world.store.Seal(plain) }
func (k *worker) Unseal(sealed []byte) ([]byte, error) { return k.world.store.Unseal(sealed) }

func (k *worker) Commit(records ...store.Record) error {
	if k.dies() {
		return errDead
	}
	if k.world.full.Load() {
		return errors.New("QuotaExceededError")
	}
	return k.world.store.Commit(records...)
}

func (k *worker) NoteEnding(chat, note string) {
	if k.effects.Load() >= 0 {
		k.world.endings.Store(k.Session+chat, note)
	}
}

func (k *worker) NotedEnding(chat string) string {
	note, _ := k.world.endings.LoadOrStore(k.Session+chat, "")
	return note.(string)
}

func (k *worker) Complete(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
	if k.dies() {
		return llm.Reply{}, errDead
	}
	k.world.mu.Lock()
	k.world.requests = append(k.world.requests, request)
	k.world.mu.Unlock()
	return k.world.model(ctx, request, watch)
}

func (k *worker) Tab(id int) (*events.Tab, error) {
	tabs, _ := k.Tabs()
	for _, tab := range tabs {
		if tab.ID == id {
			return &tab, nil
		}
	}
	return nil, nil
}

func (k *worker) Tabs() ([]events.Tab, error) {
	k.world.mu.Lock()
	defer k.world.mu.Unlock()
	return append([]events.Tab{}, k.world.tabs...), nil
}

func (k *worker) Prepare(_ context.Context, call wire.BrowserCall) (wire.Prepared, error) {
	k.world.mu.Lock()
	k.world.prepared = append(k.world.prepared, call)
	k.world.mu.Unlock()
	switch name := gjson.GetBytes(call.Args, "text").String(); {
	case name == "Missing":
		return wire.Prepared{Failure: &wire.BrowserResult{Failed: true, Text: "No such element."}}, nil
	case call.Tool == "interact_element":
		return wire.Prepared{Targets: []events.Target{{Role: "button", Name: name + k.world.renamed}}}, nil
	default:
		return wire.Prepared{}, nil
	}
}

func (k *worker) Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
	if k.dies() {
		return wire.BrowserResult{}, errDead
	}
	k.world.mu.Lock()
	k.world.ran = append(k.world.ran, call)
	k.world.mu.Unlock()
	return k.world.tool(ctx, call)
}

// FatesOf knows of no request, as after a restart.
func (*worker) FatesOf(ids []string) ([]wire.RequestFate, error) {
	return slices.Repeat([]wire.RequestFate{{Fate: events.Lost}}, len(ids)), nil
}

func (k *worker) Stamp(context.Context, wire.BrowserCall) string { return k.world.stamp }

func (*worker) ReadDocument(name, _ string, data []byte) (wire.Document, error) {
	return wire.Document{Text: fmt.Sprintf("the text of %s, from %d bytes", name, len(data))}, nil
}

func (*worker) SaveDownload(name string, _ []byte) (string, error) { return "Downloads/" + name, nil }

func (k *worker) Release(string)                   { k.world.released.Add(1) }
func (*worker) SetBusy(bool)                       {}
func (*worker) ReadFile(id string) ([]byte, error) { return []byte(id), nil }

type quiet struct{}

func (quiet) Appended(*chat.State, []events.Event) {}
func (quiet) Progressed(*chat.State, *chat.Call)   {}
func (quiet) Stalled(*chat.State, *i18n.Problem)   {}
func (quiet) Draft(string) llm.Watcher             { return quiet{} }
func (quiet) Text(string)                          {}
func (quiet) Reasoning(string)                     {}
func (quiet) Restart(i18n.Text)                    {}

// calls makes a reply from "tool {arguments}" lines.
func calls(lines ...string) llm.Reply {
	var reply llm.Reply
	for _, line := range lines {
		tool, args, _ := strings.Cut(line, " ")
		reply.Calls = append(reply.Calls, events.Call{Tool: tool, Args: args})
	}
	return reply
}

func click(name string) string { return fmt.Sprintf(`interact_element {"text":%q}`, name) }

// replyAt picks a reply by the request's position in its thread. After the last, the model answers.
func replyAt(replies []llm.Reply, request llm.Request) llm.Reply {
	at := 0
	for _, message := range request.Messages {
		if message.Role == llm.Assistant {
			at++
		}
	}
	if at >= len(replies) {
		return llm.Reply{Text: "Finished."}
	}
	reply := replies[at]
	reply.Calls = append([]events.Call{}, reply.Calls...)
	return reply
}

func (w *world) script(replies ...llm.Reply) {
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		return replyAt(replies, request), nil
	}
}

// liveAndDie sends one message to workers that each die after so many effects, and then to one that lives.
// It returns the events that the last to die left behind.
func (w *world) liveAndDie(lives []int64) (left []events.Event) {
	message := w.message("Do it")
	for _, effects := range lives {
		w.restartFor("first", effects)
		_ = w.Send(message) // the panel sends again until it has an answer
		left = w.settle().Events
	}
	w.restart("first")
	w.must(w.Send(message))
	return left
}

// message goes without the page, so that the calls that a test scripts are the only ones.
func (w *world) message(text string) wire.Send {
	w.sent++
	return wire.Send{Chat: chatID, ID: strconv.Itoa(w.sent), Text: text, Tab: 1, Look: events.WithoutPage}
}

func (w *world) send(text string) { w.must(w.Send(w.message(text))) }

// settle waits until the run has ended or waits for the user, and returns the chat.
func (w *world) settle() (state *chat.State) {
	w.must(w.With(chatID, func(s *session.Chat) error {
		s.Await(context.Background(), func() bool { return !s.Running() || s.State().Status() == events.Waiting })
		state = chat.Replay(chatID, s.State().Events)
		return nil
	}))
	return state
}

func (w *world) expect(status events.Status) *chat.State {
	w.t.Helper()
	state := w.settle()
	if state.Status() != status {
		w.t.Fatalf("the chat is %s, want %s; it ends with %s", state.Status(), status, store.JSON("", state.Events[len(state.Events)-1]).Value)
	}
	return state
}

// answer settles the open approval, and returns what it asked.
func (w *world) answer(answer events.Answer) *events.Asked { return w.answerWith(answer, "") }

func (w *world) answerWith(answer events.Answer, text string) *events.Asked {
	w.t.Helper()
	for seq, approval := range w.expect(events.Waiting).Approvals {
		if approval.Answer == "" {
			w.must(w.Answer(wire.Answer{Chat: chatID, Approval: strconv.Itoa(seq), Answer: answer, Text: text}))
			return approval.Asked
		}
	}
	return nil
}

func (w *world) timesRan(tool string) (times int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, call := range w.ran {
		if call.Tool == tool {
			times++
		}
	}
	return times
}

func textOf(request llm.Request) string {
	var text strings.Builder
	for _, message := range request.Messages {
		text.WriteString(message.Text + "\n")
	}
	return text.String()
}

// told fails unless the last request holds each of the texts.
func (w *world) told(texts ...string) {
	w.t.Helper()
	all := textOf(w.requests[len(w.requests)-1])
	for _, text := range texts {
		if !strings.Contains(all, text) {
			w.t.Fatalf("the model was not told %q:\n%s", text, all)
		}
	}
}

func problemOf(state *chat.State) string {
	if problem := state.Events[len(state.Events)-1].Ended.Problem; problem != nil {
		return problem.Code
	}
	return ""
}
