package llm

import (
	"fmt"
	"testing"

	"outrigger/shared/settings"
)

func TestAddressesAsPeoplePasteThem(t *testing.T) {
	for pasted, want := range map[string]string{
		"  https://a.test/v1/  \n":              "https://a.test/v1/chat/completions",
		"https://a.test/v1/chat/completions/":   "https://a.test/v1/chat/completions",
		"https://a.test/v1/models":              "https://a.test/v1/chat/completions",
		"https://a.test/v1/responses":           "https://a.test/v1/responses",
		"https://a.test/anthropic/v1/messages":  "https://a.test/anthropic/v1/messages",
		"https://api.anthropic.com":             "https://api.anthropic.com/v1/messages",
		"https://a.test/anthropic":              "https://a.test/anthropic/v1/messages",
		"HTTPS://A.test":                        "https://a.test/chat/completions",
		"api.openai.com":                        "https://api.openai.com/v1/chat/completions",
		"localhost:11434/api/chat":              "http://localhost:11434/v1/chat/completions",
		"127.0.0.1:11434":                       "http://127.0.0.1:11434/v1/chat/completions",
		"https://r.openai.azure.com/":           "https://r.openai.azure.com/openai/v1/chat/completions",
		"https://a.test/d/chat/completions?v=1": "https://a.test/d/chat/completions?v=1",
	} {
		to, err := resolve(settings.Provider{API: chat, BaseURL: pasted})
		equal(t, "error", err, nil)
		equal(t, pasted, to.at(to.api, protocols[to.api].path()).String(), want)
	}
}

func TestBadSettingsAreRefusedBeforeAnyRequest(t *testing.T) {
	for _, address := range []string{"", "ftp://a.test", "https://", "not an address", "https://me:pw@a.test", "https://{resource}.openai.azure.com"} {
		_, err := resolve(settings.Provider{BaseURL: address})
		equal(t, address, problemOf(t, err).Code, codeBadAddress)
	}
	for _, key := range []string{"sk-a\nb", "sk-密钥", "sk-…"} {
		_, err := resolve(settings.Provider{BaseURL: "https://a.test", APIKey: key})
		equal(t, key, problemOf(t, err).Code, codeBadKey)
	}
}

func TestEachProviderGetsItsKeyHeader(t *testing.T) {
	for _, c := range []struct {
		api               settings.API
		preset, key, want string
	}{
		{chat, "custom", " k \n", "Bearer k|||"},
		{chat, "llamacpp", "", "|||"},
		{chat, "azure", "k", "|k||"},
		{settings.Responses, "custom", "k", "Bearer k|||"},
		{settings.Messages, "custom", "k", "||k|true"},
	} {
		r := newRig(t, c.api, says(t, c.api))
		r.endpoint.Provider.Preset, r.endpoint.Provider.APIKey = c.preset, c.key
		r.mustComplete(t, hello())
		get := r.last().Header.Get
		equal(t, c.preset, get("Authorization")+"|"+get("api-key")+"|"+get("x-api-key")+"|"+get("anthropic-dangerous-direct-browser-access"), c.want)
	}
}

func TestAPresetWithAnotherServersAddress(t *testing.T) {
	missing := answer(404, "Not Found")
	for _, c := range []struct {
		rig          *rig
		preset, want string
	}{
		{newRig(t, settings.Responses, says(t, chat)), "openai", "[/v1/chat/completions /v1/chat/completions]"},
		{newRig(t, settings.Responses, missing, says(t, settings.Responses)), "openai", "[/v1/chat/completions /v1/responses /v1/responses]"},
		{newRig(t, settings.Messages, says(t, settings.Messages)), "anthropic", "[/v1/messages /v1/messages]"},
		{newRig(t, settings.Messages, missing, says(t, chat)), "anthropic", "[/v1/messages /v1/chat/completions /v1/chat/completions]"},
		{newRig(t, chat, refuses(400, "Function tools are not supported for m1 here. Use /v1/responses."), says(t, settings.Responses)),
			"custom", "[/v1/chat/completions /v1/responses /v1/responses]"},
	} {
		c.rig.endpoint.Provider.Preset = c.preset
		c.rig.mustComplete(t, hello())
		c.rig.mustComplete(t, hello())
		var paths []string
		for _, request := range c.rig.requests() {
			paths = append(paths, request.URL.Path)
		}
		equal(t, c.preset, fmt.Sprint(paths), c.want)
	}
}

func TestEveryPresetKeepsItsProtocolAtItsOwnAddress(t *testing.T) {
	for _, preset := range settings.Presets {
		if to, err := resolve(settings.Provider{Preset: preset.ID, API: preset.API, BaseURL: preset.BaseURL}); err == nil {
			equal(t, preset.ID, to.api+to.fallback, preset.API)
		}
	}
}
