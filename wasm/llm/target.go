package llm

import (
	"net/url"
	"strings"

	"outrigger/shared/settings"
	"outrigger/shared/weburl"
	"outrigger/wasm/http"
)

// target is a provider's settings, checked and made regular.
type target struct {
	base *url.URL
	key  string
	api  settings.API
	// fallback is tried if the server has nothing at api's path. It is empty when api is certain.
	fallback settings.API
	azure    bool
	// ollama and lmStudio go by the preset or the port. A Directory finds those at other addresses.
	ollama, lmStudio bool
	gateway          bool
	// request is the ID of a request to a gateway whose outcome is not known yet.
	request string
	// beta names the feature of Anthropic's that a request's body relies on, if any.
	beta string
}

func resolve(provider settings.Provider) (target, error) {
	base, ok := parseAddress(provider.BaseURL)
	if !ok {
		return target{}, settingsProblem(codeBadAddress, sayBadAddress)
	}
	key := strings.TrimSpace(provider.APIKey)
	// fetch throws on a header that it cannot send.
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return target{}, settingsProblem(codeBadKey, sayUnsendableKey)
	}
	to := target{base: base, key: key, azure: provider.Preset == "azure" || isAzure(base), gateway: IsGateway(provider)}
	to.azure = to.azure && !to.gateway
	to.api, to.fallback = chooseAPI(provider, base)
	to.lmStudio = provider.Preset == "lmstudio"
	root, pasted := strings.CutSuffix(base.Path, ollamaProtocol{}.path())
	to.ollama = (pasted || provider.Preset == "ollama" || base.Port() == "11434") && base.Hostname() != ollamaCloud && !to.gateway
	if pasted || to.ollama && (root == "" || root == "/api") {
		base.Path = strings.TrimSuffix(root, "/api") + "/v1"
	}
	for api, protocol := range protocols {
		if path, pasted := strings.CutSuffix(base.Path, protocol.path()); pasted {
			base.Path, to.api, to.fallback = path, api, ""
			return to, nil
		}
	}
	if base.Path = strings.TrimSuffix(base.Path, "/models"); base.Path == "" && to.gateway {
		base.Path = "/v1"
	} else if base.Path == "" {
		base.Path = usualPath(base)
	}
	return to, nil
}

func parseAddress(address string) (*url.URL, bool) {
	address = strings.TrimSpace(address)
	schemeless := !strings.Contains(address, "://")
	if schemeless {
		address = "https://" + address
	}
	base, ok := weburl.Parse(address)
	if !ok || base.User != nil {
		return nil, false
	}
	if ip := weburl.IP(base.Hostname()); schemeless && (base.Hostname() == "localhost" || ip.IsLoopback() || ip.IsPrivate()) {
		base.Scheme = "http"
	}
	base.Host, base.Path, base.Fragment = strings.ToLower(base.Host), strings.TrimRight(base.Path, "/"), ""
	return base, true
}

func isAzure(base *url.URL) bool {
	host := base.Hostname()
	return strings.HasSuffix(host, ".azure.com") || strings.HasSuffix(host, ".azure.us") || strings.HasSuffix(host, ".azure.cn")
}

// usualPath completes the bare host of a well-known provider.
func usualPath(base *url.URL) string {
	if isAzure(base) {
		return "/openai/v1"
	}
	for _, preset := range settings.Presets {
		if known, ok := parseAddress(preset.BaseURL); ok && known.Host == strings.Replace(base.Host, "127.0.0.1", "localhost", 1) {
			return known.Path
		}
	}
	return ""
}

// chooseAPI doubts a protocol that only came with a preset, where the address suggests another.
func chooseAPI(provider settings.Provider, base *url.URL) (api, fallback settings.API) {
	if protocols[provider.API] == nil || IsGateway(provider) {
		return settings.ChatCompletions, ""
	}
	if provider.API == settings.ChatCompletions && (base.Host == "api.anthropic.com" || strings.HasSuffix(base.Path, "/anthropic")) {
		// Other providers publish their Messages API under this path.
		return settings.Messages, settings.ChatCompletions
	}
	for _, preset := range settings.Presets {
		known, ok := parseAddress(preset.BaseURL)
		if !ok || preset.ID != provider.Preset || preset.API != provider.API || known.Host == base.Host {
			continue
		}
		switch preset.API {
		case settings.Responses:
			// "OpenAI-compatible" means Chat Completions.
			return settings.ChatCompletions, settings.Responses
		case settings.Messages:
			return settings.Messages, settings.ChatCompletions
		}
	}
	return provider.API, ""
}

// at returns the address of a path of api.
func (t target) at(api settings.API, path string) *url.URL {
	address := *t.base
	// Anthropic's clients add the version themselves, so servers publish their address without it.
	if api == settings.Messages && !strings.HasSuffix(address.Path, "/v1") {
		address.Path += "/v1"
	}
	if api == ollamaAPI {
		address.Path = strings.TrimSuffix(address.Path, "/v1")
	}
	address.Path += path
	return &address
}

func (t target) authorizeAsOpenAI(header http.Header) {
	switch {
	case t.key == "":
	case t.azure:
		header.Set("api-key", t.key)
	default:
		header.Set("Authorization", "Bearer "+t.key)
	}
}
