package run

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/facts"
	"outrigger/wasm/gate"
)

// What a model has read may be in anything that it writes afterwards. These tell the gate what was read, and what is sent where.

// sourcesOf returns the scopes whose text is in a reply.
func sourcesOf(a *Attempt, reply Reply) []string {
	if a.Open || reply.Data == "" && reply.Image == nil && len(reply.Value)+len(reply.Made) == 0 {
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

// sendsFact reports whether a call holds words that its model can have had from the facts in its prompt. Counting those as
// read would have every chat ask before it types anything.
func (r *runner) sendsFact(a *Attempt) bool {
	var known, said string
	for _, thread := range r.State().Threads {
		known += thread.Briefing.Facts + "\n"
	}
	// A workflow's values are the user's own, and a schedule may send to its sites whatever it can read.
	if strings.TrimSpace(known) == "" || a.Call.IsUsersStep() || r.State().Run.Unattended != nil {
		return false
	}
	for _, message := range r.State().Messages {
		said += message.Text + "\n"
	}
	for _, approval := range r.State().Approvals {
		said += approval.Text + "\n"
	}
	return facts.In(sentText(a), known, said+a.Destination)
}

// sentText is the values of the arguments that a call hands over.
func sentText(a *Attempt) string {
	var text strings.Builder
	var add func(value gjson.Result)
	add = func(value gjson.Result) {
		switch {
		case value.Type != gjson.JSON:
			text.WriteString(value.String() + "\n")
		case a.Tool.Foreign == nil && a.Rule.OnTab && value.Get("value").Exists():
			add(value.Get("value")) // the rest names a field
		default:
			value.ForEach(func(key, inner gjson.Result) bool {
				if !a.Rule.OnTab && a.Tool.Foreign == nil {
					text.WriteString(key.Str + "\n")
				}
				add(inner)
				return true
			})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Args)) {
		if !slices.Contains(unsentArgs, name) {
			add(gjson.ParseBytes(plainjson.Of(a.Args[name])))
		}
	}
	return text.String()
}

// unsentArgs choose what a call does, and stay in the extension.
var unsentArgs = []string{"action", "tabId", "ref", "selector", "row", "column", "timeout", "useCookies", "raw", "active"}
