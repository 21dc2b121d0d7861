package llm

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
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
	names, err := list(bounded, client, to, to.api)
	if err != nil && to.fallback != "" {
		if others, otherErr := list(bounded, client, to, to.fallback); otherErr == nil {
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

func list(ctx context.Context, client *http.Client, to target, api settings.API) ([]string, error) {
	address := to.at(api, "/models")
	if api == settings.Messages {
		// Its list comes in pages, of 20 by default.
		query := address.Query()
		query.Set("limit", "1000")
		address.RawQuery = query.Encode()
	}
	names := []string{}
	err := send(ctx, client, to, protocols[api], address, nil, func(body io.Reader, _ bool) error {
		models, err := readJSON(body)
		if err != nil {
			return err
		}
		if !models.IsArray() {
			if models = models.Get("data"); !models.Exists() {
				return errForeign
			}
		}
		models.ForEach(func(_, model gjson.Result) bool {
			if name := cmp.Or(model.Get("id").Str, model.Get("name").Str); name != "" {
				// Gemini lists "models/gemini-…" and documents the name without the prefix.
				names = append(names, strings.Replace(name, "models/gemini", "gemini", 1))
			}
			return true
		})
		return nil
	})
	slices.Sort(names)
	return slices.Compact(names), err
}
