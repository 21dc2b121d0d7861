package llm

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

const (
	streamsDir = "../../testdata/streams"
	testKey    = "sk-secret-123456"
)

var allAPIs = []settings.API{settings.ChatCompletions, settings.Responses, settings.Messages}

func TestMain(m *testing.M) {
	// A -rapid.seed on the command line still wins.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(streamsDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// apiOf reads a sample's protocol from the start of its name.
func apiOf(name string) settings.API {
	api, _, _ := strings.Cut(name, "-")
	return settings.API(api)
}

type received struct {
	*http.Request
	body gjson.Result
}

// rig is a client, and a loopback server that gives its answers in order and then repeats the last.
type rig struct {
	*client
	mu     sync.Mutex
	seen   []received
	pauses []time.Duration
	server *httptest.Server
}

func newRig(t *testing.T, api settings.API, answers ...http.HandlerFunc) *rig {
	r := &rig{}
	r.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if len(body) > 0 && !json.Valid(body) {
			t.Errorf("the request is not JSON: %s", body)
		}
		r.mu.Lock()
		answer := answers[min(len(r.seen), len(answers)-1)]
		r.seen = append(r.seen, received{request, gjson.ParseBytes(body)})
		r.mu.Unlock()
		answer(w, request)
	}))
	t.Cleanup(r.server.Close)
	provider := settings.Provider{API: api, BaseURL: r.server.URL + "/v1", APIKey: testKey}
	pause := func(_ context.Context, pause time.Duration) error {
		r.pauses = append(r.pauses, pause)
		return nil
	}
	r.client = &client{settings.Endpoint{Provider: provider, Model: settings.Model{Name: "m1"}}, r.server.Client(), pause, &sync.Map{}}
	return r
}

func (r *rig) requests() []received {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seen
}

func (r *rig) last() received { return r.requests()[len(r.requests())-1] }

func (r *rig) mustComplete(t *testing.T, request Request) Reply {
	t.Helper()
	reply, err := r.Complete(t.Context(), request, nil)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func answer(status int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func streams(body string) http.HandlerFunc {
	return answer(http.StatusOK, body, "Content-Type", "text/event-stream")
}

func refuses(status int, message string) http.HandlerFunc {
	return answer(status, string(marshal(object{"error": object{"message": message}})))
}

// hangs sends the start of a stream and then nothing.
func hangs(start string) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		streams(start)(w, request)
		w.(http.Flusher).Flush()
		<-request.Context().Done()
	}
}

func chatText(text string) string {
	return "data: " + string(marshal(object{"choices": []object{{"delta": object{"content": text}}}})) + "\n\n"
}

// says answers "All done." in the given protocol.
func says(t *testing.T, api settings.API) http.HandlerFunc {
	if api == settings.ChatCompletions {
		return streams(chatText("All done.") + "data: [DONE]\n\n")
	}
	return streams(sample(t, string(api)+"-answer.sse"))
}

func hello(more ...*Message) Request {
	return Request{
		System:   "Be brief.",
		Tools:    []Tool{{"list_tabs", "Lists tabs.", json.RawMessage(`{"type":"object"}`)}},
		Messages: append([]*Message{{Role: User, Text: "Hello <you>"}}, more...),
	}
}

// turnOf is a reply and its results, as the caller adds them to the history.
func turnOf(reply Reply) []*Message {
	turn := []*Message{{Role: Assistant, Text: reply.Text, Calls: reply.Calls, Native: reply.Native}}
	for _, call := range reply.Calls {
		turn = append(turn, &Message{Role: ToolRole, CallID: call.ID, Text: "ok"})
	}
	return turn
}

// screen is what a Watcher would show.
type screen struct {
	text, reasoning string
	restarts        []i18n.Text
	onText          func()
}

func (s *screen) Text(delta string) {
	if s.text += delta; s.onText != nil {
		s.onText()
	}
}
func (s *screen) Reasoning(delta string) { s.reasoning += delta }
func (s *screen) Restart(why i18n.Text) {
	s.text, s.reasoning, s.restarts = "", "", append(s.restarts, why)
}

func problemOf(t *testing.T, err error) *i18n.Problem {
	t.Helper()
	found, ok := errors.AsType[*i18n.Problem](err)
	if !ok {
		t.Fatalf("got %v, want a Problem", err)
	}
	return found
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
