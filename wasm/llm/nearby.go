package llm

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/http"
)

const (
	nearbyTimeout = 3 * time.Second
	// maxOffered bounds the models of one server, as Ollama is asked about each.
	maxOffered = 50
)

// offers holds, for each preset of a local server, how to list the models that can be chatted with.
// It fails for any other program on that port.
var offers = map[string]func(inquiry, context.Context) ([]string, error){
	"ollama": inquiry.ollamaOffers, "lmstudio": inquiry.lmStudioOffers, "llamacpp": inquiry.llamaCppOffers,
}

// FindLocalServers returns the servers that are running at the addresses of those presets, in their order.
func FindLocalServers(ctx context.Context, presets []settings.Preset, client *http.Client) []wire.LocalServer {
	ctx, cancel := context.WithTimeout(ctx, nearbyTimeout)
	defer cancel()
	found := make([]wire.LocalServer, len(presets))
	var probes sync.WaitGroup
	for i, preset := range presets {
		to, err := resolve(settings.Provider{Preset: preset.ID, API: preset.API, BaseURL: preset.BaseURL})
		if offered := offers[preset.ID]; offered != nil && err == nil {
			probes.Go(func() {
				if names, err := offered(inquiry{client, to}, ctx); err == nil {
					found[i] = wire.LocalServer{Preset: preset.ID, Models: names[:min(len(names), maxOffered)]}
				}
			})
		}
	}
	probes.Wait()
	return slices.DeleteFunc(found, func(server wire.LocalServer) bool { return server.Preset == "" })
}

// ollamaOffers leaves out the models that cannot call tools. The newest come first.
func (q inquiry) ollamaOffers(ctx context.Context) ([]string, error) {
	tags, err := q.own(ctx, "/api/tags", nil, nil)
	if err != nil || !tags.Get("models").IsArray() {
		return nil, errForeign
	}
	models := tags.Get("models").Array()
	return namesOf(slices.DeleteFunc(models[:min(len(models), maxOffered)], func(model gjson.Result) bool {
		if !model.Get("capabilities").Exists() {
			model, _ = q.showOllama(ctx, nameOf(model)) // one that is not known stays
		}
		abilities := model.Get("capabilities")
		return abilities.Exists() && !holds(abilities, "tools")
	})), nil
}

// lmStudioOffers puts what is loaded first.
func (q inquiry) lmStudioOffers(ctx context.Context) ([]string, error) {
	models, err := q.lmStudioModels(ctx)
	if err != nil || len(models) == 0 || !models[0].Get("max_context_length").Exists() {
		return nil, errForeign
	}
	var loaded, others []gjson.Result
	for _, model := range models {
		switch {
		case strings.HasPrefix(model.Get("type").Str, "embedding"):
		case model.Get("loaded_instances.0").Exists() || model.Get("state").Str == "loaded":
			loaded = append(loaded, model)
		default:
			others = append(others, model)
		}
	}
	return namesOf(append(loaded, others...)), nil
}

func (q inquiry) llamaCppOffers(ctx context.Context) ([]string, error) {
	models, err := q.list(ctx, settings.ChatCompletions)
	if err != nil || len(models) == 0 || models[0].Get("owned_by").Str != "llamacpp" {
		return nil, errForeign
	}
	return namesOf(models), nil
}
