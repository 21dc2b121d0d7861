//go:build js && wasm

package host

import (
	"context"
	"io"
	"net/http"
	"sync"
)

// Client returns an HTTP client for model servers. net/http is fetch here.
func (h *Host) Client() *http.Client { return &http.Client{Transport: &transport{host: h}} }

type transport struct {
	host *Host
	// origins holds a func() for each server, which hides our Origin header from it once.
	origins sync.Map
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	origin := request.URL.Scheme + "://" + request.URL.Host
	hide, _ := t.origins.LoadOrStore(origin, sync.OnceFunc(func() { t.host.try("hideOriginFrom", origin) }))
	hide.(func())()

	return fetch(request.Clone(request.Context()))
}

// fetch sends a request that it may change, without the user's cookies.
func fetch(request *http.Request) (*http.Response, error) {
	request.Header.Set("js.fetch:credentials", "omit")
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	// Go's fetch watches the context only until the headers arrive.
	body := &cancellableBody{ReadCloser: response.Body, ctx: request.Context()}
	body.unwatch = context.AfterFunc(body.ctx, func() { _ = body.ReadCloser.Close() })
	response.Body = body
	return response, nil
}

type cancellableBody struct {
	io.ReadCloser
	ctx     context.Context
	unwatch func() bool
}

func (b *cancellableBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	if b.ctx.Err() != nil {
		return n, b.ctx.Err()
	}
	return n, err
}

func (b *cancellableBody) Close() error {
	b.unwatch()
	return b.ReadCloser.Close()
}
