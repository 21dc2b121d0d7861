// Package consult makes a run's requests to models: within its time and its caps, masked, and described for the journal.
package consult

import (
	"cmp"
	"context"
	"errors"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/egress"
	"outrigger/wasm/gate"
	"outrigger/wasm/llm"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// Models reaches the user's models.
type Models struct {
	// Connect returns a client for the endpoint, which goes through the guard.
	Connect func(settings.Endpoint) llm.Model
	// Draft returns where a chat's reply should go as it streams in.
	Draft func(chat string) llm.Watcher
}

// For marks the requests that are made under ctx as the thread's, for masking, the audit trail and a team gateway.
func For(ctx context.Context, r run.Journal, errand egress.Errand) context.Context {
	page := ""
	for thread := range r.Thread().Lineage() {
		page = cmp.Or(page, thread.Page)
	}
	if gate.Closed(r.Settings().Locks, page) {
		page = ""
	}
	return egress.For(llm.From(ctx, r.State().ID, page), errand)
}

// exchange makes one request with the chat unlocked, and describes it for the journal.
func (m *Models) exchange(ctx context.Context, r run.Handle, purpose events.Purpose, endpoint settings.Endpoint, request llm.Request, watch llm.Watcher) (reply llm.Reply, exchange events.Exchange, err error) {
	limits, began := profile.BudgetOf(endpoint), time.Now()
	request.MaxOutput, request.Timeout = profile.MaxOutput(endpoint), settings.Seconds(r.Settings().Limits.RequestSeconds)
	errand := run.ErrandOf(r, string(purpose))
	errand.Sent = new(string)
	ctx = For(ctx, r, errand)
	r.Waiting(func() { reply, err = m.Connect(endpoint).Complete(ctx, request, watch) })
	exchange = events.Exchange{
		Model: endpoint.Model.Name, Day: time.Now().Format(time.DateOnly), Millis: time.Since(began).Milliseconds(), Temperature: request.Temperature,
		Effort: request.Effort, Messages: len(request.Messages), Tools: len(request.Tools), Limit: limits.Request, Window: limits.Window, Sent: *errand.Sent,
	}
	if errors.Is(err, llm.ErrOverflow) {
		r.Directory().Doubt(endpoint)
	}
	if err != nil {
		return reply, exchange, cmp.Or(context.Cause(ctx), err)
	}
	exchange.Usage, exchange.Unmasked = usageOf(endpoint, request, reply), reply.Unmasked
	return reply, exchange, nil
}
