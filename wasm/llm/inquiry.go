package llm

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const (
	// A figure outside these is a placeholder, or of something else.
	leastWindow, mostWindow = 512, 100_000_000
	// unloadedWindow stands for whatever LM Studio will load a model with, until it has.
	unloadedWindow = 8192
)

// inquiry asks a server about its models.
type inquiry struct {
	http *http.Client
	to   target
}

// ask posts the body, or with none gets the address.
func (q inquiry) ask(ctx context.Context, api settings.API, address *url.URL, body []byte) (answer gjson.Result, err error) {
	err = send(ctx, q.http, q.to, protocols[api], address, body, func(body io.Reader, _ bool) (err error) {
		answer, err = readJSON(body)
		return err
	})
	return answer, err
}

// own asks the server's own API, which lies beside its /v1.
func (q inquiry) own(ctx context.Context, path string, query url.Values, body []byte) (gjson.Result, error) {
	address := q.to.at(ollamaAPI, path)
	if query != nil {
		address.RawQuery = query.Encode()
	}
	return q.ask(ctx, ollamaAPI, address, body)
}

// about returns a model's traits as its server gives them, and how long they hold.
func (q inquiry) about(ctx context.Context, name string) (settings.Traits, time.Duration, error) {
	name = strings.TrimSpace(name)
	if q.to.ollama {
		if traits, err := q.aboutOllama(ctx, name); !lacksPath(err) {
			return traits, holdsLong, err
		}
	}
	models, err := q.list(ctx, q.to.api)
	if err != nil {
		return settings.Traits{}, 0, err
	}
	ownedBy := func(owner string) bool {
		return slices.ContainsFunc(models, func(model gjson.Result) bool { return model.Get("owned_by").Str == owner })
	}
	switch {
	case ownedBy("llamacpp"):
		return q.aboutLlamaCpp(ctx, name)
	case ownedBy("organization_owner") || q.to.lmStudio:
		return q.aboutLMStudio(ctx, name)
	case ownedBy("library") && q.to.base.Hostname() != ollamaCloud:
		traits, err := q.aboutOllama(ctx, name)
		if lacksPath(err) {
			// A proxy lets only /v1 through, where no window can be set.
			return settings.Traits{Window: ollamaOwnWindow, BehindProxy: true}, holdsLong, nil
		}
		return traits, holdsLong, err
	}
	// Anthropic lists a model under its dated name only.
	i := slices.IndexFunc(models, func(model gjson.Result) bool {
		rest, ok := strings.CutPrefix(nameOf(model), name)
		return ok && (rest == "" || isDate(rest))
	})
	traits := settings.Traits{}
	if i >= 0 {
		traits = listedTraits(models[i])
	}
	traits.BehindProxy = q.to.ollama
	return traits, holdsLong, nil
}

var isDate = words(`^-\d{8}$`)

// lacksPath tells a server that has no such route from one that has no such model.
func lacksPath(err error) bool {
	refusal, refused := errors.AsType[*serverError](err)
	return errors.Is(err, errForeign) ||
		refused && (refusal.status == http.StatusNotFound || refusal.status == http.StatusMethodNotAllowed) && !tellsNoModel(refusal.clues)
}

func windowIn(value gjson.Result, paths ...string) int {
	if window := count(value, paths...); window >= leastWindow && window <= mostWindow {
		return window
	}
	return 0
}

func flagIn(value gjson.Result, paths ...string) *bool {
	for _, path := range paths {
		if flag := value.Get(path); flag.IsBool() {
			return new(flag.Bool())
		}
	}
	return nil
}

func holds(list gjson.Result, word string) bool {
	return slices.ContainsFunc(list.Array(), func(item gjson.Result) bool { return item.Str == word })
}

// listedTraits reads an entry of the lists of Anthropic, OpenRouter, vLLM, Mistral, Groq and their like.
func listedTraits(model gjson.Result) settings.Traits {
	traits := settings.Traits{
		Window:    windowIn(model, "max_input_tokens", "max_model_len", "context_length", "max_context_length", "context_window"),
		MaxOutput: windowIn(model, "top_provider.max_completion_tokens", "max_completion_tokens", "max_output_tokens", "max_tokens"),
		Vision:    flagIn(model, "capabilities.image_input.supported", "capabilities.vision"),
	}
	if inputs := model.Get("architecture.input_modalities"); inputs.IsArray() {
		traits.Vision = new(holds(inputs, "image"))
	}
	// OpenRouter prices one token, in text. Others use its names for a million.
	const million, mostForOne = 1e6, 0.002
	price := func(name string) float64 { return max(0, model.Get("pricing."+name).Float()) * million }
	if input := model.Get("pricing.prompt"); input.Type == gjson.String && input.Float() < mostForOne {
		traits.Prices = knownPrices(price("prompt"), price("input_cache_read"), price("input_cache_write"), price("completion"))
	}
	return traits
}

// aboutLlamaCpp gives the window of one slot, which is all that a request gets.
func (q inquiry) aboutLlamaCpp(ctx context.Context, name string) (settings.Traits, time.Duration, error) {
	// A server with several models needs the name, and must not spend our short wait on loading it.
	props, err := q.own(ctx, "/props", url.Values{"model": {name}, "autoload": {"false"}}, nil)
	return settings.Traits{Window: windowIn(props, "default_generation_settings.n_ctx"), Vision: flagIn(props, "modalities.vision")}, holdsWhileLoaded, err
}

// aboutLMStudio gives the window that the model was loaded with, which is often a fraction of what it could take.
func (q inquiry) aboutLMStudio(ctx context.Context, name string) (settings.Traits, time.Duration, error) {
	models, err := q.lmStudioModels(ctx)
	if err != nil {
		return settings.Traits{}, 0, err
	}
	for _, model := range models {
		instances := model.Get("loaded_instances").Array()
		i := slices.IndexFunc(instances, func(instance gjson.Result) bool { return instance.Get("id").Str == name })
		if i < 0 && nameOf(model) != name {
			continue
		}
		traits := settings.Traits{
			Window: windowIn(model, "loaded_context_length"),
			Vision: cmp.Or(flagIn(model, "capabilities.vision"), new(model.Get("type").Str == "vlm")),
		}
		if len(instances) > 0 {
			traits.Window = windowIn(instances[max(i, 0)], "config.context_length")
		}
		if traits.Window > 0 {
			return traits, holdsWhileLoaded, nil
		}
		traits.Window = min(unloadedWindow, cmp.Or(windowIn(model, "max_context_length"), unloadedWindow))
		return traits, holdsBriefly, nil
	}
	return settings.Traits{Window: unloadedWindow}, holdsWhileLoaded, nil
}

// lmStudioModels uses the API of 0.4, or else the one before.
func (q inquiry) lmStudioModels(ctx context.Context) ([]gjson.Result, error) {
	answer, err := q.own(ctx, "/api/v1/models", nil, nil)
	if models := answer.Get("models"); err == nil && models.IsArray() || errors.Is(err, errUnreachable) {
		return models.Array(), err
	}
	answer, err = q.own(ctx, "/api/v0/models", nil, nil)
	return answer.Get("data").Array(), err
}
