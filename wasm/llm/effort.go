package llm

import (
	"cmp"

	"outrigger/shared/settings"
)

const (
	// minThinkingBudget is the least that Anthropic accepts.
	minThinkingBudget = 1024
	// bindingBeta lets a request say what becomes of thinking whose prefix has changed.
	bindingBeta = "thinking-binding-controls-2026-08-01"
)

// effort returns the nearest to the wanted one that the model takes, or "" to leave it to the provider.
func (d dialect) effort(wanted settings.Effort) settings.Effort {
	switch {
	case wanted == settings.EffortOff && !d.has(refusesEffortOff):
		return wanted
	case wanted == "" || d.has(refusesEffort):
		return ""
	case wanted == settings.EffortOff:
		return settings.EffortLow
	case d.has(needsHighEffort):
		return settings.EffortHigh
	}
	return wanted
}

// inOpenAIsWords names an effort as Chat Completions and Responses do.
func inOpenAIsWords(effort settings.Effort) string {
	if effort == settings.EffortOff {
		return "none"
	}
	return string(effort)
}

// thinkingBudget is an effort as a share of the output, for a model that takes only a number of tokens.
func thinkingBudget(effort settings.Effort, maxOutput int) int {
	switch effort {
	case settings.EffortOff, settings.EffortLow:
		return max(maxOutput/8, minThinkingBudget)
	case settings.EffortHigh:
		return maxOutput * 3 / 4
	}
	return maxOutput / 2
}

func (r Request) outputLimit() int { return cmp.Or(r.MaxOutput, defaultMaxOutput) }

func addChatEffort(fields object, request Request, d dialect) {
	effort := d.effort(request.Effort)
	thinks := effort != settings.EffortOff
	switch {
	case effort == "":
	case d.has(effortInReasoning):
		fields["reasoning"] = object{"effort": inOpenAIsWords(effort)}
	case d.has(effortInEnableThinking):
		if fields["enable_thinking"] = thinks; thinks && effort != settings.EffortHigh {
			fields["thinking_budget"] = thinkingBudget(effort, request.outputLimit())
		}
	case d.has(effortInThinking) && thinks:
		fields["thinking"], fields["reasoning_effort"] = object{"type": "enabled"}, effort
	case d.has(effortInThinking):
		fields["thinking"] = object{"type": "disabled"}
	default:
		fields["reasoning_effort"] = inOpenAIsWords(effort)
	}
}

func addResponsesEffort(fields object, request Request, d dialect) {
	reasoning, effort := object{}, d.effort(request.Effort)
	if effort != "" {
		reasoning["effort"] = inOpenAIsWords(effort)
	}
	if effort != settings.EffortOff && !d.has(refusesThinking) {
		reasoning["summary"] = "auto"
	}
	if len(reasoning) > 0 {
		fields["reasoning"] = reasoning
	}
}

func addMessagesEffort(fields object, request Request, d dialect) {
	effort, thinking := d.effort(request.Effort), object{"type": "adaptive", "display": "summarized"}
	switch {
	case d.has(refusesThinking):
		return
	case effort == settings.EffortOff:
		fields["thinking"] = object{"type": "disabled"}
		return
	case request.outputLimit() < 2*minThinkingBudget:
		return
	case d.has(refusesAdaptiveThinking):
		thinking = object{"type": "enabled", "budget_tokens": thinkingBudget(request.Effort, request.outputLimit())}
	case effort != "":
		fields["output_config"] = object{"effort": effort}
	}
	if betaFor(d.quirks) == bindingBeta {
		// Adding a tool or compacting changes the prefix. The thinking from before is then dropped, and the chat goes on.
		thinking["block_binding"] = object{"prefix_mismatch_behavior": "drop_block"}
	}
	fields["thinking"] = thinking
	// The API refuses a temperature beside thinking.
	delete(fields, "temperature")
}

func betaFor(quirks quirk) string {
	if quirks&(bindsThinking|refusesBindingControl) == bindsThinking {
		return bindingBeta
	}
	return ""
}
