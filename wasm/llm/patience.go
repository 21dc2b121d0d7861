package llm

import (
	"cmp"
	"context"
	"io"
	"math"
	"time"

	"outrigger/shared/silence"
)

// stallPercent of a request's Timeout is allowed once the model has begun to write. Before that it may be loading,
// reading or thinking unseen.
const stallPercent = 40

// patience times the silence of one attempt.
type patience struct {
	*silence.Timer
	// onceBegun is the limit that is still to take effect, if any.
	onceBegun time.Duration
}

func (x *exchange) bePatient(ctx context.Context) (context.Context, *patience) {
	ctx, timer := silence.Watch(ctx, cmp.Or(x.request.Timeout, math.MaxInt64))
	if x.timedOut {
		// Some models do pause that long, such as those whose server holds a call back until it is whole.
		return ctx, &patience{Timer: timer}
	}
	return ctx, &patience{timer, x.request.Timeout * stallPercent / 100}
}

// over times the reads of the body that fills out.
func (p *patience) over(body io.Reader, out *draft) io.Reader {
	return patientReader{p, p.Reader(body), out}
}

type patientReader struct {
	*patience
	in  io.Reader
	out *draft
}

func (r patientReader) Read(into []byte) (int, error) {
	if r.onceBegun > 0 && r.out.text.Len()+r.out.reasoning.Len()+len(r.out.calls) > 0 {
		r.Limit(r.onceBegun)
		r.onceBegun = 0
	}
	return r.in.Read(into)
}
