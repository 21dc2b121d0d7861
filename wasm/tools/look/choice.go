package look

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/policy"
	"outrigger/wasm/preselect"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

// Preview says what Attach would do about the page, for a message that a model will get.
func Preview(r run.Handle, sent wire.Send, tab *events.Tab) wire.LookPreview {
	if !isPossible(r, sent, tab) {
		return wire.LookPreview{}
	}
	state, site := r.State(), gate.ScopeOf(tab.URL)
	// The ranker never widens the scope, which starts with the site of the first message.
	inScope := len(state.Grants) == 0 || r.Gate(&chat.Call{}).MayRead(site)
	// A run under way looks for itself, and an attached tab brings its whole text.
	needed := !state.Run.Active && !slices.Contains(sent.Tabs, tab.ID)
	in := preselect.Situation{Title: tab.Title, Site: site, OtherSubject: len(sent.Attachments)+len(sent.Tabs) > 0 || talksOfOtherThings(state)}
	return wire.LookPreview{Possible: true, Suggested: inScope && needed && preselect.AboutPage(sent.Text, in)}
}

func isPossible(r run.Handle, sent wire.Send, tab *events.Tab) bool {
	return !sent.ReadsPage() && hasOutline(tab) && !gate.Closed(r.Settings().Locks, tab.URL) && mayLook(r)
}

func hasOutline(tab *events.Tab) bool {
	return tab != nil && gate.ScopeOf(tab.URL) != "" && !strings.HasSuffix(strings.ToLower(gate.WithoutQuery(tab.URL)), ".pdf")
}

// mayLook reports whether the tools that show what an outline shows are all switched on.
func mayLook(r run.Handle) bool {
	return !slices.ContainsFunc([]string{catalog.ViewPage, catalog.PageContent, catalog.QueryElements}, func(name string) bool {
		tool := r.Tools().Find(name)
		return tool == nil || policy.Forbids(r.Settings().Locks, tool) || profile.SwitchedOff(r, tool)
	})
}

// talksOfOtherThings reports whether the chat's latest task was done without any page.
func talksOfOtherThings(state *chat.State) bool {
	main := state.Main()
	return main.Asking != nil && !slices.ContainsFunc(state.CallsSince(main.Asking.Seq, main), func(call *chat.Call) bool {
		return call.Result != nil && call.Result.URL != ""
	})
}

// Attach has the core outline the page for the message, if the user or else the ranker wants that.
func Attach(r run.Handle, message *events.Message, sent wire.Send) {
	if !isPossible(r, sent, message.Tab) {
		return
	}
	message.Look = sent.Look
	if sent.Look == events.WithPage {
		message.Scopes = append(message.Scopes, gate.ScopeOf(message.Tab.URL))
	}
	if sent.Look == events.WithPage || sent.Look == "" && Preview(r, sent, message.Tab).Suggested {
		r.State().AddRead(message, catalog.ViewPage, map[string]int{"tabId": message.Tab.ID})
	}
}

// Again returns the choice for an edited message. No chip shows it, so it takes no page but the original's.
func Again(original *events.Message, tab *events.Tab) events.Look {
	if original.Tab == nil || tab == nil || tab.URL != original.Tab.URL {
		return events.WithoutPage
	}
	return original.Look
}
