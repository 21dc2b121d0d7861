package preselect_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/app"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/egress"
	"outrigger/wasm/llm"
	"outrigger/wasm/store/storetest"
	"outrigger/wasm/workspace"
)

const (
	targetPercent = 95
	targetTokens  = 1700
)

// listener stands in for all that an engine touches on the way to a first request.
type listener struct {
	app.Browser
	app.Observer
	requests chan llm.Request
}

func (listener) Tab(int) (*events.Tab, error)         { return nil, nil }
func (listener) Tabs() ([]events.Tab, error)          { return nil, nil }
func (listener) NoteEnding(string, string)            {}
func (listener) NotedEnding(string) string            { return "" }
func (listener) SetBusy(bool)                         {}
func (listener) Release(string)                       {}
func (listener) Appended(*chat.State, []events.Event) {}
func (listener) Draft(string) llm.Watcher             { return nil }

func (l listener) Complete(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
	l.requests <- request
	return llm.Reply{Text: "Done."}, nil
}

// firstRequests returns a function that starts a chat in a real engine, and gives its first request.
func firstRequests(t testing.TB, tools catalog.Catalog) func(text string) llm.Request {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	store, heard := &storetest.Memory{}, listener{requests: make(chan llm.Request)}
	loaded, err := config.Load(store)
	must(err)
	chosen := settings.Default()
	chosen.Providers = []settings.Provider{{ID: "p", API: settings.ChatCompletions, BaseURL: "http://model.invalid", Models: []settings.Model{{Name: "m"}}}}
	chosen.Model = settings.ModelRef{Provider: "p", Name: "m"}
	must(loaded.Save(chosen))
	guard, err := egress.New(store, loaded)
	must(err)
	engine := app.New(app.Parts{
		Store: store, Config: loaded, Browser: heard, Guard: guard, Catalog: tools, Counter: budgettest.Counter,
		Connect:    func(settings.Endpoint) llm.Model { return heard },
		Workspaces: workspace.Workspaces{Browser: workspace.NewInBrowser(func() (hackpadfs.FS, error) { return mem.NewFS() })},
	})
	engine.Observe(heard)
	must(engine.Recover())
	chats := 0
	return func(text string) llm.Request {
		chats++
		must(engine.Send(wire.Send{Chat: strconv.Itoa(chats), ID: "1", Text: text}))
		return <-heard.requests
	}
}

// prefixOf returns a request's tool names, and the tokens of its system prompt and tools in Chat Completions' form.
func prefixOf(request llm.Request) (names []string, tokens int) {
	var declared []string
	for _, tool := range request.Tools {
		encoded, _ := json.Marshal(tool)
		names, declared = append(names, tool.Name), append(declared, `{"type":"function","function":`+string(encoded)+"}")
	}
	return names, budgettest.Counter.Count(request.System) + budgettest.Counter.Count("["+strings.Join(declared, ",")+"]")
}

// share counts the requests of which something holds.
type share struct{ held, of int }

func (s *share) add(holds bool) {
	s.of++
	if holds {
		s.held++
	}
}

func (s share) percent() float64 { return 100 * float64(s.held) / float64(s.of) }

func (s share) String() string { return fmt.Sprintf("%d of %d", s.held, s.of) }

func TestLabelledRequestsGetTheirToolsWithinTheTokens(t *testing.T) {
	for _, tools := range []catalog.Catalog{catalog.Builtin, withExtraTools(t)} {
		met, missed, most := measure(t, "tuning", tools)
		if met.percent() < targetPercent {
			t.Errorf("of %d tools, only %v got theirs; these did not: %q", len(tools), met, missed)
		}
		if most > targetTokens {
			t.Errorf("with %d tools a first request took %d tokens, want at most %d", len(tools), most, targetTokens)
		}
	}
}

// It is a benchmark so that the held-out set never fails a build, which would be a reason to tune on it.
func BenchmarkLabelledRequests(b *testing.B) {
	for _, part := range []string{"tuning", "held-out"} {
		for _, tools := range []catalog.Catalog{catalog.Builtin, withExtraTools(b)} {
			b.Run(fmt.Sprintf("%s, %d tools", part, len(tools)), func(b *testing.B) { measure(b, part, tools) })
		}
	}
}

// measure logs its figures for scripts/bench/preselect.ts. most is the tokens of the largest prefix.
func measure(t testing.TB, part string, tools catalog.Catalog) (met share, missed []string, most int) {
	first := firstRequests(t, tools)
	core, _ := prefixOf(first("Hi"))
	var beyondCore, needless share
	byLanguage := map[string]*share{"en": {}, "zh": {}}
	total := 0
	for _, request := range readLabelled(t, part, tools) {
		offered, tokens := prefixOf(first(request.text))
		total, most = total+tokens, max(most, tokens)
		ok := request.metBy(offered)
		met.add(ok)
		byLanguage[request.language].add(ok)
		if request.metBy(core) {
			needless.add(!slices.Equal(offered, core))
		} else {
			beyondCore.add(ok)
		}
		if !ok {
			missed = append(missed, request.text)
		}
	}
	percent := met.percent()
	t.Logf("figure\t%s, %d tools: needed tools offered\t%.1f%%\t%v; English %v, Chinese %v; target: at least %d%%", part, len(tools), percent, met, byLanguage["en"], byLanguage["zh"], targetPercent)
	t.Logf("figure\t  Of those that need more than the core\t%v\t", beyondCore)
	t.Logf("figure\t  Of the rest, given a tool needlessly\t%v\t", needless)
	t.Logf("figure\t  System prompt and tools, on average\t%d tokens\t%d at most; target: at most %d", total/met.of, most, targetTokens)
	return met, missed, most
}
