package llm

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/wasm/http"
)

type chatParser struct {
	out     *draft
	content thinkSplitter
	// thoughts holds the reasoning under each field name that the server used for it.
	thoughts        map[string]*strings.Builder
	details, blocks reasoningDetails
	extra           json.RawMessage
}

func (chatProtocol) parser(out *draft) parser {
	return &chatParser{out: out, content: thinkSplitter{out: out}, thoughts: map[string]*strings.Builder{}}
}

func (p *chatParser) whole(body gjson.Result) error {
	choices := body.Get("choices")
	if !choices.IsArray() {
		return errForeign
	}
	if !choices.Get("0.message").IsObject() {
		return newServerError(http.StatusBadGateway, "The response has no choices.")
	}
	return p.event(body)
}

func (p *chatParser) event(data gjson.Result) error {
	p.out.mayEndUnfinished = true
	if usage := data.Get("usage"); count(usage, "prompt_tokens", "completion_tokens") > 0 {
		p.out.usage = events.Usage{
			Input:      count(usage, "prompt_tokens"),
			Cached:     count(usage, "prompt_tokens_details.cached_tokens", "prompt_cache_hit_tokens", "cached_tokens"),
			CacheWrite: count(usage, "prompt_tokens_details.cache_write_tokens", "cache_creation_input_tokens"),
			Output:     count(usage, "completion_tokens"),
		}
	}
	choice := data.Get("choices.0")
	if err := errorIn(choice); err != nil {
		return err
	}
	delta, complete := choice.Get("delta"), false
	if !delta.IsObject() {
		delta, complete = choice.Get("message"), true
	}
	p.readReasoning(delta)
	p.readContent(delta.Get("content"))
	p.out.addRefusal(delta.Get("refusal").Str)
	for _, call := range delta.Get("tool_calls").Array() {
		if err := p.readCall(call, complete); err != nil {
			return err
		}
	}
	return p.readFinish(choice.Get("finish_reason").Str)
}

func (p *chatParser) readFinish(reason string) error {
	switch strings.ToLower(reason) {
	case "":
		return nil
	case "error", "insufficient_system_resource", "abort", "network_error":
		return newServerError(http.StatusBadGateway, "The model stopped: "+reason)
	case "model_context_window_exceeded":
		return newServerError(http.StatusBadRequest, "The model stopped: "+reason)
	case "length", "model_length":
		p.out.truncated = true
	// Gateways pass on their providers' own words for it.
	case "content_filter", "content_filtered", "refusal", "sensitive", "safety", "recitation", "prohibited_content", "blocklist", "spii", "guardrail_intervened":
		p.out.filtered = true
	}
	p.out.finished = true
	return nil
}

func (p *chatParser) readReasoning(delta gjson.Result) {
	// A server may send the same words under several names.
	shown := ""
	for _, field := range []string{"reasoning_content", "reasoning"} {
		if text := delta.Get(field).Str; text != "" {
			if p.thoughts[field] == nil {
				p.thoughts[field] = &strings.Builder{}
			}
			p.thoughts[field].WriteString(text)
			shown = text
		}
	}
	var detailed strings.Builder
	for _, detail := range delta.Get("reasoning_details").Array() {
		detailed.WriteString(p.details.add(detail))
	}
	for _, block := range delta.Get("thinking_blocks").Array() {
		// Its words come as reasoning_content too.
		p.blocks.add(block)
	}
	p.out.addReasoning(cmp.Or(shown, detailed.String()))
	if extra := delta.Get("extra_content"); extra.IsObject() {
		p.extra = raw(extra)
	}
}

func (p *chatParser) readContent(content gjson.Result) {
	if !content.IsArray() {
		p.content.write(content.Str)
		return
	}
	for _, part := range content.Array() {
		for _, thought := range part.Get("thinking.#.text").Array() {
			p.out.addReasoning(thought.Str)
		}
		p.content.write(part.Get("text").Str)
	}
}

// readCall takes a piece of a tool call, or a complete one.
func (p *chatParser) readCall(delta gjson.Result, complete bool) (err error) {
	piece := callPiece{
		index: delta.Get("index").String(), id: delta.Get("id").Str,
		name: delta.Get("function.name").Str, args: argsText(delta.Get("function.arguments")),
	}
	extra := delta.Get("extra_content")
	call := piece.continues(p.out.calls)
	if piece.isEmpty() && !extra.IsObject() || call != nil && piece.repeats(call) {
		return nil
	}
	if call == nil || complete || piece.follows(call) {
		if call, err = p.out.addCall("", ""); err != nil {
			return err
		}
	}
	call.index, call.id = cmp.Or(call.index, piece.index), cmp.Or(call.id, piece.id)
	if piece.name != call.name && len(call.name) < maxNameLength {
		call.name += piece.name
	}
	call.args.WriteString(piece.args)
	if extra.IsObject() {
		call.extra = raw(extra)
	}
	return nil
}

// callPiece is a streamed part of a call. Servers leave out the index or the ID, or give every call the same.
type callPiece struct{ index, id, name, args string }

func (c callPiece) isEmpty() bool { return c.id == "" && c.name == "" && c.args == "" }

// continues returns the call that the piece belongs to, unless it follows it.
func (c callPiece) continues(calls []*draftCall) *draftCall {
	for _, call := range slices.Backward(calls) {
		if c.index != "" && call.index == c.index || c.index == "" && c.id != "" && call.id == c.id {
			return call
		}
	}
	if len(calls) == 0 {
		return nil
	}
	if last := calls[len(calls)-1]; c.index == "" || c.isEmpty() || last.name == "" && last.id == "" {
		return last
	}
	return nil
}

// repeats is true of a call that is sent again whole. Taking it for a new one would run it twice.
func (c callPiece) repeats(call *draftCall) bool {
	return c.id != "" && c.id == call.id && c.name == call.name && c.args == call.args.String() && isObject(c.args)
}

// follows is true of a piece that starts the next call.
func (c callPiece) follows(call *draftCall) bool {
	switch {
	case c.name == "" || call.name == "":
		return false
	case c.id != "" && call.id != "" && c.id != call.id, c.index == "" && c.name != call.name:
		return true
	}
	startsAfresh := c.id == "" && c.index == "" || strings.HasPrefix(c.args, "{")
	return startsAfresh && strings.HasSuffix(call.args.String(), "}") && isObject(call.args.String())
}

func (p *chatParser) native() any {
	p.content.flush()
	// Nothing says which call was under way at the limit, and some servers mend its JSON.
	if last := len(p.out.calls) - 1; p.out.truncated && last >= 0 {
		p.out.calls[last].cutOff = true
	}
	// A signature that no call followed is not a call.
	p.out.calls = slices.DeleteFunc(p.out.calls, func(call *draftCall) bool { return call.name == "" && call.args.Len() == 0 })
	fields := object{}
	for name, thought := range p.thoughts {
		fields[name] = thought.String()
	}
	if len(p.details) > 0 {
		fields["reasoning_details"] = p.details.merged()
	}
	if len(p.blocks) > 0 {
		fields["thinking_blocks"] = p.blocks.asBlocks()
	}
	if p.extra != nil {
		fields["extra_content"] = p.extra
	}
	signed, extras := false, make([]json.RawMessage, len(p.out.calls))
	for i, call := range p.out.calls {
		extras[i], signed = call.extra, signed || call.extra != nil
	}
	switch {
	case signed:
		return object{"fields": fields, "calls": extras}
	case len(fields) > 0:
		return object{"fields": fields}
	}
	return nil
}
