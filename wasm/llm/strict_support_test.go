package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
)

// asked is a request as a strict server sees it.
type asked struct {
	*http.Request
	gjson.Result
}

func (a asked) api() settings.API {
	for _, api := range allAPIs {
		if strings.HasSuffix(a.URL.Path, protocols[api].path()) {
			return api
		}
	}
	return ""
}

// strict is a provider's rules, around a model that calls two tools for each question and then answers.
type strict struct {
	// refuse returns the provider's answer to a request that it does not take, or nil.
	refuse func(asked) http.HandlerFunc
	// callID names the conversation's call of that number.
	callID func(number int) string
}

// ServeHTTP holds every provider to what its protocol demands, and then to its own rules.
func (s strict) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	a := asked{request, gjson.ParseBytes(body)}
	paths := map[settings.API][2]string{
		chat:               {"messages.#.tool_calls.#.id", "messages.#.tool_call_id"},
		settings.Responses: {`input.#(type=="function_call")#.call_id`, `input.#(type=="function_call_output")#.call_id`},
		settings.Messages:  {"messages.#.content.#.id", "messages.#.content.#.tool_use_id"},
	}[a.api()]
	calls, results := a.Get(paths[0]+"|@flatten"), a.Get(paths[1]+"|@flatten")
	var respond http.HandlerFunc
	switch {
	case a.api() == "":
		respond = answer(http.StatusNotFound, "Not Found")
	case !json.Valid(body) || calls.Raw != results.Raw || hasRepeat(calls.Array()):
		respond = refuses(http.StatusBadRequest, "Each call needs a name of its own, and one result.")
	case s.refuse != nil:
		respond = s.refuse(a)
	}
	if respond == nil {
		number := len(calls.Array())
		id := fmt.Sprint("call_", number)
		if s.callID != nil {
			id = s.callID(number)
		}
		if number >= 2*strings.Count(a.Raw, "Question ") {
			id = ""
		}
		respond = streams(map[settings.API]func(asked, string) string{chat: chatTurn, settings.Responses: responsesTurn, settings.Messages: messagesTurn}[a.api()](a, id))
	}
	respond(w, request)
}

func hasRepeat(values []gjson.Result) bool {
	seen := map[string]bool{}
	for _, value := range values {
		seen[value.Str] = true
	}
	return len(seen) < len(values)
}

const tabArguments = `{"tab":"页 1"}`

func sse(events ...object) (stream string) {
	for _, event := range events {
		if kind, named := event["type"].(string); named {
			stream += "event: " + kind + "\n"
		}
		stream += "data: " + string(marshal(event)) + "\n\n"
	}
	return stream
}

// chatTurn, like the other turns, makes the call of that ID, or with none answers.
func chatTurn(a asked, id string) string {
	chunk := func(delta object, finish any) object {
		return object{"id": "c", "object": "chat.completion.chunk", "created": 1, "model": a.Get("model").Str,
			"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}}
	}
	delta, finish := object{"content": "All done."}, "stop"
	if id != "" {
		function := object{"name": "list_tabs", "arguments": tabArguments}
		delta, finish = object{"tool_calls": []object{{"index": 0, "id": id, "type": "function", "function": function}}}, "tool_calls"
	}
	last := chunk(object{}, finish)
	last["usage"] = object{"prompt_tokens": 60, "completion_tokens": 40, "total_tokens": 100}
	return sse(chunk(object{"role": "assistant", "reasoning_content": "Let me see."}, nil), chunk(delta, nil), last) + "data: [DONE]\n\n"
}

func responsesTurn(a asked, id string) string {
	thought := object{"type": "reasoning", "id": "rs_" + id, "encrypted_content": "sealed", "summary": []object{{"type": "summary_text", "text": "Let me see."}}}
	item := object{"type": "message", "id": "msg_1", "role": "assistant", "status": "completed",
		"content": []object{{"type": "output_text", "text": "All done.", "annotations": []any{}}}}
	begun := object{"type": "message", "id": "msg_1", "role": "assistant", "status": "in_progress", "content": []any{}}
	delta := object{"type": "response.output_text.delta", "item_id": "msg_1", "output_index": 1, "content_index": 0, "delta": "All done."}
	if id != "" {
		item = object{"type": "function_call", "id": "fc_1", "call_id": id, "name": "list_tabs", "arguments": tabArguments, "status": "completed"}
		begun = object{"type": "function_call", "id": "fc_1", "call_id": id, "name": "list_tabs", "arguments": "", "status": "in_progress"}
		delta = object{"type": "response.function_call_arguments.delta", "item_id": "fc_1", "output_index": 1, "delta": tabArguments}
	}
	response := func(status string, output ...object) object {
		return object{"id": "resp_1", "object": "response", "created_at": 1, "model": a.Get("model").Str, "status": status, "error": nil,
			"output": append([]object{}, output...), "usage": object{"input_tokens": 60, "output_tokens": 40, "total_tokens": 100}}
	}
	return sse(
		object{"type": "response.created", "response": response("in_progress")},
		object{"type": "response.output_item.added", "output_index": 0, "item": object{"type": "reasoning", "id": thought["id"], "summary": []any{}}},
		object{"type": "response.reasoning_summary_text.delta", "item_id": thought["id"], "output_index": 0, "summary_index": 0, "delta": "Let me see."},
		object{"type": "response.output_item.done", "output_index": 0, "item": thought},
		object{"type": "response.output_item.added", "output_index": 1, "item": begun},
		delta,
		object{"type": "response.output_item.done", "output_index": 1, "item": item},
		object{"type": "response.completed", "response": response("completed", thought, item)})
}

// signatureFor binds a thinking block to the request's tools, which is the part of the prefix that these chats change.
func signatureFor(a asked) string { return fmt.Sprint("signed-with-", a.Get("tools.#").Int()) }

func messagesTurn(a asked, id string) string {
	var blocks []object
	index := 0
	add := func(start object, deltas ...object) {
		blocks = append(blocks, object{"type": "content_block_start", "index": index, "content_block": start})
		for _, delta := range deltas {
			blocks = append(blocks, object{"type": "content_block_delta", "index": index, "delta": delta})
		}
		blocks = append(blocks, object{"type": "content_block_stop", "index": index})
		index++
	}
	if kind := a.Get("thinking.type").Str; kind == "adaptive" || kind == "enabled" {
		add(object{"type": "thinking", "thinking": "", "signature": ""},
			object{"type": "thinking_delta", "thinking": "Let me see."}, object{"type": "signature_delta", "signature": signatureFor(a)})
	}
	reason := "end_turn"
	if id == "" {
		add(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "All done."})
	} else {
		reason = "tool_use"
		add(object{"type": "tool_use", "id": id, "name": "list_tabs", "input": object{}}, object{"type": "input_json_delta", "partial_json": tabArguments})
	}
	begun := object{"id": "msg_1", "type": "message", "role": "assistant", "model": a.Get("model").Str, "content": []any{}, "usage": object{"input_tokens": 60, "output_tokens": 1}}
	return sse(slices.Concat([]object{{"type": "message_start", "message": begun}}, blocks, []object{
		{"type": "message_delta", "delta": object{"stop_reason": reason}, "usage": object{"output_tokens": 40}}, {"type": "message_stop"},
	})...)
}

// hosted is a client that takes a strict server on loopback for the provider at some address.
type hosted struct {
	*client
	// waited is the time that the client has paused for, and the server's clock.
	waited time.Duration
	mu     sync.Mutex
	// taken are the requests that the server answered, and refused counts the others.
	taken   []asked
	refused int
}

func newHosted(t *testing.T, api settings.API, address, model string, rules strict) *hosted {
	h, refuse := &hosted{}, rules.refuse
	rules.refuse = func(a asked) http.HandlerFunc {
		h.mu.Lock()
		defer h.mu.Unlock()
		if refusal := refuse(a); refusal != nil {
			h.refused++
			return refusal
		}
		h.taken = append(h.taken, a)
		return nil
	}
	server := httptest.NewServer(rules)
	t.Cleanup(server.Close)
	// Whatever the name, nothing is looked up and only the test's own server is reached.
	toServer := &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}}
	provider := settings.Provider{API: api, BaseURL: "http://" + address, APIKey: testKey}
	h.client = &client{
		endpoint: settings.Endpoint{Provider: provider, Model: settings.Model{Name: model}}, http: &http.Client{Transport: toServer}, learnt: &sync.Map{},
		sleep: func(_ context.Context, pause time.Duration) error {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.waited += pause
			return nil
		},
	}
	return h
}

func (h *hosted) last() asked {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.taken[len(h.taken)-1]
}

// converse has two questions answered in six steps, with all that a real chat does to its history: a screenshot in a result,
// a message from the user straight after one, a tool added half-way, and the core's ID in place of a repeated one.
func converse(t *testing.T, model Model, effort settings.Effort) (replies []Reply) {
	t.Helper()
	request := hello()
	request.Messages, request.Effort, request.Temperature, request.MaxOutput = nil, effort, new(0.2), 16_000
	used := map[string]bool{}
	for _, question := range []string{"Question 1", "Question 2"} {
		request.Messages = append(request.Messages, &Message{Role: User, Text: question})
		for step := range 3 {
			reply, err := model.Complete(t.Context(), request, nil)
			if err != nil {
				t.Fatalf("%s, step %d, effort %q: %v: %s", question, step, effort, err, problemOf(t, err).Detail)
			}
			if step == 2 && (reply.Text != "All done." || len(reply.Calls) > 0) || step < 2 && (len(reply.Calls) != 1 || canonical(t, reply.Calls[0].Args) != tabArguments) {
				t.Fatalf("%s, step %d: %+v", question, step, reply)
			}
			for i, call := range reply.Calls {
				if used[call.ID] {
					reply.Calls[i].ID = fmt.Sprint("step", len(replies), "_", i)
				}
				used[call.ID] = true
			}
			turn := turnOf(reply)
			switch replies = append(replies, reply); len(replies) {
			case 1:
				turn[1].Images = []Image{{Type: "image/png", Data: []byte("png")}}
			case 2:
				request.Tools = append(request.Tools, Tool{"found", "Was found.", json.RawMessage(`{"type":"object"}`)})
			case 4:
				turn = append(turn, &Message{Role: User, Text: "Only the open ones"})
			}
			request.Messages = append(request.Messages, turn...)
		}
	}
	return replies
}
