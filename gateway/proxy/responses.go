package proxy

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
)

// responses is OpenAI's Responses API, which some models need in order to call tools while they reason.
type responses struct{}

func (responses) path() string { return "responses" }

func (responses) endsWithDone() bool { return false }

// check keeps out what the provider stores. All users share its key, so one could name another's answer or a blocked
// one, and neither the record nor the limits would see that text.
func (responses) check(request gjson.Result) error {
	stored := ""
	for name, value := range request.ForEach {
		switch name.Str {
		case "previous_response_id", "conversation", "background":
			if value.Type != gjson.Null && value.Type != gjson.False {
				stored = name.Str
			}
		case "input":
			for _, item := range value.Array() {
				if kind := item.Get("type").Str; kind == "item_reference" || kind == "" && item.Get("id").Exists() && !item.Get("role").Exists() {
					stored = "item_reference"
				}
			}
		}
	}
	if stored == "" {
		return nil
	}
	return gateway.Fail(gateway.CodeBadRequest,
		"The gateway does not take “%s”, which relies on what the provider stores. Leave it out, and send the whole conversation as input.",
		"网关不接受“%s”，因为它依赖服务商保存的内容。请去掉它，并在 input 中发送完整的对话。", stored)
}

func (responses) frame(stream []byte, event gjson.Result) []byte {
	if kind := event.Get("type").Str; kind != "" && !strings.ContainsAny(kind, "\r\n") {
		stream = append(stream, "event: "+kind+"\n"...)
	}
	return appendData(stream, event.Raw)
}

// read takes the deltas, and also each event that gives a part, an item or the response in full: a server need not have
// streamed what those hold.
func (responses) read(event gjson.Result) (found reading) {
	kind, response := event.Get("type").Str, event
	if inner := event.Get("response"); inner.IsObject() {
		response = inner
	}
	switch {
	case kind == "error":
		return reading{failure: `{"error":` + cmp.Or(event.Get("error").Raw, event.Raw) + `}`}
	case isFailure(response) || response.Get("status").Str == "failed":
		// The output that it may hold has not been filtered.
		reported := response.Get("error")
		if reported.Type == gjson.Null {
			return reading{failure: `{"error":{"message":"The response failed."}}`}
		}
		return reading{failure: `{"error":` + reported.Raw + `}`}
	}
	found.inputTokens, found.outputTokens = response.Get("usage.input_tokens").Int(), response.Get("usage.output_tokens").Int()
	found.finished = kind == "response.completed" || kind == "response.incomplete"

	place := event.Get("output_index").Raw + " " + event.Get("content_index").Raw + " " + event.Get("summary_index").Raw
	label, item := labelOf(kind), event.Get("item")
	switch delta := event.Get("delta"); {
	case delta.Exists():
		found.add(piece{strand: place, label: label, text: delta.String()})
	case kind == "response.output_item.added" && item.Get("name").Exists():
		// Its arguments follow in the same strand.
		found.add(piece{strand: place, label: callLabel, text: callText(item)})
	default:
		found.addPart(event, label)
		found.addPart(event.Get("part"), labelOf(event.Get("part.type").Str))
		found.addItem(item)
	}
	for _, item := range response.Get("output").Array() {
		found.addItem(item)
	}
	return found
}

const callLabel = "[call] "

// labelOf goes by the type of an event, an item or a part.
func labelOf(kind string) string {
	switch {
	case strings.Contains(kind, "reasoning"), strings.Contains(kind, "summary"):
		return "[reasoning] "
	case strings.Contains(kind, "refusal"):
		return "[refusal] "
	case strings.Contains(kind, "call"):
		return callLabel
	}
	return ""
}

func argumentsOf(call gjson.Result) string {
	return call.Get("arguments").String() + call.Get("input").Str + call.Get("code").Str
}

func callText(call gjson.Result) string {
	return strings.TrimPrefix(call.Get("name").Str+" "+argumentsOf(call), " ")
}

func (r *reading) add(p piece) {
	if p.text != "" {
		p.strand, p.isJSON = p.label+p.strand, p.label == callLabel
		r.pieces = append(r.pieces, p)
	}
}

func (r *reading) addPart(part gjson.Result, label string) {
	r.add(piece{label: label, text: part.Get("text").Str + part.Get("refusal").Str, whole: true})
	r.add(piece{label: callLabel, text: callText(part), whole: true})
}

func (r *reading) addItem(item gjson.Result) {
	r.addPart(item, "")
	for _, part := range append(item.Get("summary").Array(), item.Get("content").Array()...) {
		r.addPart(part, cmp.Or(labelOf(item.Get("type").Str), labelOf(part.Get("type").Str)))
	}
}
