//go:build js && wasm

package host

import (
	"context"
	"errors"
	"io"

	"outrigger/wasm/http"
)

var errLongMessage = errors.New("the socket's message is too long")

var _ http.Dialler = daemonTransport{}

// Dial is the other half of openSocket in extension/worker/network.ts.
func (t daemonTransport) Dial(ctx context.Context, address string, limit int) (http.Socket, error) {
	signal, unwatch := abortWith(ctx)
	defer unwatch()
	opened, err := t.host.call("openSocket", address, signal)
	if err != nil {
		return nil, orEnded(ctx, err)
	}
	return socket{&Host{opened}, limit}, nil
}

type socket struct {
	js    *Host
	limit int
}

func (s socket) Read() ([]byte, error) {
	message, err := s.js.call("read")
	if err != nil {
		return nil, err
	} else if message.IsUndefined() {
		return nil, io.EOF
	}
	text := message.String()
	if len(text) > s.limit {
		return nil, errLongMessage
	}
	return []byte(text), nil
}

func (s socket) Write(message []byte) error {
	_, err := s.js.call("write", string(message))
	return err
}

func (s socket) Close(status int) { s.js.try("close", status) }
