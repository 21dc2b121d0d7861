package agent

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/cite"
	"outrigger/wasm/research"
)

// broughtTokens are read of a tab or a file that comes with a question to research.
const broughtTokens = 100_000

// aimResearch tells the gate whether a call is open to all, and what private text its query may hold.
func (r *runner) aimResearch(a *attempt) {
	a.Open = research.IsOpen(r.settings().Research, a.tool.Name, a.args)
	if topics := r.Research.Topics; a.tool.Name == catalog.SearchWeb {
		a.Carries = topics[research.Current(topics)].Carries
	}
}

// assess turns what the browser found at an address into a source, a list of links, a skip or another try.
func (r *runner) assess(a *attempt, visit *wire.Visit) (reply wire.BrowserResult) {
	var outcome research.Outcome
	if options := r.settings().Research; a.tool.Name == catalog.SearchWeb {
		outcome = research.Searched(options, a.args, visit)
		reply.Text, reply.Data = fmt.Sprintf("Results: %d.", len(outcome.Links)), joinLines(slices.Clone(outcome.Links)...)
	} else {
		outcome = research.Read(r.State, options, gjson.Get(a.call.Args, "url").String(), a.args, visit)
	}
	switch a.gathered = &outcome.Gathered; {
	case outcome.Again != nil:
		return wire.BrowserResult{Redirect: plainjson.Of(outcome.Again)}
	case outcome.Skip != "":
		return wire.BrowserResult{Failed: true, Text: fmt.Sprintf("skipped (%s, HTTP %d).", outcome.Skip, visit.Status)}
	case outcome.Source != nil:
		reply.Sources = []events.Source{*outcome.Source}
	}
	return reply
}

// saveSources numbers a reply's sources, puts the new ones in its result, and words them for the model.
func (r *runner) saveSources(a *attempt, reply wire.BrowserResult, result *events.Result) wire.BrowserResult {
	if r.researching() {
		return r.gather(a, reply, result)
	}
	if len(reply.Sources) > 0 {
		reply.Sources, result.Sources = cite.Number(r.Sources, reply.Sources)
		reply.Data, reply.Hint = joinLines(reply.Data, cite.List(reply.Sources)), joinLines(reply.Hint, cite.Instruction)
	}
	return reply
}

// gather saves sources for a research, whose requests choose their own passages. The chat's history gets only their names.
func (r *runner) gather(a *attempt, reply wire.BrowserResult, result *events.Result) wire.BrowserResult {
	gathered := cmp.Or(a.gathered, &events.Gathered{})
	switch brought := isBrought(a.call) && !reply.Failed && reply.Data != ""; {
	case brought && a.tool.Name == catalog.ReadAttachment:
		reply.Sources, gathered.Private = []events.Source{research.NewSource(a.args.String("name"), "", reply.Data)}, catalog.Attachments.Scope()
	case brought && a.Rule.OnTab:
		reply.Sources, gathered.Private = []events.Source{research.NewSource(a.tab.Title, a.tab.URL, reply.Data)}, a.Destination
	case a.tool.Name == catalog.SearchKnowledge && len(reply.Sources) > 0:
		gathered.Private = catalog.OwnDocuments.Scope()
	}
	if len(reply.Sources) > 0 {
		if reply.Partial && isBrought(a.call) {
			reply.Sources[0].Cut = true
		}
		reply.Sources, result.Sources = cite.Number(r.Sources, reply.Sources)
		reply.Data, reply.Hint = "", ""
	}
	for _, source := range reply.Sources {
		gathered.Sources, reply.Data = append(gathered.Sources, source.Number), joinLines(reply.Data, cite.Heading(source))
	}
	result.Gathered = gathered
	return reply
}
