// Package http is as much of net/http as the core uses, and a WebSocket client. In the browser it is a thin layer over a
// RoundTripper: merely importing net/http would link TLS, X.509 and a dialler that never run there, a fifth of the
// module. Natively it is net/http itself, so tests use httptest.
package http

// Methods.
const (
	MethodDelete  = "DELETE"
	MethodGet     = "GET"
	MethodHead    = "HEAD"
	MethodOptions = "OPTIONS"
	MethodPost    = "POST"
)

// Statuses.
const (
	StatusOK                    = 200
	StatusAccepted              = 202
	StatusBadRequest            = 400
	StatusUnauthorized          = 401
	StatusPaymentRequired       = 402
	StatusForbidden             = 403
	StatusNotFound              = 404
	StatusMethodNotAllowed      = 405
	StatusRequestTimeout        = 408
	StatusConflict              = 409
	StatusGone                  = 410
	StatusRequestEntityTooLarge = 413
	StatusUnprocessableEntity   = 422
	StatusTooManyRequests       = 429
	StatusInternalServerError   = 500
	StatusNotImplemented        = 501
	StatusBadGateway            = 502
	StatusGatewayTimeout        = 504
)

// Socket is a WebSocket that carries text.
type Socket interface {
	// Read returns the next message. Those that came before the socket closed are still read.
	Read() ([]byte, error)
	Write(message []byte) error
	// Close ends a Read that is waiting. Browsers send only SocketDone and statuses from 3000 to 4999.
	Close(status int)
}

// SocketDone is the status of a socket that is no longer needed.
const SocketDone = 1000
