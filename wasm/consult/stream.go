package consult

import (
	"context"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/llm"
	"outrigger/wasm/run"
)

var (
	problemEmptyReply = i18n.Fail("empty_reply",
		"The model's reply was empty. Resume to ask again, or try another model.", "模型的回复为空。可点击继续重试，或换一个模型。")
	problemOutputSpent = i18n.Fail("output_spent",
		"The model reached its output limit before it finished an answer or a call. Resume to ask again, or raise the limit on its server.",
		"模型还没写完回答或调用就达到了输出上限。可点击继续重试，或在模型服务端提高上限。")
)

// Stream makes a request of that size, which the user watches if shown is set.
// With an error, there is a reply only if there is something to record.
func (m *Models) Stream(ctx context.Context, r run.Handle, endpoint settings.Endpoint, request llm.Request, size int, shown llm.Watcher) (*events.Reply, error) {
	if err := afford(r, endpoint, request); err != nil {
		return nil, err
	}
	draft := &keptDraft{shown: shown}
	answer, exchange, err := m.exchange(ctx, r, events.ForStep, endpoint, request, draft)
	exchange.Size = size
	reply := &events.Reply{
		Text: answer.Text, Reasoning: answer.Reasoning, Calls: r.State().WithUniqueIDs(answer.Calls), Native: answer.Native,
		Truncated: answer.Truncated, Filtered: answer.Filtered, Exchange: exchange,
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
