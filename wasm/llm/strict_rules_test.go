package llm

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/settings"
)

// Each provider's rules and words are from its documentation, or from its users' reports of what it answered.

func invalid(message string, args ...any) http.HandlerFunc {
	return refuses(http.StatusBadRequest, fmt.Sprintf(message, args...))
}

// unknownField returns the first top-level field that is neither common nor one of own.
func unknownField(a asked, own ...string) string {
	for _, name := range a.Get("@keys").Array() {
		if !slices.Contains(append(own, "model", "stream", "temperature", "tools", "messages"), name.Str) {
			return name.Str
		}
	}
	return ""
}

// openAI is GPT-5.6, which reasons unless it is told not to.
var openAI = strict{refuse: func(a asked) http.HandlerFunc {
	reasons := a.Get("reasoning_effort").Str+a.Get("reasoning.effort").Str != "none"
	own := []string{"stream_options", "reasoning_effort", "max_completion_tokens"}
	if a.api() == settings.Responses {
		own = []string{"input", "instructions", "store", "include", "reasoning", "max_output_tokens"}
	}
	switch {
	case unknownField(a, own...) != "":
		return invalid("Unknown parameter: '%s'.", unknownField(a, own...))
	case a.api() == chat && reasons && a.Get("tools").Exists():
		return invalid("Function tools with reasoning_effort are not supported for gpt-5.6-sol in /v1/chat/completions. " +
			"To use function tools, use /v1/responses or set reasoning_effort to 'none'.")
	case reasons && a.Get("temperature").Exists():
		return invalid("Unsupported parameter: 'temperature' is not supported with this model.")
	}
	return nil
}}

// openAIWithoutReasoning is GPT-4.1.
var openAIWithoutReasoning = strict{refuse: func(a asked) http.HandlerFunc {
	if a.Get("reasoning.effort").Exists() {
		return invalid("Unsupported parameter: 'reasoning.effort' is not supported with this model.")
	}
	if a.Get("reasoning_effort").Exists() {
		return invalid("Unrecognized request argument supplied: reasoning_effort")
	}
	return nil
}}

// claude is Opus 5.5, which always thinks and binds its thinking. Some platforms lack the beta that relaxes that.
func claude(hasBeta bool) strict {
	return strict{refuse: func(a asked) http.HandlerFunc {
		kind, binding := a.Get("thinking.type").Str, a.Get("thinking.block_binding.prefix_mismatch_behavior")
		stale := slices.ContainsFunc(a.Get("messages.#.content.#.signature|@flatten").Array(), func(signature gjson.Result) bool {
			return signature.Str != signatureFor(a)
		})
		switch unknown := unknownField(a, "max_tokens", "system", "thinking", "output_config", "cache_control"); {
		case unknown != "":
			return invalid("%s: Extra inputs are not permitted", unknown)
		case kind == "disabled" || kind == "enabled":
			return invalid(`"thinking.type.%s" is not supported for this model. Use "thinking.type.adaptive" and "output_config.effort" to control thinking behavior.`, kind)
		case a.Get("temperature").Exists():
			return invalid("`temperature` is deprecated for this model.")
		case binding.Exists() && (!hasBeta || !strings.Contains(a.Header.Get("anthropic-beta"), "thinking-binding-controls-2026-08-01")):
			return invalid("thinking.adaptive.block_binding: Extra inputs are not permitted")
		case stale && binding.Str != "drop_block":
			return invalid("messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation. " +
				"Remove the block, or set `thinking.block_binding.prefix_mismatch_behavior` to \"drop_block\".")
		}
		return nil
	}}
}

// olderClaude is Haiku 4.5, which takes a budget and no effort.
var olderClaude = strict{refuse: func(a asked) http.HandlerFunc {
	latest := a.Get(`messages.#(role=="assistant")#|@reverse|0.content`)
	switch budget := a.Get("thinking.budget_tokens"); {
	case a.Get("output_config.effort").Exists():
		return invalid("This model does not support the effort parameter.")
	case a.Get("thinking.type").Str == "adaptive":
		return invalid("adaptive thinking is not supported on this model")
	case a.Get("thinking.block_binding").Exists():
		return invalid("thinking.enabled.block_binding: Extra inputs are not permitted")
	case budget.Exists() && latest.Get(`#(type=="tool_use")`).Exists() && latest.Get("0.signature").Str == "":
		return invalid("messages.1.content.0.type: Expected `thinking` or `redacted_thinking`, but found `tool_use`.")
	case latest.Get("0.index").Exists():
		return invalid("messages.1.content.0.thinking.index: Extra inputs are not permitted")
	case budget.Exists() && (budget.Int() < 1024 || budget.Int() >= a.Get("max_tokens").Int()):
		return invalid("`max_tokens` must be greater than `thinking.budget_tokens`.")
	}
	return nil
}}

// openRouter serves a Claude that always thinks, to an account that can pay for so many tokens.
func openRouter(affordable int64) strict {
	return strict{refuse: func(a asked) http.HandlerFunc {
		wanted := int64(128_000)
		if limit := a.Get("max_tokens"); limit.Exists() {
			wanted = limit.Int()
		}
		switch {
		case wanted > affordable:
			return refuses(http.StatusPaymentRequired, fmt.Sprintf(
				"This request requires more credits, or fewer max_tokens. You requested up to %d tokens, but can only afford %d.", wanted, affordable))
		case a.Get("reasoning.effort").Str == "none":
			return invalid("Reasoning is mandatory for this endpoint and cannot be disabled.")
		}
		return nil
	}}
}

var mistral = strict{
	callID: func(number int) string { return fmt.Sprintf("Ab%07d", number) },
	refuse: func(a asked) http.HandlerFunc {
		forbidden := func(field string) http.HandlerFunc {
			return answer(http.StatusUnprocessableEntity, `{"object":"error","message":{"detail":[{"type":"extra_forbidden","loc":["body","`+field+
				`"],"msg":"Extra inputs are not permitted"}]},"type":"invalid_request_error"}`)
		}
		if unknown := unknownField(a, "max_tokens", "reasoning_effort"); unknown != "" {
			return forbidden(unknown)
		}
		if effort := a.Get("reasoning_effort").Str; effort == "low" || effort == "medium" {
			return invalid("reasoning_effort %s is not supported for this model, supported values: [<ReasoningEffort.high: 'high'>, <ReasoningEffort.none: 'none'>]", effort)
		}
		before := ""
		for _, message := range a.Get("messages").Array() {
			role, id := message.Get("role").Str, message.Get("tool_call_id").Str
			switch {
			case message.Get("reasoning_content").Exists():
				return forbidden("reasoning_content")
			case role == "user" && before == "tool":
				return invalid("Unexpected role 'user' after role 'tool'")
			case role == "tool" && !regexp.MustCompile(`^[a-zA-Z0-9]{9}$`).MatchString(id):
				return invalid("Tool call id was %s but must be a-z, A-Z, 0-9, with a length of 9.", id)
			case role == "assistant" && message.Get("content").Str == "" && !message.Get("tool_calls").Exists():
				return invalid("Assistant message must have either content or tool_calls, but not none.")
			}
			before = role
		}
		if before == "assistant" {
			return invalid("Expected last role User or Tool (or Assistant with prefix True) for serving but got assistant")
		}
		return nil
	},
}

// kimi counts its calls from 0 in each reply. After an ID of another form, it writes its next call as text.
var kimi = strict{
	callID: func(int) string { return "functions.list_tabs:0" },
	refuse: func(a asked) http.HandlerFunc {
		for i, id := range a.Get("messages.#.tool_calls.#.id|@flatten").Array() {
			if id.Str != fmt.Sprint("functions.list_tabs:", i) {
				return streams(chatText("<|tool_calls_section_begin|>") + "data: [DONE]\n\n")
			}
		}
		return nil
	},
}

var deepSeek = strict{refuse: func(a asked) http.HandlerFunc {
	if a.Get("reasoning_effort").Str == "none" {
		return invalid("reasoning_effort: unknown variant `none`, expected one of `high`, `low`, `medium`, `max`")
	}
	for _, message := range a.Get(`messages.#(role=="assistant")#`).Array() {
		if a.Get("thinking.type").Str != "disabled" && message.Get("reasoning_content").Str+message.Get("content.0.thinking").Str == "" {
			return invalid("The `reasoning_content` in the thinking mode must be passed back to the API.")
		}
	}
	return nil
}}

// gemini is a model that cannot stop thinking.
var gemini = strict{refuse: func(a asked) http.HandlerFunc {
	if a.Get("reasoning_effort").Str == "none" {
		return answer(http.StatusBadRequest, `[{"error":{"code":400,"message":"Budget 0 is invalid. This model only works in thinking mode.","status":"INVALID_ARGUMENT"}}]`)
	}
	for _, calls := range a.Get("messages.#.tool_calls").Array() {
		if !calls.Get("0.extra_content.google.thought_signature").Exists() {
			return invalid("Function call is missing a thought_signature in functionCall parts.")
		}
	}
	return nil
}}

func geminiQuota(quota, delay string) http.HandlerFunc {
	return answer(http.StatusTooManyRequests, `[{"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing details.",
		"status":"RESOURCE_EXHAUSTED","details":[{"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId": "`+quota+`"}]},
		{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay": "`+delay+`"}]}}]`)
}

func dashScopeQuota(message string) http.HandlerFunc {
	return answer(http.StatusTooManyRequests, `{"error":{"code":"insufficient_quota","type":"insufficient_quota","param":null,"message":"`+message+
		` For details, see: https://help.aliyun.com/zh/model-studio/error-code#token-limit"}}`)
}

var dashScope = strict{refuse: func(a asked) http.HandlerFunc {
	if a.Get("enable_thinking").Bool() && !a.Get("stream").Bool() {
		return invalid("parameter.enable_thinking must be set to false for non-streaming calls")
	}
	return nil
}}

// glm has room for so many bytes.
func glm(room int) strict {
	return strict{refuse: func(a asked) http.HandlerFunc {
		if len(a.Raw) > room {
			return answer(http.StatusBadRequest, `{"error":{"code":"1261","message":"Prompt exceeds max length"}}`)
		}
		return nil
	}}
}
