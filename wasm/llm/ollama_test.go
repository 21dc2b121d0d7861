package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/settings"
)

// strictOllama refuses what Ollama 0.24 does, and fails the test where that would silently drop part of a request.
type strictOllama struct {
	t *testing.T
	// shown is /api/show's answer, and loaded the window in /api/ps.
	shown  string
	loaded int
	reply  string
	last   gjson.Result
}

func shownWith(trained, layers int, abilities, more string) string {
	return fmt.Sprintf(`{"details":{},"capabilities":[%s],%s"model_info":{"general.architecture":"x","x.context_length":%d,"x.block_count":%d,
		"x.embedding_length":4096,"x.attention.head_count":32,"x.attention.head_count_kv":8}}`, abilities, more, trained, layers)
}

func (o *strictOllama) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	switch request.Method + " " + request.URL.Path {
	case "GET /v1/models":
		_, _ = io.WriteString(w, `{"data":[{"id":"m1:latest","owned_by":"library"}]}`)
	case "GET /api/ps":
		_, _ = fmt.Fprintf(w, `{"models":[{"name":"m1:latest","context_length":%d}]}`, o.loaded)
	case "POST /api/show":
		_, _ = io.WriteString(w, o.shown)
	case "POST /api/chat":
		o.last = gjson.ParseBytes(body)
		if fault := o.faultIn(body); fault != "" {
			answer(400, string(marshal(object{"error": fault})))(w, request)
		} else {
			_, _ = io.WriteString(w, cmp.Or(o.reply, `{"message":{"content":"OK"},"done":true}`))
		}
	default:
		o.t.Errorf("%s was asked for", request.URL.Path)
	}
}

func (o *strictOllama) faultIn(body []byte) string {
	var typed struct {
		Messages []struct {
			Content   string
			Images    [][]byte
			ToolCalls []struct {
				Function struct{ Arguments map[string]any }
			} `json:"tool_calls"`
		}
	}
	if err := json.Unmarshal(body, &typed); err != nil {
		return err.Error()
	}
	if think := o.last.Get("think"); think.Exists() && think.Type != gjson.False && !strings.Contains(o.shown, `"thinking"`) {
		return `"m1" does not support thinking`
	}
	if len(body)/4 <= cmp.Or(count(o.last, "options.num_ctx"), ollamaOwnWindow) {
		return ""
	}
	if o.last.Get("truncate").Type != gjson.False {
		o.t.Error("part of the request was dropped")
	}
	return "the input length exceeds the context length"
}

// start returns the endpoint as a run has it.
func (o *strictOllama) start(t *testing.T, preset string) (settings.Endpoint, *Directory) {
	o.t = t
	server := httptest.NewServer(o)
	t.Cleanup(server.Close)
	endpoint, directory := endpointAt(server.URL+"/v1", "m1"), directoryOf(server.Client())
	endpoint.Provider.Preset = preset
	return directory.Current(t.Context(), endpoint), directory
}

func complete(t *testing.T, endpoint settings.Endpoint, request Request) (Reply, error) {
	return New(endpoint, &http.Client{}).Complete(t.Context(), request, nil)
}

func TestOllamaGetsAWindowThatAMachineCanLoad(t *testing.T) {
	for what, c := range map[string]struct {
		server    strictOllama
		own, want int
	}{
		"a small cache":        {strictOllama{shown: shownWith(131_072, 16, "", ""), loaded: 4096}, 0, 32_768},
		"a large cache":        {strictOllama{shown: shownWith(131_072, 32, "", "")}, 0, 16_384},
		"a short model":        {strictOllama{shown: shownWith(8192, 16, "", "")}, 0, 8192},
		"loaded larger":        {strictOllama{shown: shownWith(131_072, 32, "", ""), loaded: 65_536}, 0, 65_536},
		"named in a Modelfile": {strictOllama{shown: shownWith(131_072, 32, "", `"parameters":"top_k 20\nnum_ctx    50000",`)}, 0, 50_000},
		"in the cloud":         {strictOllama{shown: shownWith(262_144, 0, "", `"remote_host":"https://ollama.com:443",`)}, 0, 262_144},
		"the user's own":       {strictOllama{shown: shownWith(131_072, 16, "", "")}, 6000, 6000},
	} {
		for _, preset := range []string{"ollama", "custom"} {
			server := c.server
			endpoint, directory := server.start(t, preset)
			server.loaded = 0
			endpoint = directory.Study(t.Context(), endpoint)
			endpoint.Model.ContextWindow = c.own
			_, err := complete(t, endpoint, hello())
			equal(t, what, fmt.Sprint(err, Window(endpoint), count(server.last, "options.num_ctx")), fmt.Sprint(nil, c.want, c.want))
		}
	}
}

func TestOllamaRefusesRatherThanTrims(t *testing.T) {
	endpoint, _ := (&strictOllama{shown: shownWith(8192, 16, "", "")}).start(t, "ollama")
	_, err := complete(t, endpoint, hello(&Message{Role: User, Text: strings.Repeat("word", 7000)}))
	equal(t, "more than its own default", err, nil)
	_, err = complete(t, endpoint, hello(&Message{Role: User, Text: strings.Repeat("word", 9000)}))
	equal(t, "more than the window", errors.Is(err, ErrOverflow), true)
}

func TestARoundOfCallsWithOllama(t *testing.T) {
	server := &strictOllama{shown: shownWith(8192, 16, `"tools","thinking","vision"`, ""), reply: `{"message":{"thinking":"Hm."},"done":false}
{"message":{"content":"Looking."},"done":false}
{"message":{"tool_calls":[{"id":"call_1","function":{"index":0,"name":"list_tabs","arguments":{"all":true}}}]},"done":false}
{"message":{"content":""},"done":true,"done_reason":"stop","prompt_eval_count":90,"eval_count":12}
`}
	endpoint, _ := server.start(t, "ollama")
	equal(t, "sees", SeesImages(endpoint), true)
	reply, err := complete(t, endpoint, hello())
	equal(t, "reply", fmt.Sprint(err, "|", reply.Reasoning, reply.Text, reply.Calls[0].Args), `<nil>|Hm.Looking.{"all":true}`)
	equal(t, "usage", reply.Usage, events.Usage{Input: 90, Output: 12})

	turn := turnOf(reply)
	turn[1].Images = []Image{{Type: "image/png", Data: []byte("png")}}
	request := hello(turn...)
	request.Temperature, request.Effort = new(0.2), settings.EffortOff
	_, err = complete(t, endpoint, request)
	equal(t, "error", err, nil)
	equal(t, "sent", server.last.Get(`[options.temperature,think,messages.2.thinking,messages.2.tool_calls.0.function.arguments,messages.3.tool_name,messages.4.images]`).Raw,
		`[0.2,false,"Hm.",{"all":true},"list_tabs",["cG5n"]]`)

	server.reply = `{"message":{"tool_calls":[{"function":{"name":"list_tabs"}}]},"done":false}` + "\n" + `{"error":"model requires more system memory (9 GiB) than is available"}`
	_, err = complete(t, endpoint, hello())
	equal(t, "an error in mid-stream", problemOf(t, err).Code, codeNoMemory)
}

func TestEffortForOllama(t *testing.T) {
	for traits, want := range map[settings.OllamaTraits]string{
		{}: "[<nil> <nil> <nil>]", {Thinks: true}: "[<nil> false true]", {Thinks: true, TakesLevels: true}: "[<nil> low high]",
	} {
		options := ollamaOptions{OllamaTraits: traits}
		equal(t, fmt.Sprint(traits), fmt.Sprint([]any{options.think(""), options.think(settings.EffortOff), options.think(settings.EffortHigh)}), want)
	}
}
