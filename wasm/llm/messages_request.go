package llm

import (
	"encoding/json"

	"outrigger/shared/events"
	"outrigger/wasm/http"
)

const defaultMaxOutput = 4096

// messagesProtocol is Anthropic's Messages API.
type messagesProtocol struct{}

func (messagesProtocol) path() string { return "/messages" }

func (messagesProtocol) authorize(header http.Header, to target) {
	header.Set("anthropic-version", "2023-06-01")
	header.Set("anthropic-dangerous-direct-browser-access", "true")
	if to.beta != "" {
		header.Set("anthropic-beta", to.beta)
	}
	if to.key != "" {
		header.Set("x-api-key", to.key)
	}
}

var breakpoint = object{"type": "ephemeral"}

func (messagesProtocol) open(request Request, d dialect, stream bool) []byte {
	fields := commonFields(request, d, stream, func(tool Tool) any {
		return object{"name": tool.Name, "description": tool.Description, "input_schema": tool.Schema}
	})
	fields["max_tokens"] = request.outputLimit()
	addMessagesEffort(fields, request, d)
	// One breakpoint keeps the tools and the system prompt for other chats. The server moves the
	// top-level one to the last message, so that no message's bytes change from step to step.
	system := object{"type": "text", "text": request.System}
	if !d.has(refusesCache) {
		system["cache_control"] = breakpoint
	}
	if request.System != "" {
		fields["system"] = []object{system}
	}
	if !d.has(refusesAutomaticCache | refusesCache) {
		fields["cache_control"] = breakpoint
	}
	return openList(fields, "messages")
}

// join makes one turn of each run of messages from the same side: a turn must hold the results of all its calls.
func (messagesProtocol) join(body []byte, messages []*encoding) []byte {
	fromAssistant := func(i int) bool { return messages[i].of.Role == Assistant }
	for i, message := range messages {
		switch {
		case i > 0 && fromAssistant(i) == fromAssistant(i-1):
		case fromAssistant(i):
			body = appendItems(body, []byte(`{"role":"assistant","content":[`))
		default:
			body = appendItems(body, []byte(`{"role":"user","content":[`))
		}
		body = appendItems(body, message.items)
		if i+1 == len(messages) || fromAssistant(i) != fromAssistant(i+1) {
			body = append(body, "]}"...)
		}
	}
	return body
}

func (messagesProtocol) encode(message *Message, d dialect) encoding {
	switch message.Role {
	case Assistant:
		return encoding{items: marshal(replay(message, d.nativeOf(message), textBlock, func(call events.Call) any {
			return object{"type": "tool_use", "id": d.callID(call.ID), "name": safeName(call.Tool), "input": json.RawMessage(safeArgs(call.Args))}
		})...)}
	case ToolRole:
		return encoding{items: marshal(object{"type": "tool_result", "tool_use_id": d.callID(message.CallID), "content": contentBlocks(message)})}
	default:
		return encoding{items: marshal(contentBlocks(message)...)}
	}
}

func textBlock(text, _ string) any { return object{"type": "text", "text": text} }

func contentBlocks(message *Message) []any {
	blocks := []any{textBlock(orBlank(message.Text), "")}
	for _, image := range message.Images {
		blocks = append(blocks, object{"type": "image", "source": object{"type": "base64", "media_type": image.Type, "data": image.Data}})
	}
	return blocks
}
