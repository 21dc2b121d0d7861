package llm

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const (
	// A list is asked for at each message, so it is quick or it is missing, and it is kept a moment.
	collectionsTime = 3 * time.Second
	collectionsLife = 10 * time.Second
	searchTime      = 30 * time.Second
	changeTime      = 30 * time.Minute
)

// Gateways reaches the shared collections of the providers that are gateways.
type Gateways struct {
	HTTP     *http.Client
	Settings func() settings.Settings

	// listed maps a listKey to a listing.
	listed sync.Map
}

type listKey struct{ provider, address, token string }

type listing struct {
	collections []knowledge.Collection
	err         error
	at          time.Time
}

// Places returns one for each gateway that is set up.
func (g *Gateways) Places() (places []knowledge.Place) {
	for _, provider := range g.Settings().Providers {
		if IsGateway(provider) {
			places = append(places, sharedPlace{g, provider})
		}
	}
	return places
}

// sharedPlace puts its provider's ID before each collection's, as two gateways number theirs alike.
type sharedPlace struct {
	*Gateways
	provider settings.Provider
}

func (p sharedPlace) key() listKey {
	return listKey{p.provider.ID, p.provider.BaseURL, p.provider.APIKey}
}

func (p sharedPlace) prefix() string { return p.provider.ID + "/" }

func (p sharedPlace) List(ctx context.Context) ([]knowledge.Collection, error) {
	if kept, ok := p.listed.Load(p.key()); ok && time.Since(kept.(listing).at) < collectionsLife {
		return slices.Clone(kept.(listing).collections), kept.(listing).err
	}
	var collections []knowledge.Collection
	err := p.call(ctx, collectionsTime, gateway.ListPath, nil, &collections)
	for i := range collections {
		collections[i].ID, collections[i].Shared = p.prefix()+collections[i].ID, true
	}
	if ctx.Err() == nil {
		p.listed.Store(p.key(), listing{collections, err, time.Now()})
	}
	return slices.Clone(collections), err
}

func (p sharedPlace) Search(ctx context.Context, query knowledge.Query) (hits []knowledge.Hit, err error) {
	collections, err := p.List(ctx)
	wanted := query.Collections
	query.Collections = nil
	for _, c := range collections {
		if len(c.Documents) > 0 && (len(wanted) == 0 || slices.Contains(wanted, c.ID)) {
			query.Collections = append(query.Collections, strings.TrimPrefix(c.ID, p.prefix()))
		}
	}
	if query.Collections == nil {
		return nil, err
	}
	if err = p.call(ctx, searchTime, gateway.SearchPath, query, &hits); err != nil {
		p.listed.Delete(p.key())
	}
	for i := range hits {
		hits[i].Collection = p.prefix() + hits[i].Collection
	}
	return hits, err
}

func (p sharedPlace) Add(ctx context.Context, collection string, document knowledge.Document) (*knowledge.Clash, error) {
	return p.put(ctx, collection, document, true)
}

func (p sharedPlace) Put(ctx context.Context, collection string, document knowledge.Document) error {
	_, err := p.put(ctx, collection, document, false)
	return err
}

func (p sharedPlace) put(ctx context.Context, collection string, document knowledge.Document, keep bool) (*knowledge.Clash, error) {
	defer p.listed.Delete(p.key())
	var reply gateway.PutReply
	err := p.call(ctx, changeTime, gateway.PutPath, gateway.Put{Collection: strings.TrimPrefix(collection, p.prefix()), Document: document, Keep: keep}, &reply)
	return reply.Clash, err
}

func (p sharedPlace) Delete(ctx context.Context, collection, document string) error {
	defer p.listed.Delete(p.key())
	err := p.call(ctx, changeTime, gateway.DeletePath, gateway.Delete{Collection: strings.TrimPrefix(collection, p.prefix()), Document: document}, &struct{}{})
	if err != nil && i18n.AsProblem(err).Code == gateway.CodeNotFound {
		return nil // a colleague, or a new version of it, came first
	}
	return err
}

// call posts a request, or gets the path if that is nil. It waits out the rate limit, which a folder of files may reach.
func (p sharedPlace) call(ctx context.Context, limit time.Duration, path string, request, reply any) error {
	to, err := resolve(p.provider)
	if err != nil {
		return err
	}
	var body []byte
	if request != nil {
		body = marshal(request)
	}
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		err := send(bounded, p.HTTP, to, chatProtocol{}, to.at(settings.ChatCompletions, path), body, func(in io.Reader, _ bool) error {
			if json.NewDecoder(in).Decode(reply) != nil {
				return errForeign
			}
			return nil
		})
		if err == nil || ctx.Err() != nil {
			return ctx.Err()
		}
		if gatewayCode(err) != gateway.CodeRateLimit || sleep(bounded, backoff(0, err)) != nil {
			return diagnose(err, to, "").Problem
		}
	}
}
