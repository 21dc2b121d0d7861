package run

import (
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// What a model has read may be in anything that it writes afterwards. These tell the gate what was read, and what is sent where.

// sourcesOf returns the scopes whose text is in a reply.
func sourcesOf(a *Attempt, reply Reply) []string {
	if a.Open || reply.Data == "" && reply.Image == nil {
		return nil
	}
	// A site that is only sent to has not been read.
	scopes := append(slices.DeleteFunc(slices.Clone(a.Scopes), func(scope string) bool { return slices.Contains(a.Frames, scope) }), gate.ScopeOf(reply.URL))
	if a.Rule.OnTab && a.Rule.Address != "" {
		scopes = scopes[1:] // the first is the page that the tab left
	}
	if a.Rule.OnWorkspace && a.Destination == "" {
		scopes = append(scopes, catalog.BrowserFiles.Scope())
	}
	if a.Rule.Quotes != "" {
		scopes = append(scopes, a.Rule.Quotes.Scope())
	}
	return slices.DeleteFunc(scopes, func(scope string) bool { return scope == "" })
}

// sendsOnlyGivenAddress reports whether all that a call sends is an address that no model wrote.
func (r *runner) sendsOnlyGivenAddress(a *Attempt) bool {
	onlyAddress := a.Rule.Address == "url" && a.Args["query"] == nil && a.Args["headers"] == nil && a.Args["body"] == nil
	return onlyAddress && r.isGiven(a.Call, a.Args.String("url"))
}

// isGiven reports whether an address holds nothing that a model wrote: it is a site's front page, the user's own words,
// or the page that a subtask starts on.
func (r *runner) isGiven(call *chat.Call, address string) bool {
	parsed, err := url.Parse(address)
	if err == nil && strings.TrimSuffix(address, "/") == parsed.Scheme+"://"+parsed.Host || call.Round != nil && call.Round.Kind == chat.UserRound {
		return true
	}
	for _, message := range r.State().Messages {
		if gate.Spells(message.Text, address) {
			return true
		}
	}
	return false
}
