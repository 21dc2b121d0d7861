package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/egress"
	"outrigger/wasm/llm"
)

const maxOverflows = 3

// askModel makes one request that fits the budget, and records the reply.
func (r *runner) askModel(ctx context.Context) error {
	ctx, cancel := r.inRunTime(ctx)
	defer cancel()
	endpoint, err := r.endpoint()
	if err != nil {
		return err
	}
	if err := r.offerForeign(ctx); err != nil {
		return err
	}
	for overflows := 0; ; overflows++ {
		size, err := r.fit(ctx, endpoint)
		if err != nil {
			return err
		}
		refusal := r.request(ctx, endpoint, size)
		if !errors.Is(refusal, llm.ErrOverflow) || overflows == maxOverflows {
			return refusal
		}
		if shrank, err := r.shrink(ctx); !shrank {
			return cmp.Or(err, refusal)
		}
	}
}

func (r *runner) request(ctx context.Context, endpoint settings.Endpoint, size int) error {
	request := llm.Request{
		System:      r.thread().System,
		Messages:    r.history.messages(r.rounds(), llm.SeesImages(endpoint.Model), r.engine.Browser),
		Tools:       r.offeredTools(),
		Temperature: r.temperature(),
	}
	reply, err := r.stream(ctx, endpoint, request, size)
	if reply == nil {
		return err
	}
	return cmp.Or(r.record(events.Event{Reply: r.withFollowUps(reply)}), err)
}

// stream makes a request that the user watches. With an error, there is a reply only if there is something to record.
func (r *runner) stream(ctx context.Context, endpoint settings.Endpoint, request llm.Request, size int) (*events.Reply, error) {
	if err := r.afford(endpoint, request); err != nil {
		return nil, err
	}
	draft := &keptDraft{}
	if r.threadID == "" {
		draft.shown = r.draftWatcher()
	}
	answer, exchange, err := r.exchange(ctx, events.ForStep, endpoint, request, draft)
	exchange.Size = size
	reply := &events.Reply{
		Text: answer.Text, Reasoning: answer.Reasoning, Calls: r.withUniqueIDs(answer.Calls), Native: answer.Native,
		Truncated: answer.Truncated, Exchange: exchange,
	}
	switch {
	case err != nil:
		if reply.Text, reply.Abandoned = draft.text.String(), true; reply.Text == "" {
			return nil, err
		}
		reply.Exchange.Usage = usageOf(endpoint, request, llm.Reply{Text: reply.Text})
	case strings.TrimSpace(reply.Text) == "" && len(reply.Calls) == 0:
		reply.Text, reply.Abandoned, err = "", true, problemEmptyReply
		if reply.Truncated {
			reply.Truncated, err = false, problemOutputSpent
		}
	}
	return reply, err
}

// exchange makes one request with the chat unlocked, and describes it for the journal.
func (r *runner) exchange(ctx context.Context, purpose events.Purpose, endpoint settings.Endpoint, request llm.Request, watch llm.Watcher) (reply llm.Reply, exchange events.Exchange, err error) {
	limits, began := budgetOf(endpoint), time.Now()
	request.MaxOutput, request.Timeout = limits.Output, seconds(r.settings().Limits.RequestSeconds)
	ctx = r.fromHere(ctx)
	errand := r.errand(string(purpose))
	errand.Sent = new(string)
	r.waiting(func() { reply, err = r.engine.Connect(endpoint).Complete(egress.For(ctx, errand), request, watch) })
	exchange = events.Exchange{
		Model: endpoint.Model.Name, Day: time.Now().Format(time.DateOnly), Millis: time.Since(began).Milliseconds(), Temperature: request.Temperature,
		Messages: len(request.Messages), Tools: len(request.Tools), Limit: limits.Request, Window: limits.Window, Sent: *errand.Sent,
	}
	if err != nil {
		return reply, exchange, cmp.Or(context.Cause(ctx), err)
	}
	exchange.Usage, exchange.Unmasked = usageOf(endpoint, request, reply), reply.Unmasked
	return reply, exchange, nil
}

var (
	usableCallID = regexp.MustCompile(`^\w[\w.:-]{0,127}$`)
	// ownCallID matches the IDs that the core makes up, which a model may imitate.
	ownCallID = regexp.MustCompile(`^(step\d|` + undoPrefix + `)`)
)

// withUniqueIDs replaces the IDs that a provider left out or used before.
func (r *runner) withUniqueIDs(calls []events.Call) []events.Call {
	seen := map[string]bool{}
	for i, call := range calls {
		if !usableCallID.MatchString(call.ID) || ownCallID.MatchString(call.ID) || seen[call.ID] || r.Calls[call.ID] != nil {
			calls[i].ID = r.newCallID(i)
		}
		seen[calls[i].ID] = true
	}
	return calls
}

// newCallID names the call at that index in the next event.
func (s *session) newCallID(index int) string {
	return fmt.Sprintf("step%d_%d", len(s.Events)+1, index)
}

// keptDraft keeps the text that has streamed in, so that Stop does not lose it.
type keptDraft struct {
	// shown is nil for a subtask, whose replies appear only when they are whole.
	shown llm.Watcher
	text  strings.Builder
}

func (d *keptDraft) Text(delta string) {
	d.text.WriteString(delta)
	if d.shown != nil {
		d.shown.Text(delta)
	}
}

func (d *keptDraft) Reasoning(delta string) {
	if d.shown != nil {
		d.shown.Reasoning(delta)
	}
}

func (d *keptDraft) Restart(why i18n.Text) {
	d.text.Reset()
	if d.shown != nil {
		d.shown.Restart(why)
	}
}
