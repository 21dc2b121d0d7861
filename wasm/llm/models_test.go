package llm

import (
	"fmt"
	"net/http"
	"testing"

	"outrigger/shared/settings"
)

func TestWhatANameImplies(t *testing.T) {
	for name, want := range map[string]traits{
		"deepseek-flash": {1_000_000, true}, "deepseek-v4-pro": {1_000_000, false}, "openai/GPT-4o-mini": {128_000, true},
		"gpt-4": {8192, false}, "gpt-6-astra": {272_000, true}, "gpt-oss-20b": {131_072, false}, "o3-mini": {128_000, false},
		"anthropic/claude-sonnet-5": {200_000, true}, "moonshot-v1-8k": {8000, false}, "Qwen2.5-VL-7B": {32_768, true},
		"llama3.2-vision": {128_000, true}, "never-heard-of-it": {32_768, false},
	} {
		model := settings.Model{Name: name}
		equal(t, name, traits{Window(model, settings.Provider{}), SeesImages(model)}, want)
	}
}

func TestOllamasWindowAndOverrides(t *testing.T) {
	ollama := settings.Provider{Preset: "custom", BaseURL: "http://localhost:11434/v1"}
	equal(t, "local", Window(settings.Model{Name: "llama3.1"}, ollama), 4096)
	equal(t, "cloud", Window(settings.Model{Name: "gpt-oss:120b-cloud"}, ollama), 131_072)
	equal(t, "override", Window(settings.Model{Name: "llama3.1", ContextWindow: 64_000}, ollama), 64_000)
	equal(t, "images off", SeesImages(settings.Model{Name: "gpt-4o", Vision: new(false)}), false)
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
