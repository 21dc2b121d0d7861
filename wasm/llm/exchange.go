package llm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

// exchange is one request on its way through however many attempts it takes.
type exchange struct {
	habits
	http    *http.Client
	to      target
	model   string
	request Request
	watch   Watcher
	// plain is set once a stream has been cut, and switched once another protocol has been tried.
	plain, switched bool
	// timedOut is set once an attempt has, and shortened once the reply has been limited to what the account can pay for.
	timedOut, shortened bool
	// body and streamed describe the latest attempt: what it sent, and whether the watcher saw any of the reply.
	body     []byte
	streamed bool
}

func (x *exchange) streams() bool { return !x.plain && x.quirks&refusesStream == 0 }

func (x *exchange) source() string { return fmt.Sprintf("%s %s %s", x.api, x.to.base.Host, x.model) }

func (x *exchange) bodyWith(quirks quirk) []byte {
	return buildBody(x.request, dialect{api: x.api, model: x.model, source: x.source(), quirks: quirks}, !x.plain && quirks&refusesStream == 0)
}

func (x *exchange) attempt(ctx context.Context) (Reply, error) {
	if x.request.Brief {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, x.request.Timeout)
		defer cancel()
	}
	ctx, waiting := x.bePatient(ctx)
	defer waiting.Stop()
	api := protocols[x.api]
	x.body, x.to.beta = x.bodyWith(x.quirks), betaFor(x.quirks)
	out := &draft{watch: x.watch}
	parse := api.parser(out)
	err := x.deliver(ctx, api, waiting.Heard, func(body io.Reader, isStream bool) error {
		return readReply(waiting.over(body, out), isStream, parse, out)
	})
	x.timedOut = x.timedOut || errors.Is(err, errTimeout)
	x.streamed = out.text.Len()+out.reasoning.Len() > 0
	if err != nil {
		return Reply{}, err
	}
	return out.reply(parse, x.source())
}

// minAffordable is the fewest tokens of output that are worth asking for.
const minAffordable = 1024

var pointsToResponses = words(`v1/responses|responses (api|endpoint)|function tools with reasoning_effort`)

// adapt changes the request to suit a server that refused it, and reports whether it did.
func (x *exchange) adapt(err error, fault fault) bool {
	refusal, refused := errors.AsType[*serverError](err)
	switch {
	case refused && refusal.affordable >= minAffordable && !x.shortened:
		// The balance moves while other requests run, so all of it might be refused again.
		x.request.MaxOutput, x.shortened = min(x.request.outputLimit(), refusal.affordable*9/10), true
		x.quirks = x.quirks&^refusesMaxTokens | needsMaxTokens
		return true
	case x.switched:
	case refused && x.api == settings.ChatCompletions && fault.Code != codeOverflow && pointsToResponses(refusal.clues):
		x.api, x.switched = settings.Responses, true
		return true
	case fault.Code == codeWrongPath && x.api == x.to.api && x.to.fallback != "" && !x.to.gateway:
		x.api, x.switched = x.to.fallback, true
		return true
	}
	if !refused || !refusal.blamesRequest() || fault.Code == codeOverflow {
		return false
	}
	for _, complaint := range complaints {
		quirks := x.quirks | complaint.quirk
		if quirks != x.quirks && complaint.matches(refusal.clues) && !bytes.Equal(x.bodyWith(quirks), x.body) {
			x.quirks = quirks
			return true
		}
	}
	return false
}

// send posts body, or with none gets the address, and hands a successful response to read.
func send(ctx context.Context, client *http.Client, to target, api protocol, address *url.URL, body []byte,
	read func(body io.Reader, isStream bool) error,
) (err error) {
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = errTimeout
		}
	}()
	method, header := http.MethodGet, http.Header{}
	if body != nil {
		method = http.MethodPost
		header.Set("Content-Type", "application/json")
	}
	api.authorize(header, to)
	to.introduce(ctx, header, body != nil)
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = header
	response, err := client.Do(request)
	if err != nil {
		// The wrapper would quote the address, whose query may hold a key.
		return fmt.Errorf("%w: %w", errUnreachable, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return readRefusal(response)
	}
	if to.gateway && response.StatusCode == http.StatusAccepted {
		return errStillWriting
	}
	isStream := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
	return read(http.MaxBytesReader(nil, response.Body, maxResponseBytes), isStream)
}
