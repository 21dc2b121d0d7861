package agent

import (
	"net/url"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// What a model has read may be in anything that it writes afterwards. These tell the gate what was read, and what is sent where.

// sourcesOf returns the scopes whose text is in a reply.
func sourcesOf(a *attempt, reply wire.BrowserResult) []string {
	if a.Open || reply.Data == "" && reply.Image == nil {
		return nil
	}
	scopes := append(slices.Clone(a.Scopes), gate.ScopeOf(reply.URL))
	if a.Rule.OnTab && a.Rule.Address != "" {
		scopes = scopes[1:] // the first is the page that the tab left
	}
	if a.Rule.OnWorkspace && a.daemon == nil {
		scopes = append(scopes, catalog.BrowserFiles.Scope())
	}
	if a.Rule.Quotes != "" {
		scopes = append(scopes, a.Rule.Quotes.Scope())
	}
	return slices.DeleteFunc(scopes, func(scope string) bool { return scope == "" })
}

// privateFor returns the scopes whose text a call may hold, and that the user has not yet meant for it.
func (r *runner) privateFor(call *chat.Call) []string {
	switch asking := r.Main().Asking; {
	case call.InResearch:
		return nil // its requests hold none of the chat, so each query carries its own list
	case call.Workflow != nil && asking != nil && asking.Message != nil:
		// The user ran it to move text among the sites that it lists.
		return slices.DeleteFunc(slices.Clone(r.Private), func(scope string) bool { return slices.Contains(asking.Message.Scopes, scope) })
	default:
		return r.Private
	}
}

// aimFlows corrects what a call's rule says that it sends.
func (r *runner) aimFlows(a *attempt) {
	if a.tool.Name == catalog.FileUpload && len(filesNamed(r.Attachments, a.args.String("fileName"))) > 0 {
		a.Carries = append(a.Carries, catalog.Attachments.Scope())
	}
	onlyAddress := a.Rule.Address == "url" && !a.tool.ForResearch() && a.args["headers"] == nil && a.args["body"] == nil
	if onlyAddress && r.isGiven(a.call, a.args.String("url")) {
		a.Rule.Sends = false
	}
}

// isGiven reports whether an address holds nothing that a model wrote: it is a site's front page, the user's own words,
// or the page that a subtask starts on.
func (r *runner) isGiven(call *chat.Call, address string) bool {
	parsed, err := url.Parse(address)
	if err == nil && strings.TrimSuffix(address, "/") == parsed.Scheme+"://"+parsed.Host || call.Round != nil && call.Round.Kind == chat.UserRound {
		return true
	}
	for _, message := range r.Messages {
		if gate.Spells(message.Text, address) {
			return true
		}
	}
	return false
}

// confinement returns the site that a tab may not leave while it loads the call's address. A redirect would take what
// the model wrote there to a site that the gate never saw.
func (r *runner) confinement(a *attempt) string {
	if a.Rule.Sends && a.Rule.Address != "" && a.call.Workflow == nil && len(r.gateFor(a.call).Private) > 0 {
		return a.Destination
	}
	return ""
}

// framesOf returns the other sites whose frames hold a call's targets.
func framesOf(a *attempt) (sites []string) {
	for _, target := range a.targets {
		if site := gate.ScopeOf(target.Frame); site != "" && site != a.Destination {
			sites = append(sites, site)
		}
	}
	return sites
}
