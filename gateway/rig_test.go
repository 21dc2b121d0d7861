package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
	. "outrigger/shared/testkit"
)

const providerKey = "sk-provider-secret"

// TestMain lets the test binary stand in for the gateway.
func TestMain(m *testing.M) {
	if os.Getenv("GATEWAY_TEST_MAIN") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// rig is a database of the test's own, and a model that does as the test's handler says.
type rig struct {
	*testing.T
	database string
	env      []string
	client   *http.Client

	mu sync.Mutex
	// asked counts the model's requests by ID.
	asked map[string]int
}

// turn is a request as the model sees it. Said is its last message.
type turn struct {
	http.ResponseWriter
	*http.Request
	body gjson.Result
	said string
}

func newRig(t *testing.T, model func(turn)) *rig {
	server := os.Getenv("OUTRIGGER_TEST_DATABASE")
	if server == "" {
		if os.Getenv("OUTRIGGER_NO_SKIP") != "" {
			t.Fatal("OUTRIGGER_TEST_DATABASE is not set, and this run may skip nothing")
		}
		t.Skip("this needs PostgreSQL with pgvector: npm run postgres -- go test ./gateway/...")
	}
	t.Parallel()
	name, address := "gateway_test_"+strings.ToLower(rand.Text()), Must(url.Parse(server))
	admin := Must(pgx.Connect(t.Context(), server))
	Must(admin.Exec(t.Context(), "CREATE DATABASE "+name))
	t.Cleanup(func() {
		_, _ = admin.Exec(context.Background(), "DROP DATABASE "+name+" WITH (FORCE)")
		admin.Close(context.Background())
	})
	address.Path = "/" + name
	r := &rig{T: t, database: address.String(), client: http.DefaultClient, asked: map[string]int{}}
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if got := request.Header.Get("Authorization"); got != "Bearer "+providerKey {
			t.Errorf("the model was given %q", got)
		}
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		r.asked[request.Header.Get(gateway.HeaderRequest)]++
		r.mu.Unlock()
		model(turn{w, request, gjson.ParseBytes(body), gjson.GetBytes(body, "messages.@reverse.0.content").Str})
	}))
	t.Cleanup(upstream.Close)
	r.env = append(os.Environ(), "GATEWAY_TEST_MAIN=1", "GATEWAY_DATABASE="+r.database, "GATEWAY_UPSTREAM="+upstream.URL+"/v1",
		"GATEWAY_UPSTREAM_KEY="+providerKey, "GATEWAY_EMBEDDINGS=", "GATEWAY_EMBEDDING_MODEL=")
	return r
}

func (r *rig) timesAsked(id string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.asked[id]
}

func (t turn) event(data string) {
	t.ResponseWriter.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(t, "data: %s\n\n", data)
	_ = http.NewResponseController(t.ResponseWriter).Flush()
}

func (t turn) Write(data []byte) (int, error) { return t.ResponseWriter.Write(data) }

func (t turn) say(pieces ...string) {
	for _, piece := range pieces {
		t.event(`{"choices":[{"index":0,"delta":{"content":` + encode(piece) + `}}]}`)
	}
}

// end reports 100 tokens in all.
func (t turn) end() {
	t.event(`{"choices":[{"index":0,"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":60,"completion_tokens":40}}`)
	t.event("[DONE]")
}

func encode(value any) string { return string(Must(json.Marshal(value))) }

func (r *rig) command(args ...string) *exec.Cmd {
	cmd := exec.Command(Must(os.Executable()), args...)
	cmd.Env = r.env
	return cmd
}

func (r *rig) holds(text string, want ...string) {
	r.Helper()
	for _, part := range want {
		if !strings.Contains(text, part) {
			r.Fatalf("%q is not in: %s", part, text)
		}
	}
}

// run returns the output of a command that must succeed, and that holds each of want.
func (r *rig) run(line string, want ...string) string {
	r.Helper()
	var complaint strings.Builder
	cmd := r.command(strings.Fields(line)...)
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		r.Fatalf("gateway %s: %v: %s%s", line, err, output, &complaint)
	}
	r.holds(string(output), want...)
	return strings.TrimSpace(string(output))
}

func (r *rig) fails(line string, want ...string) {
	r.Helper()
	output, err := r.command(strings.Fields(line)...).CombinedOutput()
	if err == nil {
		r.Fatalf("gateway %s succeeded: %s", line, output)
	}
	r.holds(string(output), want...)
}

// user adds one, with flags after the name, and returns a token.
func (r *rig) user(line string) string {
	r.run("user set " + line)
	return r.run("token issue " + strings.Fields(line)[0])
}

func (r *rig) sql(statement string) {
	db := Must(pgx.Connect(r.Context(), r.database))
	defer db.Close(r.Context())
	Must(db.Exec(r.Context(), statement))
}

// audit returns the records by request ID.
func (r *rig) audit() map[string]gjson.Result {
	records := map[string]gjson.Result{}
	for line := range strings.Lines(r.run("audit export")) {
		records[gjson.Get(line, "request").Str] = gjson.Parse(line)
	}
	return records
}

type replica struct {
	*rig
	url     string
	process *os.Process
}

// serve starts replicas together.
func (r *rig) serve(count int, flags ...string) []replica {
	r.Helper()
	var replicas []replica
	var outputs []io.Reader
	for range count {
		cmd := r.command(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
		cmd.Stderr = r.Output()
		outputs = append(outputs, Must(cmd.StdoutPipe()))
		if err := cmd.Start(); err != nil {
			r.Fatal(err)
		}
		r.Cleanup(func() {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		})
		replicas = append(replicas, replica{rig: r, process: cmd.Process})
	}
	for i, output := range outputs {
		line, _ := bufio.NewReader(output).ReadString('\n')
		r.holds(line, "Listening on ")
		replicas[i].url = strings.TrimSuffix(strings.Fields(line)[2], "/v1")
	}
	return replicas
}

func (p replica) open(method, path, token, id, body string) (*http.Response, error) {
	request := Must(http.NewRequestWithContext(p.Context(), method, p.url+path, strings.NewReader(body)))
	request.Header = http.Header{
		"Authorization": {"Bearer " + token}, gateway.HeaderRequest: {id}, gateway.HeaderUser: {gateway.UserOf(token)},
		gateway.HeaderChat: {"chat-1"}, gateway.HeaderPage: {"https://intranet.test/leave"},
	}
	return p.client.Do(request)
}

// call returns the status and the body, as in "200 ok".
func (p replica) call(method, path, token, id, body string) string {
	response, err := p.open(method, path, token, id, body)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	received, _ := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s", response.StatusCode, received)
}

const completions = "/v1/chat/completions"

func question(text string) string {
	return `{"model":"m","stream":true,"messages":[{"role":"system","content":"Be brief."},{"role":"user","content":` + encode(text) + `}]}`
}

func (p replica) ask(token, id, text string) string {
	return p.call("POST", completions, token, id, question(text))
}

// begin asks, and returns once the answer has started. The caller hangs up with the function returned.
func (p replica) begin(token, id, text string) (hangUp func()) {
	p.Helper()
	response, err := p.open("POST", completions, token, id, question(text)) //nolint:bodyclose // by hangUp
	if err != nil || response.StatusCode != http.StatusOK {
		p.Fatalf("the answer did not start: %v, %v", response, err)
	}
	return func() { response.Body.Close() }
}

// fetch waits for an answer to be whole.
func (p replica) fetch(token, id string) string {
	for {
		if got := p.call("GET", "/v1/answers/"+id, token, "", ""); !strings.HasPrefix(got, "202") {
			return got
		}
	}
}

// textOf joins what a stream said.
func textOf(stream string) (text string) {
	for _, event := range strings.Split(stream, "data: ")[1:] {
		text += gjson.Get(event, "choices.0.delta.content").Str
	}
	return text
}
