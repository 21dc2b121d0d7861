package consult

import (
	"context"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// problemFiltered keeps half a summary from passing for a whole one.
var problemFiltered = i18n.Fail("filtered",
	"The provider's content filter, or a refusal by the model, ended the reply. Reword the request, or choose another model.",
	"服务商的内容过滤或模型的拒绝中止了回复。请换个说法，或换一个模型。")

// LightCall is a request with no tools and no history.
type LightCall struct {
	Purpose      events.Purpose
	About        string
	System, Text string
	Images       []llm.Image
	// Endpoint is the helper model's unless it is set.
	Endpoint *settings.Endpoint
}

// Help makes a light call and records it. A run can do without any of them, so one
// that fails gives "": the only errors are those that end the run anyway.
func (m *Models) Help(ctx context.Context, r run.Handle, call LightCall) (string, error) {
	endpoint, err := profile.HelperEndpoint(r)
	if err != nil {
		return "", err
	}
	if call.Endpoint != nil {
		endpoint = *call.Endpoint
	}
	endpoint = studied(ctx, r, endpoint)
	room := profile.BudgetOf(endpoint).Request - 2*MessageTokens - len(call.Images)*ImageTokens
	system := r.Counter().Cut(call.System, room/2)
	text := r.Counter().Cut(call.Text, room-min(len(system), room/2))
	request := llm.Request{System: system, Messages: []*llm.Message{{Role: llm.User, Text: text, Images: call.Images}}}

	helped := &events.Helped{Purpose: call.Purpose, About: call.About, Exchange: events.Exchange{Model: endpoint.Model.Name}}
	if err = afford(r, endpoint, request); err == nil {
		limited, cancel := run.InRunTime(ctx, r)
		defer cancel()
		var reply llm.Reply
		reply, helped.Exchange, err = m.exchange(limited, r, call.Purpose, endpoint, request, nil)
		if helped.Text = strings.TrimSpace(reply.Text); reply.Filtered {
			helped.Text, err = "", problemFiltered
		}
	}
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		helped.Problem = i18n.AsProblem(err)
	}
	return helped.Text, r.Record(events.Event{Helped: helped})
}
