package llm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const (
	maxRetries   = 3
	firstBackoff = 500 * time.Millisecond
	// maxRetryAfter is the longest that we wait unasked. A longer pause is the user's to decide on.
	maxRetryAfter = 2 * time.Minute
	maxBriefPause = 5 * time.Second
)

// rateLimitPauses outlast a limit that is counted by the minute.
var rateLimitPauses = [maxRetries]time.Duration{time.Second, 10 * time.Second, 50 * time.Second}

// habits is what refusals have taught us about a server and model.
type habits struct {
	api    settings.API
	quirks quirk
}

// learnt maps a habitsKey to the habits with which a request last succeeded, so that they outlast a client.
var learnt sync.Map

type habitsKey struct {
	base, model string
	api         settings.API
}

type client struct {
	endpoint settings.Endpoint
	http     *http.Client
	sleep    func(context.Context, time.Duration) error
	learnt   *sync.Map
}

// New returns the model at endpoint. A fault in the endpoint is reported by Complete.
// httpClient must end a read of a body when its context ends, which Go's own does not do under js/wasm.
func New(endpoint settings.Endpoint, httpClient *http.Client) Model {
	return &client{endpoint, httpClient, sleep, &learnt}
}

func (c *client) Complete(ctx context.Context, request Request, watch Watcher) (Reply, error) {
	to, err := resolve(c.endpoint.Provider)
	if err != nil {
		return Reply{}, err
	}
	if watch == nil {
		watch = unwatched{}
	}
	speakOllama(c.endpoint, &to, &request)
	model := strings.TrimSpace(c.endpoint.Model.Name)
	key := habitsKey{to.base.String(), model, to.api}
	x := exchange{http: c.http, to: to, model: model, request: request, watch: watch}
	x.habits = habits{to.api, knownQuirks(to, model)}
	if known, ok := c.learnt.Load(key); ok {
		x.habits = known.(habits)
	}
	defer x.abandon()
	for retries := 0; ; {
		reply, err := x.attempt(ctx)
		if ctx.Err() != nil {
			return Reply{}, ctx.Err()
		}
		if err == nil {
			c.learnt.Store(key, habits{x.api, x.quirks &^ refusesNative})
			return reply, nil
		}
		fault := diagnose(err, to, model)
		switch {
		case x.adapt(err, fault):
			if x.streamed {
				watch.Restart(sayAdapting)
			}
		case gatewayCode(err) == gateway.CodeBlocked:
			watch.Restart(sayWithdrawn)
			return Reply{}, fault.asError()
		case (errors.Is(err, errCut) || errors.Is(err, errTimeout)) && x.unsettled() && retries == 0:
			retries++
			watch.Restart(sayFetching)
		case errors.Is(err, errCut) && x.streams() && !to.gateway:
			x.plain = true
			retries++
			watch.Restart(sayFallingBack)
		case fault.brief == (i18n.Text{}) || retries >= maxRetries:
			return Reply{}, fault.asError()
		default:
			pause := pauseAfter(fault, retries, err)
			if request.Brief && pause > maxBriefPause {
				return Reply{}, fault.asError()
			}
			retries++
			watch.Restart(sayRetrying.With(fault.brief, int(math.Ceil(pause.Seconds())), retries, maxRetries))
			if err := c.sleep(ctx, pause); err != nil {
				return Reply{}, err
			}
		}
	}
}

// pauseAfter is backoff, but longer for a rate limit that does not say when it ends.
func pauseAfter(fault fault, retries int, err error) time.Duration {
	if refusal, ok := errors.AsType[*serverError](err); ok && refusal.retryAfter == 0 && fault.Code == codeRateLimited {
		return rateLimitPauses[retries] + rand.N(rateLimitPauses[retries]/4)
	}
	return backoff(retries, err)
}

// backoff is the pause that the server asked for, or else a doubling one with jitter.
func backoff(retries int, err error) time.Duration {
	if refusal, ok := errors.AsType[*serverError](err); ok && refusal.retryAfter > 0 {
		return refusal.retryAfter
	}
	pause := firstBackoff << retries
	return pause - rand.N(pause/4)
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}

type unwatched struct{}

func (unwatched) Text(string)       {}
func (unwatched) Reasoning(string)  {}
func (unwatched) Restart(i18n.Text) {}
