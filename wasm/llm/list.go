package llm

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const listTimeout = 15 * time.Second

// ListModels returns the names of the provider's models, sorted. Someone is waiting, so it does not retry.
func ListModels(ctx context.Context, provider settings.Provider, client *http.Client) ([]string, error) {
	to, err := resolve(provider)
	if err != nil {
		return nil, err
	}
	bounded, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	names, err := inquiry{client, to}.names(bounded, to.api)
	if err != nil && to.fallback != "" {
		if others, otherErr := (inquiry{client, to}).names(bounded, to.fallback); otherErr == nil {
			return others, nil
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case bounded.Err() != nil:
		return nil, settingsProblem(codeUnreachable, sayUnreachable.With(to.base.Host))
	case err != nil:
		return nil, diagnose(err, to, "").Problem
	}
	return names, nil
}

// names lists the models by name, sorted.
func (q inquiry) names(ctx context.Context, api settings.API) ([]string, error) {
	models, err := q.list(ctx, api)
	names := namesOf(models)
	slices.Sort(names)
	return slices.Compact(names), err
}

func (q inquiry) list(ctx context.Context, api settings.API) ([]gjson.Result, error) {
	address := q.to.at(api, "/models")
	if api == settings.Messages {
		// Its list comes in pages, of 20 by default.
		query := address.Query()
		query.Set("limit", "1000")
		address.RawQuery = query.Encode()
	}
	models, err := q.ask(ctx, api, address, nil)
	if err != nil {
		return nil, err
	}
	if !models.IsArray() {
		if models = models.Get("data"); !models.Exists() {
			return nil, errForeign
		}
	}
	return models.Array(), nil
}

func nameOf(model gjson.Result) string {
	// Gemini lists "models/gemini-…" and documents the name without the prefix.
	return strings.Replace(cmp.Or(model.Get("id").Str, model.Get("name").Str, model.Get("key").Str), "models/gemini", "gemini", 1)
}

func namesOf(models []gjson.Result) []string {
	names := []string{}
	for _, model := range models {
		if name := nameOf(model); name != "" {
			names = append(names, name)
		}
	}
	return names
}
