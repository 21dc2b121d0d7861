package research

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/cite"
	"outrigger/wasm/mask"
	"outrigger/wasm/research"
	"outrigger/wasm/run"
)

// broughtTokens are read of a tab or a file that comes with a question to research.
const broughtTokens = 100_000

// Handlers returns those of the tools that a research calls.
func (d *Driver) Handlers() run.Handlers {
	return run.Handlers{catalog.SearchWeb: searcher{visitor{d.Browser}, d.Search}, catalog.ReadSource: visitor{d.Browser}, catalog.SteerResearch: run.Func(awaitSteering)}
}

// searcher leaves the searches that no research made to the chat's own handler.
type searcher struct{ inResearch, inChat run.Handler }

// Aim implements run.Handler.
func (s searcher) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	if a.Call.InResearch {
		return s.inResearch.Aim(r, a)
	}
	return s.inChat.Aim(r, a)
}

// Exempts lets a research and the toolbar's Search go ahead although the tool is switched off for models.
func (searcher) Exempts(_ run.Handle, call *chat.Call) bool {
	return call.InResearch || call.IsBrought() && call.Round.Message.IsWebSearch()
}

// visitor has the browser fetch an address, and judges what came.
type visitor struct{ browser run.Handler }

// Aim tells the gate whether a call is open to all, and what private text its query may hold.
func (v visitor) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	a.Open = research.IsOpen(r.Settings().Research, a.Tool.Name, a.Args)
	if a.Tool.Name == catalog.ReadSource {
		a.Args["publicOnly"] = a.Open && research.CanTellPrivate(r.State().Research, r.Settings().Research, a.Args.String("url"))
	}
	if topics := r.State().Research.Topics; a.Tool.Name == catalog.SearchWeb {
		a.Carries = topics[research.Current(topics)].Carries
		// A query is taken from a model's words, in which masked values are back already.
		if r.Settings().Masking {
			_, withheld := r.Vault().Reveal(r.Vault().Mask(a.Args.String("query"), mask.Latest), a.Place(), mask.AsWritten)
			if err := run.RefuseWithheld(withheld, a.Place()); err != nil {
				return nil, err
			}
		}
	}
	fetch, err := v.browser.Aim(r, a)
	return run.Func(func(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
		reply, err := fetch.Run(ctx, r, a)
		if reply.Visit != nil {
			reply = assess(r, a, reply.Visit)
		}
		return reply, err
	}), err
}

// assess turns what the browser found at an address into a source, a list of links, a skip or another try.
func assess(r run.Handle, a *run.Attempt, visit *wire.Visit) (reply run.Reply) {
	var outcome research.Outcome
	if options := r.Settings().Research; a.Tool.Name == catalog.SearchWeb {
		outcome = research.Searched(options, a.Args, visit)
		reply.Text, reply.Data = fmt.Sprintf("Results: %d.", len(outcome.Links)), chat.Lines(slices.Clone(outcome.Links)...)
	} else {
		outcome = research.Read(r.State(), options, gjson.Get(a.Call.Args, "url").String(), a.Args, visit)
	}
	switch a.Result.Gathered = &outcome.Gathered; {
	case outcome.Again != nil:
		return run.Reply{Redirect: plainjson.Of(outcome.Again)}
	case outcome.Skip != "":
		return run.Reply{Failed: true, Text: fmt.Sprintf("skipped (%s, HTTP %d).", outcome.Skip, visit.Status)}
	case outcome.Source != nil:
		reply.Sources = []events.Source{*outcome.Source}
	}
	return reply
}

// gather saves sources for a research, whose requests choose their own passages. The chat's history gets only their names.
func gather(r run.Handle, a *run.Attempt, reply run.Reply, result *events.Result) run.Reply {
	gathered := cmp.Or(a.Result.Gathered, &events.Gathered{})
	switch brought := a.Call.IsBrought() && !reply.Failed && reply.Data != ""; {
	case brought && a.Tool.Name == catalog.ReadAttachment:
		reply.Sources, gathered.Private = []events.Source{research.NewSource(a.Args.String("name"), "", reply.Data)}, catalog.Attachments.Scope()
	case brought && a.Rule.OnTab:
		reply.Sources, gathered.Private = []events.Source{research.NewSource(a.Tab.Title, a.Tab.URL, reply.Data)}, a.Destination
	case a.Tool.Name == catalog.SearchKnowledge && len(reply.Sources) > 0:
		gathered.Private = catalog.OwnDocuments.Scope()
	}
	if len(reply.Sources) > 0 {
		if reply.Partial && a.Call.IsBrought() {
			reply.Sources[0].Cut = true
		}
		reply.Sources, result.Sources = cite.Number(r.State().Sources, reply.Sources)
		reply.Data, reply.Hint = "", ""
	}
	for _, source := range reply.Sources {
		gathered.Sources, reply.Data = append(gathered.Sources, source.Number), chat.Lines(reply.Data, cite.Heading(source))
	}
	result.Gathered = gathered
	return reply
}
