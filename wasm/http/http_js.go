package http

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/url"
	"strings"
)

// Header holds one value for each name, in lower case.
type Header map[string]string

func (h Header) Get(name string) string { return h[strings.ToLower(name)] }

func (h Header) Set(name, value string) { h[strings.ToLower(name)] = value }

// Request is like net/http's.
type Request struct {
	Method        string
	URL           *url.URL
	Header        Header
	Body          io.ReadCloser
	ContentLength int64
	// GetBody is never called, as the browser follows redirects.
	GetBody func() (io.ReadCloser, error)
	ctx     context.Context
}

// NoBody is the body of a request that has none.
var NoBody io.ReadCloser

// NewRequestWithContext is like net/http's.
func NewRequestWithContext(ctx context.Context, method, address string, body *bytes.Reader) (*Request, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	request := &Request{Method: method, URL: parsed, Header: Header{}, ctx: ctx}
	if body != nil && body.Len() > 0 {
		request.Body, request.ContentLength = io.NopCloser(body), int64(body.Len())
	}
	return request, nil
}

func (r *Request) Context() context.Context { return r.ctx }

// Clone returns a copy that shares only the body.
func (r *Request) Clone(ctx context.Context) *Request {
	clone := *r
	clone.URL, clone.Header, clone.ctx = new(*r.URL), maps.Clone(r.Header), ctx
	return &clone
}

// Response is like net/http's.
type Response struct {
	StatusCode int
	Header     Header
	// ContentLength is -1 if it is not known.
	ContentLength int64
	Body          io.ReadCloser
}

// RoundTripper is like net/http's.
type RoundTripper interface {
	RoundTrip(*Request) (*Response, error)
}

// Client is like net/http's, but has no default transport.
type Client struct{ Transport RoundTripper }

// Do sends a request. Its error is a *url.Error.
func (c *Client) Do(request *Request) (*Response, error) {
	response, err := c.Transport.RoundTrip(request)
	if err != nil {
		return nil, &url.Error{Op: request.Method, URL: request.URL.Redacted(), Err: err}
	}
	return response, nil
}

// Dialler is a transport that can open sockets too.
type Dialler interface {
	Dial(ctx context.Context, address string, limit int) (Socket, error)
}

// Dial opens a socket whose messages have at most limit bytes. The context covers only the opening.
func Dial(ctx context.Context, client *Client, address string, limit int) (Socket, error) {
	return client.Transport.(Dialler).Dial(ctx, address, limit)
}

// MaxBytesError is the error of a reader from MaxBytesReader that is past its limit.
type MaxBytesError struct{}

func (*MaxBytesError) Error() string { return "http: body too large" }

// MaxBytesReader is like net/http's.
func MaxBytesReader(_ any, body io.Reader, limit int64) io.Reader {
	return capped{&io.LimitedReader{R: body, N: limit + 1}}
}

type capped struct{ rest *io.LimitedReader }

func (c capped) Read(into []byte) (int, error) {
	n, err := c.rest.Read(into)
	if c.rest.N == 0 {
		return max(n-1, 0), &MaxBytesError{}
	}
	return n, err
}
