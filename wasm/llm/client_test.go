package llm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"outrigger/shared/settings"
)

const chat = settings.ChatCompletions

func TestRetriesThreeTimesWithBackoff(t *testing.T) {
	for _, status := range []int{408, 409, 500, 503, 529} {
		r, shown := newRig(t, chat, refuses(status, "busy")), screen{}
		_, err := r.Complete(t.Context(), hello(), &shown)
		equal(t, "detail", problemOf(t, err).Detail, fmt.Sprintf("HTTP %d: busy", status))
		equal(t, "requests", len(r.requests()), 4)
		equal(t, "pauses grow", r.pauses[0] > 0 && r.pauses[0] < r.pauses[1] && r.pauses[1] < r.pauses[2], true)
		equal(t, "last restart", strings.HasSuffix(shown.restarts[2].En, "Trying again in 2 s (3 of 3)."), true)
	}
}

func TestHonoursRetryAfter(t *testing.T) {
	r := newRig(t, chat,
		answer(429, "", "retry-after-ms", "1500", "Retry-After", "2"),
		answer(503, "", "Retry-After", "7"),
		answer(429, "", "Retry-After", time.Now().Add(time.Minute).UTC().Format(http.TimeFormat)),
		says(t, chat))
	r.mustComplete(t, hello())
	equal(t, "in milliseconds", r.pauses[0], 1500*time.Millisecond)
	equal(t, "in seconds", r.pauses[1], 7*time.Second)
	equal(t, "as a date", r.pauses[2].Round(time.Minute), time.Minute)

	r = newRig(t, chat, answer(429, "", "Retry-After", "3600"))
	_, err := r.Complete(t.Context(), hello(), nil)
	equal(t, "names a long pause", strings.Contains(problemOf(t, err).Message.En, "60 minutes"), true)
	equal(t, "requests", len(r.requests()), 1)
}

func TestAnErrorInMidStreamStartsOver(t *testing.T) {
	for _, c := range []struct {
		api    settings.API
		stream string
	}{
		{chat, chatText("Hal") + `data: {"error":{"code":502,"message":"Provider disconnected"},"choices":[{"finish_reason":"error"}]}`},
		{chat, chatText("Hal") + `data: {"choices":[{"finish_reason":"insufficient_system_resource"}]}`},
		{chat, chatText("Hal") + `error: {"code":500,"message":"slot failed"}`},
		{settings.Responses, `data: {"type":"response.failed","response":{"status":"failed","error":{"code":"server_error"}}}`},
		{settings.Messages, "event: error\n" + `data: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`},
	} {
		r, shown := newRig(t, c.api, streams(c.stream+"\n\n"), says(t, c.api)), screen{}
		reply, err := r.Complete(t.Context(), hello(), &shown)
		equal(t, "error", err, nil)
		equal(t, "text", reply.Text+shown.text, "All done.All done.")
		equal(t, "pauses", len(r.pauses), 1)
	}
}

func TestACutStreamFallsBackToOnePlainRequest(t *testing.T) {
	half := chatText("Buying") + `data: {"choices":[{"delta":{"tool_calls":[{"id":"x","function":{"name":"buy","arguments":"{\"n"}}]}}]}` + "\n\n"
	resets := func(w http.ResponseWriter, request *http.Request) {
		streams(half)(w, request)
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	}
	for name, cut := range map[string]http.HandlerFunc{
		"reset": resets, "ended": streams(half), "closed by a gateway": streams(half + "data: [DONE]\n\n"), "empty": streams(""),
	} {
		r, shown := newRig(t, chat, cut, answer(200, sample(t, "chat-plain.json"))), screen{}
		reply, err := r.Complete(t.Context(), hello(), &shown)
		equal(t, name+": error", err, nil)
		equal(t, name+": calls", fmt.Sprint(reply.Calls), fmt.Sprint(samples["chat-plain.json"].Calls))
		equal(t, name+": shown", shown.text, "On it.")
		equal(t, name+": requests", len(r.requests()), 2)
		equal(t, name+": options", r.last().body.Get("[stream,stream_options]").Raw, "[false]")
		r.mustComplete(t, hello())
		equal(t, name+": streams again", r.last().body.Get("stream").Bool(), true)
	}
}

func TestARefusedOptionIsDroppedAndRemembered(t *testing.T) {
	for _, c := range []struct {
		api                   settings.API
		complaint, path, want string
	}{
		{chat, "Unrecognized request argument supplied: stream_options", "[stream,stream_options]", "[true]"},
		{chat, "Unsupported value: 'temperature' does not support 0.2 with this model.", "[stream,temperature]", "[true]"},
		{chat, "Your organization must be verified to stream this model.", "[stream,stream_options]", "[false]"},
		{chat, "The `reasoning_content` in the thinking mode must be passed back to the API.", "messages.2.reasoning_content", `" "`},
		{chat, "Function call is missing a thought_signature in functionCall parts.",
			"messages.2.tool_calls.0.extra_content.google.thought_signature", `"skip_thought_signature_validator"`},
		{chat, "Tool call id was a but must be a-z, A-Z, 0-9, with a length of 9.",
			"[messages.2.tool_calls.0.id,messages.3.tool_call_id]", `["ca978112c","ca978112c"]`},
		{settings.Responses, "Encrypted content is not supported with this model.", "[store,include]", "[false]"},
		{settings.Responses, "Unsupported parameter: 'reasoning.summary'.", "[store,reasoning]", "[false]"},
		{settings.Messages, "adaptive thinking is not supported on this model", "thinking", `{"budget_tokens":2048,"type":"enabled"}`},
		{settings.Messages, "cache_control: Extra inputs are not permitted", "[cache_control,system.0.cache_control.type]", `["ephemeral"]`},
	} {
		r := newRig(t, c.api, refuses(400, c.complaint), says(t, c.api))
		request := hello(turnOf(looking("a"))...)
		request.Temperature = new(0.2)
		r.mustComplete(t, request)
		r.mustComplete(t, request)
		equal(t, c.complaint, r.last().body.Get(c.path).Raw, c.want)
		equal(t, "requests", len(r.requests()), 3)
		equal(t, "pauses", len(r.pauses), 0)
	}
}

func TestAServerThatRefusesItsOwnReasoningField(t *testing.T) {
	r := newRig(t, chat, streams(sample(t, "chat-openrouter.sse")), refuses(400, "property 'reasoning' is unsupported"), says(t, chat))
	r.mustComplete(t, hello(turnOf(r.mustComplete(t, hello()))...))
	equal(t, "message", r.last().body.Get("messages.2").Raw, `{"content":"You have two tabs.","role":"assistant"}`)
}

func TestRefusedThinkingStaysOutAndLaterThinkingGoesBack(t *testing.T) {
	thinks := streams(sample(t, "anthropic-tool.sse"))
	r := newRig(t, settings.Messages, thinks, refuses(400, "messages.1.content.0: Invalid `signature` in `thinking` block"), thinks)
	request := hello(turnOf(r.mustComplete(t, hello()))...)
	request.Messages = append(request.Messages, turnOf(r.mustComplete(t, request))...)
	r.mustComplete(t, request)
	equal(t, "first blocks", r.last().body.Get("[messages.1.content.0.type,messages.3.content.0.type]").Raw, `["text","thinking"]`)
	equal(t, "requests", len(r.requests()), 4)
}

func TestASilentStreamIsRetriedAndThenATimeout(t *testing.T) {
	r, request := newRig(t, chat, hangs(chatText("Hal"))), hello()
	request.Timeout = 20 * time.Millisecond
	_, err := r.Complete(t.Context(), request, nil)
	equal(t, "code", problemOf(t, err).Code, codeTimeout)
	equal(t, "retries", len(r.pauses), 3)
}

func TestAReplyIsCompleteThoughTheConnectionStaysOpen(t *testing.T) {
	for _, name := range []string{"chat-deepseek.sse", "responses-tool.sse", "anthropic-tool.sse"} {
		equal(t, name, newRig(t, apiOf(name), hangs(sample(t, name))).mustComplete(t, hello()).Text, samples[name].Text)
	}
}

func TestCancellationEndsAStreamAndAPause(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := newRig(t, chat, hangs(chatText("Hal"))).Complete(ctx, hello(), &screen{onText: cancel})
	equal(t, "in a stream", err, context.Canceled)

	ctx, cancel = context.WithCancel(t.Context())
	r := newRig(t, chat, answer(429, "", "Retry-After", "100"))
	r.sleep = func(ctx context.Context, pause time.Duration) error {
		cancel()
		return sleep(ctx, pause)
	}
	_, err = r.Complete(ctx, hello(), nil)
	equal(t, "in a pause", err, context.Canceled)
}

func TestAnEndlessResponseIsRefused(t *testing.T) {
	endless := func(piece string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, piece)
			}
		}
	}
	for _, piece := range []string{
		strings.Repeat("x", 1<<16),
		`data: {"choices":[{"delta":{"tool_calls":[{"function":{"name":"a","arguments":"{}"}}]}}]}` + "\n\n",
	} {
		r := newRig(t, chat, endless(piece))
		_, err := r.Complete(t.Context(), hello(), nil)
		equal(t, "code", problemOf(t, err).Code, codeTooLarge)
		equal(t, "retried or overflowed", len(r.pauses) > 0 || errors.Is(err, ErrOverflow), false)
	}
}
