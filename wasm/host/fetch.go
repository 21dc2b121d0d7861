//go:build js && wasm

package host

import (
	"context"
	"io"
	"syscall/js"

	"outrigger/shared/plainjson"
	"outrigger/wasm/http"
)

// Client returns an HTTP client for model servers.
func (h *Host) Client() *http.Client { return &http.Client{Transport: transport{h}} }

// Expect readies the browser for requests to a model server, and sends it nothing.
func (h *Host) Expect(address string) { h.try("hideOriginFrom", address) }

type transport struct{ host *Host }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	t.host.Expect(request.URL.Scheme + "://" + request.URL.Host)
	return t.host.fetch(request, "follow")
}

// DaemonClient returns an HTTP client for agentd. It keeps the Origin header, which agentd checks, and follows no redirect.
func (h *Host) DaemonClient() *http.Client { return &http.Client{Transport: daemonTransport{h}} }

type daemonTransport struct{ host *Host }

func (t daemonTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	return t.host.fetch(request, "error")
}

// abortWith returns an AbortSignal that follows a context.
func abortWith(ctx context.Context) (signal js.Value, unwatch func() bool) {
	controller := js.Global().Get("AbortController").New()
	return controller.Get("signal"), context.AfterFunc(ctx, func() { controller.Call("abort") })
}

// fetch is the other half of sendRequest in extension/worker/network.ts.
func (h *Host) fetch(request *http.Request, redirect string) (*http.Response, error) {
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	sent := js.Null()
	if request.Body != nil {
		defer request.Body.Close()
		data := make([]byte, request.ContentLength)
		if _, err := io.ReadFull(request.Body, data); err != nil {
			return nil, err
		}
		sent = jsBytes(data)
	}
	ctx, cancel := context.WithCancel(request.Context())
	signal, _ := abortWith(ctx)
	options := plainjson.Of(map[string]any{"method": request.Method, "headers": request.Header, "redirect": redirect})
	reply, err := h.call("sendRequest", request.URL.String(), string(options), sent, signal)
	if err != nil {
		defer cancel()
		return nil, orEnded(ctx, err)
	}
	header, _ := decoded[http.Header](reply.Get("headers"), nil) // the worker's own JSON
	return &http.Response{
		StatusCode: reply.Get("status").Int(), Header: header, ContentLength: int64(reply.Get("length").Float()),
		Body: &body{reply: &Host{reply}, ctx: ctx, cancel: cancel},
	}, nil
}

// orEnded prefers the context's reason to the AbortError that it caused.
func orEnded(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

type body struct {
	reply  *Host
	ctx    context.Context
	cancel context.CancelFunc
	unread []byte
}

func (b *body) Read(into []byte) (int, error) {
	for len(b.unread) == 0 {
		chunk, err := b.reply.call("read")
		if err = orEnded(b.ctx, err); err != nil {
			return 0, err
		} else if chunk.IsUndefined() {
			return 0, io.EOF
		}
		b.unread = goBytes(chunk)
	}
	n := copy(into, b.unread)
	b.unread = b.unread[n:]
	return n, b.ctx.Err()
}

func (b *body) Close() error {
	b.cancel()
	return nil
}
