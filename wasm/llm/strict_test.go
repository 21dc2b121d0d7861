package llm

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"outrigger/shared/settings"
)

var allEfforts = []settings.Effort{"", settings.EffortOff, settings.EffortLow, settings.EffortMedium, settings.EffortHigh}

func TestAChatWithToolsSuitsEachProviderAtEachEffort(t *testing.T) {
	const inMessages, inThinking = "[thinking.type,thinking.budget_tokens,output_config.effort]", "[thinking.type,reasoning_effort]"
	for _, c := range []struct {
		api            settings.API
		address, model string
		rules          strict
		// sent is what the last request has at path, for each of allEfforts.
		path, sent string
	}{
		{settings.Responses, "api.openai.com", "gpt-5.6-sol", openAI, "[reasoning.effort]", "[] [none] [low] [medium] [high]"},
		{chat, "r.openai.azure.com", "gpt-5.6-sol", openAI, "[reasoning.effort,reasoning_effort]", "[] [none] [low] [medium] [high]"},
		{settings.Responses, "api.openai.com", "gpt-4.1", openAIWithoutReasoning, "[reasoning.effort]", "[] [] [] [] []"},
		{chat, "proxy.test/v1", "gpt-4.1", openAIWithoutReasoning, "[reasoning_effort]", "[] [] [] [] []"},
		{settings.Messages, "api.anthropic.com", "claude-opus-5-5", claude(true), inMessages,
			"[adaptive] [adaptive,low] [adaptive,low] [adaptive,medium] [adaptive,high]"},
		{settings.Messages, "cloud.test/anthropic", "claude-opus-5-5", claude(false), inMessages,
			"[adaptive] [adaptive,low] [adaptive,low] [adaptive,medium] [adaptive,high]"},
		{settings.Messages, "api.anthropic.com", "claude-haiku-4-5", olderClaude, inMessages,
			"[enabled,8000] [disabled] [enabled,2000] [enabled,8000] [enabled,12000]"},
		{chat, "openrouter.ai", "anthropic/claude-opus-5.5", openRouter(20_000), "[reasoning.effort]", "[] [low] [low] [medium] [high]"},
		{chat, "api.mistral.ai/v1", "mistral-medium", mistral, "[reasoning_effort]", "[] [none] [high] [high] [high]"},
		{chat, "proxy.test/v1", "ours", mistral, "[reasoning_effort]", "[] [none] [high] [high] [high]"},
		{chat, "api.moonshot.ai/v1", "kimi-k2.6", kimi, inThinking, "[] [disabled] [enabled,low] [enabled,medium] [enabled,high]"},
		{chat, "proxy.test/v1", "moonshotai/Kimi-K2.6", kimi, "[reasoning_effort]", "[] [none] [low] [medium] [high]"},
		{chat, "api.deepseek.com", "deepseek-flash", deepSeek, inThinking, "[] [disabled] [enabled,low] [enabled,medium] [enabled,high]"},
		{chat, "api.z.ai/api/paas/v4", "glm-5", glm(1 << 20), inThinking, "[] [disabled] [enabled,low] [enabled,medium] [enabled,high]"},
		{chat, "generativelanguage.googleapis.com", "gemini-3.1-pro", gemini, "[reasoning_effort]", "[] [low] [low] [medium] [high]"},
		{chat, "dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus", dashScope, "[enable_thinking,thinking_budget]",
			"[] [false] [true,2000] [true,8000] [true]"},
	} {
		t.Run(c.address+" "+c.model, func(t *testing.T) {
			var sent []string
			for _, effort := range allEfforts {
				h := newHosted(t, c.api, c.address, c.model, c.rules)
				converse(t, h, effort)
				sent = append(sent, strings.ReplaceAll(h.last().Get(c.path).Raw, `"`, ""))
				equal(t, "paused", h.waited, 0)
			}
			equal(t, c.path, strings.Join(sent, " "), c.sent)
		})
	}
}

func TestClaudeIsToldToDropStaleThinkingAfterOneRefusal(t *testing.T) {
	h := newHosted(t, settings.Messages, "api.anthropic.com", "claude-opus-5-5", claude(true))
	equal(t, "the last reply's thinking", converse(t, h, "")[5].Reasoning, "Let me see.")
	equal(t, "thinking sent back", len(h.last().Get("messages.#.content.#.signature|@flatten").Array()), 5)
	converse(t, h, "")
	equal(t, "refusals in two chats", h.refused, 1)
}

func TestAGatewayIsAskedInResponsesWhenItsModelNeedsThat(t *testing.T) {
	h := newHosted(t, chat, "gateway.test", "gpt-5.6-sol", openAI)
	h.endpoint.Provider.APIKey = "otg_ana_SECRET"
	converse(t, h, "")
	equal(t, "route", h.last().URL.Path, "/v1/responses")
	equal(t, "refusals, of the route and of the temperature", h.refused, 2)
}

func TestOpenRouterCachesClaudeOnlyAndEachRequestStartsWithTheLast(t *testing.T) {
	const marks = "[cache_control.type,messages.0.content.0.cache_control.type,max_tokens]"
	for model, want := range map[string]string{"anthropic/claude-opus-5.5": `["ephemeral","ephemeral",16000]`, "openai/gpt-5.6": "[16000]"} {
		h := newHosted(t, chat, "openrouter.ai", model, openRouter(20_000))
		converse(t, h, "")
		equal(t, model, h.last().Get(marks).Raw, want)
		equal(t, "refusals", h.refused, 0)
		equal(t, "prefix", strings.HasPrefix(h.taken[5].Raw, strings.TrimSuffix(h.taken[2].Raw, "]}")), true)
	}
}

func TestAReplyIsLimitedToWhatTheBalancePaysFor(t *testing.T) {
	for _, address := range []string{"openrouter.ai", "gateway.test/v1"} {
		h := newHosted(t, chat, address, "anthropic/claude-opus-5.5", openRouter(3000))
		converse(t, h, "")
		equal(t, address, h.last().Get("max_tokens").Int(), 2700)
	}
	h := newHosted(t, chat, "openrouter.ai", "anthropic/claude-opus-5.5", openRouter(367))
	_, err := h.Complete(t.Context(), hello(), nil)
	equal(t, "with too little for an answer", problemOf(t, err).Code, codeNoCredit)
	equal(t, "requests", h.refused, 1)
}

// limited refuses until the client has waited that long.
func limited(t *testing.T, wait time.Duration, refusal http.HandlerFunc) (h *hosted) {
	h = newHosted(t, chat, "provider.test/v1", "m1", strict{refuse: func(asked) http.HandlerFunc {
		if h.waited < wait {
			return refusal
		}
		return nil
	}})
	return h
}

func TestALimitByTheMinuteIsWaitedOut(t *testing.T) {
	const perMinute = "GenerateRequestsPerMinutePerProjectPerModel-FreeTier"
	h := limited(t, 26600*time.Millisecond, geminiQuota(perMinute, "26s"))
	converse(t, h, "")
	equal(t, "Gemini's pause", h.waited, 27*time.Second)

	h = limited(t, 7*time.Second, refuses(429, `litellm.RateLimitError: VertexAIException - {"error":{"details":[{"retryDelay":"7.5s"}]}}`))
	converse(t, h, "")
	equal(t, "quoted by a proxy", h.waited, 8500*time.Millisecond)

	for _, message := range []string{"You exceeded your current quota, please check your plan and billing details.", "Allocated quota exceeded."} {
		converse(t, limited(t, time.Minute, dashScopeQuota(message)), "")
	}

	h, request := limited(t, time.Minute, geminiQuota(perMinute, "59s")), hello()
	request.Brief, request.Timeout = true, time.Minute
	_, err := h.Complete(t.Context(), request, nil)
	equal(t, "a connection test", problemOf(t, err).Code, codeRateLimited)
	equal(t, "its pause", h.waited, 0)
}

func TestAQuotaThatNoPauseRenewsIsNamedAtOnce(t *testing.T) {
	for want, refusal := range map[string]http.HandlerFunc{
		"Today's quota": geminiQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "12s"),
		"out of credit": dashScopeQuota("Free allocated quota exceeded."),
	} {
		h := limited(t, time.Hour, refusal)
		_, err := h.Complete(t.Context(), hello(), nil)
		equal(t, want, strings.Contains(problemOf(t, err).Message.En, want), true)
		equal(t, "requests", h.refused, 1)
	}
}

func TestGLMsWordsForAnOverflow(t *testing.T) {
	for _, model := range []Model{
		newHosted(t, chat, "api.z.ai/api/paas/v4", "glm-5", glm(100)),
		newRig(t, chat, answer(400, `{"error":{"code":"1261","message":"Prompt 超长"}}`)),
		newRig(t, chat, streams(`data: {"choices":[{"delta":{},"finish_reason":"model_context_window_exceeded"}]}`+"\n\n")),
	} {
		_, err := model.Complete(t.Context(), hello(), nil)
		equal(t, "overflow", errors.Is(err, ErrOverflow), true)
	}
}

func TestLiteLLMsThinkingBlocksGoBackWhole(t *testing.T) {
	block := func(fields object) object {
		return object{"choices": []object{{"delta": object{"reasoning_content": fields["thinking"], "thinking_blocks": []object{fields}}}}}
	}
	r := newRig(t, chat, streams(sse(
		block(object{"type": "thinking", "thinking": "Let me ", "index": 0}), block(object{"type": "thinking", "thinking": "see.", "index": 0}),
		block(object{"type": "thinking", "thinking": "", "signature": "c2ln", "index": 0}), block(object{"type": "redacted_thinking", "data": "b3Bh"}),
	)+chatText("Done.")+"data: [DONE]\n\n"))
	reply := r.mustComplete(t, hello())
	equal(t, "shown", reply.Reasoning, "Let me see.")
	r.mustComplete(t, hello(turnOf(reply)...))
	equal(t, "sent back", r.last().body.Get("messages.2.thinking_blocks").Raw,
		`[{"signature":"c2ln","thinking":"Let me see.","type":"thinking"},{"data":"b3Bh","type":"redacted_thinking"}]`)
}
