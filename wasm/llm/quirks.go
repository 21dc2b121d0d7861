package llm

import (
	"regexp"
	"strings"
	"sync"
)

// quirk is a set of ways in which a server departs from its protocol.
type quirk uint16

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
	{refusesNative, words(`(invalid|corrupt).*signature|signature.*(invalid|not valid)|` +
		`encrypted.content.*(verif|decrypt)|blocks.*cannot be modified|item.*without its required`)},
	{refusesInclude, words(`encrypted.content|\binclude\b`)},
	{refusesReasoningFields, words(`\breasoning(_content|_details)?\b|extra_content`)},
	{refusesAdaptiveThinking, words(`adaptive|thinking`)},
	{refusesThinking, words(`thinking|\breasoning\b`)},
	{refusesAutomaticCache, words(`cache_control`)},
	{refusesCache, words(`cache_control`)},
}

// words matches a pattern in any case. It compiles on first use, to keep the worker's start short.
func words(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?is)` + pattern) })
	return func(text string) bool { return compiled().MatchString(text) }
}

// knownQuirks spares well-known servers a refused request.
func knownQuirks(to target, model string) (known quirk) {
	if strings.Contains(strings.ToLower(to.base.Host+model), "deepseek") {
		known |= needsReasoningContent
	}
	if to.base.Hostname() == "generativelanguage.googleapis.com" {
		known |= needsThoughtSignature
	}
	return known
}
