package llm

import (
	"cmp"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/wasm/http"
)

// responsesProtocol is OpenAI's Responses API, used so that the server stores nothing.
type responsesProtocol struct{}

func (responsesProtocol) path() string { return "/responses" }

func (responsesProtocol) authorize(header http.Header, to target) { to.authorizeAsOpenAI(header) }

func (responsesProtocol) open(request Request, d dialect, stream bool) []byte {
	fields := commonFields(request, d, stream, func(tool Tool) any {
		// Strict, the default here, would make every parameter required.
		return object{"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Schema, "strict": false}
	})
	fields["store"] = false
	if request.System != "" {
		fields["instructions"] = request.System
	}
	if !d.has(refusesInclude) {
		fields["include"] = []string{"reasoning.encrypted_content"}
	}
	if d.limitsOutput() {
		fields["max_output_tokens"] = request.outputLimit()
	}
	addResponsesEffort(fields, request, d)
	return openList(fields, "input")
}

func (responsesProtocol) join(body []byte, messages []*encoding) []byte {
	return joinInOrder(body, messages)
}

func (responsesProtocol) encode(message *Message, d dialect) encoding {
	switch message.Role {
	case Assistant:
		return encoding{items: marshal(replay(message, d.nativeOf(message), responsesText, func(call events.Call) any {
			return object{"type": "function_call", "call_id": d.callID(call.ID), "name": safeName(call.Tool), "arguments": safeArgs(call.Args)}
		})...)}
	case ToolRole:
		return encoding{items: marshal(object{"type": "function_call_output", "call_id": d.callID(message.CallID), "output": responsesContent(message)})}
	default:
		return encoding{items: marshal(object{"role": "user", "content": responsesContent(message)})}
	}
}

func responsesText(text, phase string) any {
	item := object{"role": "assistant", "content": text}
	if phase != "" {
		item["phase"] = phase
	}
	return item
}

func responsesContent(message *Message) any {
	if len(message.Images) == 0 {
		return orBlank(message.Text)
	}
	parts := []object{{"type": "input_text", "text": orBlank(message.Text)}}
	for _, image := range message.Images {
		parts = append(parts, object{"type": "input_image", "image_url": image.dataURL(), "detail": "auto"})
	}
	return parts
}

// responsesParser shows deltas as they come, and takes calls and reasoning from finished items only.
type responsesParser struct {
	out   *draft
	items []gjson.Result
	slots []slot
}

func (responsesProtocol) parser(out *draft) parser { return &responsesParser{out: out} }

func (p *responsesParser) event(data gjson.Result) error {
	switch data.Get("type").Str {
	case "response.refusal.delta":
		p.out.addRefusal(data.Get("delta").Str)
	case "response.output_text.delta":
		p.out.addText(data.Get("delta").Str)
	case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		p.out.addReasoning(data.Get("delta").Str)
	case "response.reasoning_summary_part.added":
		p.out.breakReasoning()
	case "response.output_item.done":
		p.items = append(p.items, data.Get("item"))
	case "response.completed", "response.incomplete", "response.failed":
		return p.finish(data.Get("response"))
	}
	return nil
}

func (p *responsesParser) whole(body gjson.Result) error {
	if !body.Get("output").IsArray() {
		return errForeign
	}
	return p.finish(body)
}

func (p *responsesParser) finish(response gjson.Result) error {
	if err := errorIn(response); err != nil {
		return err
	}
	if status := response.Get("status").Str; status == "failed" || status == "cancelled" {
		return newServerError(http.StatusBadGateway, "The response is "+status+".")
	}
	usage := response.Get("usage")
	p.out.usage = events.Usage{
		Input: count(usage, "input_tokens"), Cached: count(usage, "input_tokens_details.cached_tokens"), Output: count(usage, "output_tokens"),
		CacheWrite: count(usage, "input_tokens_details.cache_write_tokens"),
	}
	p.out.filtered = p.out.filtered || response.Get("incomplete_details.reason").Str == "content_filter"
	p.out.truncated = response.Get("status").Str == "incomplete" && !p.out.filtered
	p.out.finished, p.out.closed = true, true
	if output := response.Get("output").Array(); len(output) > 0 {
		p.items = output
	}
	textShown, reasoningShown := p.out.text.Len() > 0, p.out.reasoning.Len() > 0
	for _, item := range p.items {
		switch item.Get("type").Str {
		case "reasoning":
			p.readReasoning(item, reasoningShown)
		case "message":
			p.readMessage(item, textShown)
		case "function_call":
			if err := p.readCall(item); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *responsesParser) readReasoning(item gjson.Result, shown bool) {
	// Without its content, the server would look the item up in a store that we turned off.
	if item.Get("encrypted_content").Str != "" || len(item.Get("content").Array()) > 0 {
		p.slots = append(p.slots, slot{Reasoning: raw(item)})
	}
	if shown {
		return
	}
	for _, part := range append(item.Get("summary").Array(), item.Get("content").Array()...) {
		p.out.breakReasoning()
		p.out.addReasoning(part.Get("text").Str)
	}
}

func (p *responsesParser) readMessage(item gjson.Result, shown bool) {
	place := slot{Phase: item.Get("phase").Str}
	for _, part := range item.Get("content").Array() {
		text := cmp.Or(part.Get("text").Str, part.Get("refusal").Str)
		place.Text += len(text)
		p.out.filtered = p.out.filtered || part.Get("refusal").Str != ""
		if !shown {
			p.out.addText(text)
		}
	}
	p.slots = append(p.slots, place)
}

func (p *responsesParser) readCall(item gjson.Result) error {
	call, err := p.out.addCall(item.Get("call_id").Str, item.Get("name").Str)
	if err != nil {
		return err
	}
	call.args.WriteString(argsText(item.Get("arguments")))
	call.cutOff = item.Get("status").Str == "incomplete"
	p.slots = append(p.slots, slot{Call: true})
	return nil
}

func (p *responsesParser) native() any { return layoutToKeep(p.slots) }
