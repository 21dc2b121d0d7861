package settings

import "outrigger/shared/gateway"

// API is the protocol that a provider speaks.
type API string

// The supported protocols.
const (
	ChatCompletions API = "chat"
	Responses       API = "responses"
	Messages        API = "anthropic"
)

// Values lists the protocols.
func (API) Values() []string {
	return []string{string(ChatCompletions), string(Responses), string(Messages)}
}

// Provider is a saved endpoint and its key.
type Provider struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Preset is the ID of the preset that it was made from.
	Preset  string  `json:"preset"`
	API     API     `json:"api"`
	BaseURL string  `json:"baseUrl"`
	APIKey  string  `json:"apiKey"`
	Models  []Model `json:"models,omitempty"`
}

// Model is a model that the user saved under a provider.
type Model struct {
	Name string `json:"name"`
	// ContextWindow overrides the window that is known; 0 keeps it.
	ContextWindow int `json:"contextWindow,omitempty"`
	// Vision overrides what is known of whether the model takes images.
	Vision *bool `json:"vision,omitempty"`
	// Prices, if set, override those that are known.
	Prices *Prices `json:"prices,omitempty"`
}

// Prices are per million tokens, in US dollars unless they are the user's own.
type Prices struct {
	Input float64 `json:"input"`
	// Cached is the price of cached input; when nil, Input is.
	Cached *float64 `json:"cached,omitempty"`
	// CacheWrite is the price of input that is put in the cache; when nil, Input is.
	CacheWrite *float64 `json:"cacheWrite,omitempty"`
	Output     float64  `json:"output"`
}

// ModelRef names a model of a saved provider.
type ModelRef struct {
	Provider string `json:"provider"`
	Name     string `json:"name"`
}

// ModelRefs returns the choices of a model, other than the assistants'.
func (s *Settings) ModelRefs() []*ModelRef {
	return []*ModelRef{&s.Model, &s.HelperModel, &s.VisionModel, &s.Knowledge.EmbeddingModel, &s.Knowledge.RerankModel}
}

// Endpoint is all that is needed to call one model.
type Endpoint struct {
	Provider Provider `json:"provider"`
	Model    Model    `json:"model"`
	// Traits are found out, and are neither stored nor sent to a page.
	Traits Traits `json:"-"`
}

// Traits are what its server or the data set says of a model. A zero field is not known.
type Traits struct {
	Window, MaxOutput int
	Vision            *bool
	Prices            *Prices
	// Ollama is set once the server has answered as Ollama. BehindProxy is set if it looks like it, but has only /v1.
	Ollama      *OllamaTraits
	BehindProxy bool
}

// OllamaTraits say how to ask Ollama for a thinking effort.
type OllamaTraits struct{ Thinks, TakesLevels bool }

// Endpoint resolves ref, and reports whether its provider is saved.
func (s Settings) Endpoint(ref ModelRef) (Endpoint, bool) {
	for _, provider := range s.Providers {
		if provider.ID != ref.Provider || ref.Name == "" {
			continue
		}
		for _, model := range provider.Models {
			if model.Name == ref.Name {
				return Endpoint{Provider: provider, Model: model}, true
			}
		}
		return Endpoint{Provider: provider, Model: Model{Name: ref.Name}}, true
	}
	return Endpoint{}, false
}

// Preset fills in the set-up form for a well-known provider.
type Preset struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	API      API    `json:"api"`
	BaseURL  string `json:"baseUrl"`
	Model    string `json:"model"`
	NeedsKey bool   `json:"needsKey"`
}

// Presets are offered in this order.
var Presets = []Preset{
	{"deepseek", "DeepSeek", ChatCompletions, "https://api.deepseek.com/v1", "deepseek-flash", true},
	{"openai", "OpenAI", Responses, "https://api.openai.com/v1", "", true},
	{"openrouter", "OpenRouter", ChatCompletions, "https://openrouter.ai/api/v1", "", true},
	{"gemini", "Gemini", ChatCompletions, "https://generativelanguage.googleapis.com/v1beta/openai", "", true},
	{"ollama", "Ollama", ChatCompletions, "http://localhost:11434/v1", "", false},
	{"lmstudio", "LM Studio", ChatCompletions, "http://localhost:1234/v1", "", false},
	{"llamacpp", "llama.cpp", ChatCompletions, "http://localhost:8080/v1", "", false},
	{"anthropic", "Anthropic", Messages, "https://api.anthropic.com/v1", "", true},
	{"azure", "Azure", ChatCompletions, "https://{resource}.openai.azure.com/openai/v1", "", true},
	{gateway.Preset, "Gateway", ChatCompletions, "https://{gateway}/v1", "", true},
	{"custom", "Custom", ChatCompletions, "", "", false},
}
