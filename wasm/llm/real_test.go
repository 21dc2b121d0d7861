//go:build realserver

package llm

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"

	"outrigger/shared/settings"
)

// TestARealServer needs a local server of your own: see docs/contributing.md.
func TestARealServer(t *testing.T) {
	endpoint := endpointAt(os.Getenv("OPENAI_BASE_URL"), os.Getenv("OPENAI_MODEL"))
	endpoint = directoryOf(&http.Client{}).Study(t.Context(), endpoint)
	if endpoint.Traits.Window == 0 {
		t.Fatal("No window was read. Set OPENAI_BASE_URL and OPENAI_MODEL to a running Ollama, LM Studio or llama.cpp.")
	}
	t.Log(summary(endpoint))
	var presets []settings.Preset
	for id := range offers {
		presets = append(presets, settings.Preset{ID: id, API: chat, BaseURL: endpoint.Provider.BaseURL})
	}
	equal(t, "kinds of server that it is taken for", len(FindLocalServers(t.Context(), presets, &http.Client{})), 1)

	request := Request{
		Temperature: new(0.0), Effort: settings.EffortLow,
		Tools:    []Tool{{"get_weather", "Gives a city's weather.", json.RawMessage(`{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}`)}},
		Messages: []*Message{{Role: User, Text: "What is the weather in Oslo?"}},
	}
	reply, err := complete(t, endpoint, request)
	if err != nil || len(reply.Calls) != 1 || !strings.Contains(reply.Calls[0].Args, "Oslo") || reply.Usage.Input == 0 {
		t.Fatalf("got %+v, %v; want a call", reply, err)
	}
	turn := turnOf(reply)
	turn[1].Text = "It is 17 degrees."
	request.Messages = append(request.Messages, turn...)
	if reply, err = complete(t, endpoint, request); !strings.Contains(reply.Text, "17") {
		t.Errorf("got %+v, %v; want the result in the answer", reply, err)
	}

	// The excess is in an early message, which is the kind that Ollama drops.
	request.Messages = append([]*Message{{Role: User, Text: strings.Repeat("word ", Window(endpoint)+100)}, {Role: Assistant, Text: "OK"}}, request.Messages...)
	if _, err = complete(t, endpoint, request); !errors.Is(err, ErrOverflow) {
		t.Errorf("got %v, want an overflow", err)
	}
}
