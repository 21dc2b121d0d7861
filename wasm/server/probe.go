package server

import (
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/profile"
)

// probeTime bounds a connection test. A local server may have to load its model first.
const probeTime = 90 * time.Second

// probe is the request of a connection test. It has the tools and options of a chat's first request, so that it fails
// where a chat would.
func probe(chosen settings.Settings, endpoint settings.Endpoint) llm.Request {
	request := llm.Request{
		System: settings.DefaultPrompt, Messages: []*llm.Message{{Role: llm.User, Text: "Reply with OK."}},
		Temperature: chosen.Temperature, Effort: chosen.Effort,
		MaxOutput: profile.MaxOutput(endpoint), Timeout: probeTime, Brief: true,
	}
	for _, tool := range catalog.Builtin {
		if tool.Core {
			request.Tools = append(request.Tools, llm.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema()})
		}
	}
	return request
}
