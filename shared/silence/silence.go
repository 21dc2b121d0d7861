// Package silence gives up on a server that has gone quiet, however long it has been talking.
package silence

import (
	"context"
	"io"
	"time"
)

// Timer ends a context once nothing has been heard for a while. It belongs to one goroutine.
type Timer struct {
	timer *time.Timer
	limit time.Duration
	end   context.CancelFunc
}

// Watch returns a context that ends after limit of silence. Stop must follow.
func Watch(ctx context.Context, limit time.Duration) (context.Context, *Timer) {
	ctx, end := context.WithCancel(ctx)
	return ctx, &Timer{time.AfterFunc(limit, end), limit, end}
}

// Heard starts the wait again.
func (t *Timer) Heard() { t.timer.Reset(t.limit) }

// Limit starts the wait again, with another length.
func (t *Timer) Limit(limit time.Duration) {
	t.limit = limit
	t.Heard()
}

// Stop ends the context.
func (t *Timer) Stop() {
	t.timer.Stop()
	t.end()
}

// Reader hears whatever is read from in, a server's keep-alives included.
func (t *Timer) Reader(in io.Reader) io.Reader { return reader{in, t} }

type reader struct {
	in    io.Reader
	timer *Timer
}

func (r reader) Read(into []byte) (int, error) {
	// The time that the caller took since its last read is not the server's.
	r.timer.Heard()
	return r.in.Read(into)
}
