package llm

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"outrigger/shared/settings"
)

const testDataSet = `api.anthropic.com	claude-sonnet-5	1	1000000	128000	1	2	0.2	2.5	10
api.anthropic.com	claude-haiku-4-5	1	200000	64000	1	1	0.1	1.25	5
api.openai.com	gpt-6-sol	1	922000	128000	1	4	0.4	0	20
api.openai.com	gpt-4	1	8192	8192	0	30	0	0	60
openrouter.ai	qwen/qwen3-8b	0	40960	8192	0	0.1	0	0	0.4
`

func directoryOf(client *http.Client) *Directory {
	return NewDirectory(client, func() ([]byte, error) { return []byte(testDataSet), nil })
}

func endpointAt(address, name string) settings.Endpoint {
	return settings.Endpoint{Provider: settings.Provider{API: chat, BaseURL: address}, Model: settings.Model{Name: name}}
}

// summary is the window, the output cap, whether it sees, and any prices.
func summary(endpoint settings.Endpoint) string {
	text := fmt.Sprint(Window(endpoint), endpoint.Traits.MaxOutput, SeesImages(endpoint))
	if p := PricesOf(endpoint); p != nil {
		text += fmt.Sprintf(" $%.3g/%.3g/%.3g/%.3g", p.Input, *p.Cached, *p.CacheWrite, p.Output)
	}
	return text
}

func TestTheDataSet(t *testing.T) {
	directory := directoryOf(nil)
	for at, want := range map[string]string{
		"api.anthropic.com Claude-Sonnet-5":   "1000000 128000 true $2/0.2/2.5/10",
		"api.openai.com gpt-4":                "8192 8192 false $30/30/30/60",
		"a.test anthropic/claude-sonnet-5":    "1000000 128000 true",
		"api.anthropic.com claude-sonnet-5-5": "1000000 128000 true",
		"api.openai.com gpt-6.1-sol":          "922000 128000 true",
		"a.test qwen3:8b":                     "40960 8192 false",
		"a.test moonshot-v1-8k":               "8000 0 false",
		"a.test Qwen2.5-VL-7B":                "32768 0 true",
		"a.test never-heard-of-it":            "32768 0 false",
	} {
		host, name, _ := strings.Cut(at, " ")
		equal(t, at, summary(directory.Describe(endpointAt(host, name))), want)
	}
	equal(t, "a listed model is asked about", directory.Due(endpointAt("api.openai.com", "gpt-4")), false)
	equal(t, "a newer one is asked about", directory.Due(endpointAt("api.openai.com", "gpt-7")), true)

	own := endpointAt("api.anthropic.com", "claude-sonnet-5")
	own.Model.ContextWindow, own.Model.Vision = 64_000, new(false)
	own.Model.Prices = &settings.Prices{Input: 7, Cached: new(1.0), CacheWrite: new(9.0), Output: 8}
	equal(t, "the user's figures", summary(directory.Describe(own)), "64000 128000 false $7/1/9/8")
}

func TestClaudeMayWriteUpToItsOwnCap(t *testing.T) {
	limit := func(host, name string, left int) int {
		return MaxOutput(directoryOf(nil).Describe(endpointAt(host, name)), 16_384, left)
	}
	equal(t, "a large window", limit("api.anthropic.com", "claude-sonnet-5", 216_384), 128_000)
	equal(t, "a window with less to spare", limit("api.anthropic.com", "claude-haiku-4-5", 56_384), 56_384)
	equal(t, "an unknown cap", limit("api.anthropic.com", "other", 56_384), 16_384)
	equal(t, "where it is charged in advance", limit("openrouter.ai", "anthropic/claude-sonnet-5", 216_384), 16_384)
	equal(t, "a lower cap", limit("openrouter.ai", "qwen/qwen3-8b", 216_384), 8192)
}

// routes answers each path with its body, and any other with 404.
func routes(bodies map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if body, ok := bodies[request.URL.Path]; ok {
			answer(200, body)(w, request)
		} else {
			http.NotFound(w, request)
		}
	}
}

const (
	lmStudioList = `{"data":[{"id":"m1","owned_by":"organization_owner"}]}`
	llamaCppList = `{"data":[{"id":"m1","owned_by":"llamacpp","meta":{"n_ctx_train":131072}}]}`
)

func TestWhatAServerSaysOfAModel(t *testing.T) {
	for server, c := range map[string]struct {
		want   string
		bodies map[string]string
	}{
		"Anthropic": {"200000 64000 true", map[string]string{"/v1/models": `{"data":[{"id":"m1-5","max_input_tokens":1000},
			{"id":"m1-20250929","max_input_tokens":200000,"max_tokens":64000,"capabilities":{"image_input":{"supported":true}}}]}`}},
		"OpenRouter": {"400000 32000 true $3/0.3/3.75/15", map[string]string{"/v1/models": `{"data":[{"id":"m1","context_length":400000,
			"architecture":{"input_modalities":["text","image"]},"top_provider":{"max_completion_tokens":32000},
			"pricing":{"prompt":"0.000003","completion":"0.000015","input_cache_read":"0.0000003","input_cache_write":"0.00000375"}}]}`}},
		"a price that varies": {"32768 0 false", map[string]string{"/v1/models": `{"data":[{"id":"m1","context_length":-5,"pricing":{"prompt":"-1","completion":"-1"}}]}`}},
		"vLLM":                {"12000 0 false", map[string]string{"/v1/models": `{"data":[{"id":"m1","owned_by":"vllm","max_model_len":12000}]}`}},
		"llama.cpp": {"6144 0 true", map[string]string{
			"/v1/models": llamaCppList, "/props": `{"default_generation_settings":{"n_ctx":6144},"modalities":{"vision":true}}`,
		}},
		"LM Studio": {"4096 0 true", map[string]string{"/v1/models": lmStudioList, "/api/v1/models": `{"models":[{"key":"m1",
			"max_context_length":131072,"capabilities":{"vision":true},"loaded_instances":[{"id":"m1","config":{"context_length":4096}}]}]}`}},
		"LM Studio, not loaded": {"8192 0 false", map[string]string{
			"/v1/models": lmStudioList, "/api/v1/models": `{"models":[{"key":"m1","max_context_length":131072,"loaded_instances":[]}]}`,
		}},
		"LM Studio 0.3": {"10000 0 true", map[string]string{
			"/v1/models": lmStudioList, "/api/v1/models": `{"error":"Unexpected endpoint or method. (GET /api/v1/models)"}`,
			"/api/v0/models": `{"data":[{"id":"m1","type":"vlm","max_context_length":131072,"loaded_context_length":10000}]}`,
		}},
		"Ollama behind a proxy": {"4096 0 false", map[string]string{"/v1/models": `{"data":[{"id":"m1","owned_by":"library"}]}`}},
		"no list":               {"32768 0 false", nil},
	} {
		r := newRig(t, chat, routes(c.bodies))
		directory := directoryOf(r.http)
		equal(t, server, summary(directory.Current(t.Context(), r.endpoint)), c.want)
		equal(t, server+" is asked again at once", directory.Due(r.endpoint), false)
		directory.Doubt(r.endpoint)
		equal(t, server+" is asked after an overflow", directory.Due(r.endpoint), true)
	}
}

func TestLocalServersOverflow(t *testing.T) {
	for _, message := range []string{
		"the input length exceeds the context length",
		"request (5210 tokens) exceeds the available context size (4096 tokens), try increasing it",
		"Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)",
		"Trying to keep the first 10136 tokens when context the overflows. However, the model is loaded with context length of only 7866 tokens",
	} {
		r := newRig(t, chat, answer(400, string(marshal(object{"error": message}))))
		_, err := r.Complete(t.Context(), hello(), nil)
		equal(t, message, problemOf(t, err).Code, codeOverflow)
	}
}

func TestFindingLocalServers(t *testing.T) {
	find := func(ollama, lmStudio, llamaCpp http.HandlerFunc) string {
		var presets []settings.Preset
		for i, handler := range []http.HandlerFunc{ollama, lmStudio, llamaCpp} {
			presets = append(presets, settings.Preset{ID: []string{"ollama", "lmstudio", "llamacpp"}[i], API: chat, BaseURL: newRig(t, chat, handler).endpoint.Provider.BaseURL})
		}
		return fmt.Sprint(FindLocalServers(t.Context(), presets, &http.Client{}))
	}
	equal(t, "all three", find(
		routes(map[string]string{"/api/tags": `{"models":[{"name":"a"},{"name":"embed","capabilities":["embedding"]}]}`, "/api/show": `{"capabilities":["tools"]}`}),
		routes(map[string]string{"/api/v1/models": `{"models":[{"key":"b","max_context_length":8192},{"key":"e","type":"embedding"},{"key":"c","loaded_instances":[{}]}]}`}),
		routes(map[string]string{"/v1/models": llamaCppList}),
	), "[{ollama [a]} {lmstudio [c b]} {llamacpp [m1]}]")
	for _, other := range []http.HandlerFunc{answer(200, "<html>"), answer(200, `{"data":[{"id":"order-1"}]}`), refuses(401, "No.")} {
		equal(t, "another program", find(other, other, other), "[]")
	}
}

func TestListModels(t *testing.T) {
	for api, address := range map[settings.API]string{chat: "/v1/models", settings.Responses: "/v1/models", settings.Messages: "/v1/models?limit=1000"} {
		r := newRig(t, api, answer(200, `{"data":[{"id":"b"},{"id":"models/gemini-3"},{"id":"a"},{"id":"b"},{}]}`))
		names, err := ListModels(t.Context(), r.endpoint.Provider, r.http)
		equal(t, "error", err, nil)
		equal(t, "names", fmt.Sprint(names), "[a b gemini-3]")
		equal(t, "request", r.last().Method+" "+r.last().RequestURI, "GET "+address)
	}
	for code, answer := range map[string]http.HandlerFunc{
		codeBadKey: refuses(401, "No."), codeWrongPath: answer(200, "<html>"), codeServer: refuses(500, "No."),
	} {
		r := newRig(t, chat, answer)
		_, err := ListModels(t.Context(), r.endpoint.Provider, r.http)
		equal(t, "code", problemOf(t, err).Code, code)
		equal(t, "requests", len(r.requests()), 1)
	}
}
