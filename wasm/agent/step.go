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
	"outrigger/wasm/budget"
	"outrigger/wasm/llm"
)

const (
	maxOverflows = 3
	// bytesPerToken is only for showing usage that a provider did not report.
	bytesPerToken = 4
)

func (r *runner) endpoint() (settings.Endpoint, error) {
	current := r.settings()
	endpoint, ok := current.Endpoint(current.Model)
	if !ok {
		return endpoint, problemNoModel
	}
	return endpoint, nil
}

func budgetOf(endpoint settings.Endpoint) budget.Budget {
	return budget.For(llm.Window(endpoint.Model, endpoint.Provider))
}

// askModel makes one request that fits the budget, and records the reply.
func (r *runner) askModel(ctx context.Context) error {
	ctx, cancel := r.inRunTime(ctx)
	defer cancel()
	endpoint, err := r.endpoint()
	if err != nil {
		return err
	}
	if err := r.offerTools(); err != nil {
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
	limits := budgetOf(endpoint)
	request := llm.Request{
		System:    r.thread().System,
		Messages:  r.history.messages(r.thread(), llm.SeesImages(endpoint.Model), r.engine.Browser),
		MaxOutput: limits.Output,
		Timeout:   seconds(r.settings().Limits.RequestSeconds),
	}
	for _, spec := range r.thread().Tools {
		request.Tools = append(request.Tools, llm.Tool(spec))
	}
	draft := &keptDraft{Watcher: r.engine.Observer.Draft(r.ID)}
	began := time.Now()
	var answer llm.Reply
	var err error
	r.waiting(func() { answer, err = r.engine.Connect(endpoint).Complete(ctx, request, draft) })

	reply := &events.Reply{
		Text: answer.Text, Reasoning: answer.Reasoning, Calls: r.withUniqueIDs(answer.Calls), Native: answer.Native, Truncated: answer.Truncated,
		Exchange: events.Exchange{
			Model: endpoint.Model.Name, Millis: time.Since(began).Milliseconds(), Usage: answer.Usage,
			Messages: len(request.Messages), Tools: len(request.Tools), Size: size, Limit: limits.Request, Window: limits.Window,
		},
	}
	switch {
	case err != nil:
		err = cmp.Or(context.Cause(ctx), err)
		if reply.Text, reply.Abandoned = draft.text.String(), true; reply.Text == "" {
			return err
		}
	case strings.TrimSpace(reply.Text) == "" && len(reply.Calls) == 0:
		reply.Text, reply.Abandoned, err = "", true, problemEmptyReply
	}
	if reply.Exchange.Usage == (events.Usage{}) {
		reply.Exchange.Usage = estimateUsage(request, reply.Text+reply.Reasoning, reply.Calls)
	}
	return cmp.Or(r.record(events.Event{Reply: reply}), err)
}

func estimateUsage(request llm.Request, text string, calls []events.Call) events.Usage {
	size := func(text string, calls []events.Call) int {
		bytes := len(text)
		for _, call := range calls {
			bytes += len(call.Tool) + len(call.Args)
		}
		return bytes
	}
	input := len(request.System)
	for _, tool := range request.Tools {
		input += len(tool.Name) + len(tool.Description) + len(tool.Schema)
	}
	for _, message := range request.Messages {
		input += size(message.Text, message.Calls)
	}
	return events.Usage{Input: input / bytesPerToken, Output: size(text, calls)/bytesPerToken + 1, Estimated: true}
}

var usableCallID = regexp.MustCompile(`^\w[\w.:-]{0,127}$`)

// withUniqueIDs replaces the IDs that a provider left out or used before.
func (r *runner) withUniqueIDs(calls []events.Call) []events.Call {
	seen := map[string]bool{}
	for i, call := range calls {
		if !usableCallID.MatchString(call.ID) || seen[call.ID] || r.Calls[call.ID] != nil {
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
	llm.Watcher
	text strings.Builder
}

func (d *keptDraft) Text(delta string) {
	d.text.WriteString(delta)
	d.Watcher.Text(delta)
}

func (d *keptDraft) Restart(why i18n.Text) {
	d.text.Reset()
	d.Watcher.Restart(why)
}
