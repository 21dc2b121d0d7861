package llm

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
)

type messagesParser struct {
	out *draft
	// blocks are in their order, and byIndex finds the one that a delta adds to.
	blocks  []*block
	byIndex map[int64]*block
	// The API counts input in three parts that do not overlap.
	fresh, written, cached, output int
}

// block is a content block while it arrives.
type block struct {
	start               gjson.Result
	textLength          int
	thinking, signature strings.Builder
	call                *draftCall
}

func (messagesProtocol) parser(out *draft) parser {
	return &messagesParser{out: out, byIndex: map[int64]*block{}}
}

func (p *messagesParser) whole(body gjson.Result) error {
	if !body.Get("content").IsArray() {
		return errForeign
	}
	for i, content := range body.Get("content").Array() {
		if err := p.startBlock(int64(i), content); err != nil {
			return err
		}
		p.stopBlock(int64(i))
	}
	p.readUsage(body.Get("usage"))
	p.finish(body.Get("stop_reason").Str)
	return nil
}

func (p *messagesParser) event(data gjson.Result) error {
	index := data.Get("index").Int()
	switch data.Get("type").Str {
	case "message_start":
		p.readUsage(data.Get("message.usage"))
	case "content_block_start":
		return p.startBlock(index, data.Get("content_block"))
	case "content_block_delta":
		if p.byIndex[index] == nil {
			return errCut
		}
		p.extend(p.byIndex[index], data.Get("delta"))
	case "content_block_stop":
		p.stopBlock(index)
	case "message_delta":
		p.readUsage(data.Get("usage"))
		p.finish(data.Get("delta.stop_reason").Str)
	case "message_stop":
		p.out.closed = true
	}
	return nil
}

func (p *messagesParser) startBlock(index int64, content gjson.Result) (err error) {
	started := &block{start: content}
	p.blocks, p.byIndex[index] = append(p.blocks, started), started
	switch content.Get("type").Str {
	case "tool_use":
		started.call, err = p.out.addCall(content.Get("id").Str, content.Get("name").Str)
	case "thinking":
		p.out.breakReasoning()
	}
	p.extend(started, content)
	return err
}

// extend adds a delta, or what a block starts with: both name their fields alike.
func (p *messagesParser) extend(b *block, delta gjson.Result) {
	text, thinking := delta.Get("text").Str, delta.Get("thinking").Str
	b.textLength += len(text)
	p.out.addText(text)
	b.thinking.WriteString(thinking)
	p.out.addReasoning(thinking)
	b.signature.WriteString(delta.Get("signature").Str)
	if b.call != nil {
		b.call.args.WriteString(delta.Get("partial_json").Str)
	}
}

func (p *messagesParser) stopBlock(index int64) {
	if b := p.byIndex[index]; b != nil && b.call != nil && b.call.args.Len() == 0 {
		b.call.args.WriteString(argsText(b.start.Get("input")))
	}
}

func (p *messagesParser) readUsage(usage gjson.Result) {
	p.fresh = cmp.Or(count(usage, "input_tokens"), p.fresh)
	p.written = cmp.Or(count(usage, "cache_creation_input_tokens"), p.written)
	p.cached = cmp.Or(count(usage, "cache_read_input_tokens"), p.cached)
	p.output = cmp.Or(count(usage, "output_tokens"), p.output)
	p.out.usage = events.Usage{Input: p.fresh + p.written + p.cached, Cached: p.cached, CacheWrite: p.written, Output: p.output}
}

func (p *messagesParser) finish(reason string) {
	if reason == "" {
		return
	}
	p.out.finished = true
	p.out.filtered = reason == "refusal"
	p.out.truncated = reason == "max_tokens" || reason == "model_context_window_exceeded"
	// The API closes the input of a call that ran out of room, so it looks complete and is not.
	if last := len(p.blocks) - 1; p.out.truncated && last >= 0 && p.blocks[last].call != nil {
		p.blocks[last].call.cutOff = true
	}
}

func (p *messagesParser) native() any {
	var slots []slot
	for _, b := range p.blocks {
		switch kind := b.start.Get("type").Str; {
		case kind == "thinking" && (b.signature.Len() > 0 || !p.out.truncated):
			thought := object{"type": kind, "thinking": b.thinking.String(), "signature": b.signature.String()}
			slots = append(slots, slot{Reasoning: marshal(thought)})
		case kind == "redacted_thinking":
			slots = append(slots, slot{Reasoning: raw(b.start)})
		default:
			slots = append(slots, slot{Text: b.textLength, Call: b.call != nil})
		}
	}
	return layoutToKeep(slots)
}
