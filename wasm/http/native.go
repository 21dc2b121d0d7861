//go:build !js

package http

import (
	"context"
	"net/http"

	"github.com/coder/websocket"
)

// See net/http. http_js.go declares the part of each that the core may use.
type (
	Client        = http.Client
	Header        = http.Header
	MaxBytesError = http.MaxBytesError
	Request       = http.Request
	Response      = http.Response
	RoundTripper  = http.RoundTripper
)

// See net/http.
var (
	MaxBytesReader        = http.MaxBytesReader
	NewRequestWithContext = http.NewRequestWithContext
	NoBody                = http.NoBody
)

// Dial opens a socket whose messages have at most limit bytes. The context covers only the opening.
func Dial(ctx context.Context, _ *Client, address string, limit int) (Socket, error) {
	conn, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // the socket owns it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(int64(limit))
	return socket{conn}, nil
}

type socket struct{ conn *websocket.Conn }

func (s socket) Read() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	return message, err
}

func (s socket) Write(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, message)
}

func (s socket) Close(status int) { _ = s.conn.Close(websocket.StatusCode(status), "") }
