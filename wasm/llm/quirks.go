package llm

import (
	"net/http"
	"regexp"
	"strings"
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
	// refusesNative is learnt from a signature that is no longer valid, which says nothing about other chats.
	refusesNative
	needsReasoningContent
	needsThoughtSignature
	needsShortIDs
)

// complaints tell a quirk from the words of a refusal. The first new match is taken.
var complaints = []struct {
	quirk quirk
	words *regexp.Regexp
	// sent must be in the refused request, for the remedy to change it.
	sent string
}{
	{refusesStreamOptions, words(`stream_options|include_usage`), `"stream_options":`},
	{refusesTemperature, words(`temperature`), `"temperature":`},
	{refusesStream, words(`\bstream(ing)?\b`), `"stream":true`},
	{needsReasoningContent, words(`reasoning_content.*(passed back|missing|required)|missing.*reasoning_content`), `"assistant"`},
	{needsThoughtSignature, words(`missing.*thought_signature`), `"tool_calls":`},
	{needsShortIDs, words(`tool call id.*length of 9`), `"tool_calls":`},
	{refusesNative, words(`(invalid|corrupt).*signature|signature.*(invalid|not valid)|encrypted.content.*(verif|decrypt)|blocks.*cannot be modified|item.*without its required`), `"assistant"`},
	{refusesInclude, words(`encrypted.content|\binclude\b`), `"include":`},
	{refusesReasoningFields, words(`\breasoning(_content|_details)?\b|extra_content`), `"assistant"`},
	{refusesAdaptiveThinking, words(`adaptive|thinking`), `"type":"adaptive"`},
	{refusesThinking, words(`thinking`), `"budget_tokens":`},
	{refusesAutomaticCache, words(`cache_control`), `{"cache_control":`},
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?is)` + pattern) }

// quirkBehind returns a quirk, not yet known, that explains why body was refused, or 0.
func quirkBehind(refusal *serverError, body []byte, known quirk) quirk {
	if refusal.status != http.StatusBadRequest && refusal.status != http.StatusUnprocessableEntity &&
		refusal.status != http.StatusNotImplemented {
		return 0
	}
	sent := string(body)
	for _, complaint := range complaints {
		if known&complaint.quirk == 0 && complaint.words.MatchString(refusal.clues) && strings.Contains(sent, complaint.sent) {
			return complaint.quirk
		}
	}
	return 0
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
