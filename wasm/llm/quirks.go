package llm

import (
	"regexp"
	"strings"
	"sync"
)

// quirk is a set of ways in which a server departs from its protocol.
type quirk uint32

const (
	refusesStreamOptions quirk = 1 << iota
	refusesStream
	refusesTemperature
	refusesReasoningFields
	refusesInclude
	refusesAdaptiveThinking
	refusesThinking
	refusesAutomaticCache
	refusesCache
	// refusesNative is learnt from a signature that is no longer valid, which says nothing about other chats.
	refusesNative
	needsReasoningContent
	needsThoughtSignature
	needsShortIDs
	// needsNumberedIDs is Kimi's: it reads its calls' IDs, and stops calling tools after any that has another form.
	needsNumberedIDs
	refusesNumberedIDs
	// needsTurnAfterResults is Mistral's: only the assistant may speak after a tool.
	needsTurnAfterResults
	// needsMaxTokens is OpenRouter's: without a limit, the balance must cover the most that the model could write.
	needsMaxTokens
	refusesMaxTokens
	// needsCacheMarks is for Claude over Chat Completions, which caches nothing unasked.
	needsCacheMarks
	// bindsThinking is learnt from a Claude that refuses its own thinking once anything before it has changed.
	bindsThinking
	refusesBindingControl
	refusesEffortOff
	refusesEffort
	// needsHighEffort is for a model that has only that level.
	needsHighEffort
	// These name the field that takes the effort, where it is not reasoning_effort alone.
	effortInReasoning
	effortInThinking
	effortInEnableThinking
)

// complaints tell a quirk from the words of a refusal. The first match whose remedy changes the request is taken.
var complaints = []struct {
	quirk   quirk
	matches func(string) bool
}{
	{refusesStreamOptions, words(`stream_options|include_usage`)},
	{refusesTemperature, words(`temperature`)},
	{refusesStream, words(`\bstream(ing)?\b`)},
	{needsReasoningContent, words(`reasoning_content.*(passed back|missing|required)|missing.*reasoning_content`)},
	{needsThoughtSignature, words(`missing.*thought_signature`)},
	{needsShortIDs, words(`tool call id.*length of 9`)},
	{refusesNumberedIDs, words(`tool.?(call|use).?id`)},
	{needsTurnAfterResults, words(`role 'user' after role 'tool'`)},
	{bindsThinking, words(`bound to a different conversation`)},
	{refusesBindingControl, words(`block_binding|anthropic-beta`)},
	{refusesNative, words(`(invalid|corrupt).*signature|signature.*(invalid|not valid)|` +
		`encrypted.content.*(verif|decrypt)|blocks.*cannot be modified|item.*without its required`)},
	{refusesInclude, words(`encrypted.content|\binclude\b`)},
	{refusesEffortOff, words(`effort|disabled|between_tools|enable_thinking|thinking.?(budget|level|mode)`)},
	{needsHighEffort, words(`(supported values|one of).*\bhigh\b`)},
	{refusesEffort, words(`effort|output_config|enable_thinking|thinking.?(budget|level)`)},
	{refusesReasoningFields, words(`\breasoning(_content|_details)?\b|extra_content|thinking_blocks`)},
	{refusesAdaptiveThinking, words(`adaptive|thinking`)},
	{refusesThinking, words(`thinking|\breasoning\b`)},
	{refusesEffortOff | refusesEffort, words(`thinking|\breasoning\b`)},
	{refusesMaxTokens, words(`max_(output_)?tokens`)},
	{refusesAutomaticCache, words(`cache_control`)},
	{refusesCache, words(`cache_control`)},
}

// words matches a pattern in any case. It compiles on first use, to keep the worker's start short.
func words(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)` + pattern) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// quirksByDomain hold for a domain and the hosts under it.
var quirksByDomain = map[string]quirk{
	"generativelanguage.googleapis.com": needsThoughtSignature,
	"openrouter.ai":                     needsMaxTokens | effortInReasoning,
	"mistral.ai":                        needsShortIDs | needsTurnAfterResults,
	"deepseek.com":                      effortInThinking,
	"moonshot.ai":                       effortInThinking,
	"moonshot.cn":                       effortInThinking,
	"z.ai":                              effortInThinking,
	"bigmodel.cn":                       effortInThinking,
	"aliyuncs.com":                      effortInEnableThinking,
}

// knownQuirks spares well-known servers a refused request, and holds what no refusal would tell.
func knownQuirks(to target, model string) (known quirk) {
	for domain, quirks := range quirksByDomain {
		if strings.HasSuffix("."+to.base.Hostname(), "."+domain) {
			known |= quirks
		}
	}
	model = strings.ToLower(model)
	if strings.Contains(to.base.Host+model, "deepseek") {
		known |= needsReasoningContent
	}
	if strings.Contains(model, "kimi") {
		known |= needsNumberedIDs
	}
	// This is OpenRouter's name for it, behind a gateway too.
	if strings.Contains(model, "anthropic/claude") {
		known |= needsCacheMarks
	}
	return known
}
