// Package knowledge has the tools that find, summarise and make lists from the user's documents and pages.
package knowledge

import (
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/knowledge"
	"outrigger/wasm/chat"
	"outrigger/wasm/consult"
	"outrigger/wasm/filespace"
	"outrigger/wasm/offer"
	"outrigger/wasm/retrieval"
	"outrigger/wasm/run"
)

// Tools is the family.
type Tools struct {
	Knowledge *retrieval.Base
	Models    *consult.Models
	// ReadPage reads the tab of an admitted call, up to a length or with 0 all of it. Its errors are verdicts.
	ReadPage func(ctx context.Context, r run.Handle, a *run.Attempt, characters int) (knowledge.Document, error)
	Files    *filespace.Space
}

// Handlers returns the family's.
func (f *Tools) Handlers() run.Handlers {
	return run.Handlers{
		catalog.SearchKnowledge:   searcher{onErrand(f.searchKnowledge)},
		catalog.SummarizeText:     summary{Tools: f},
		catalog.GenerateChecklist: onErrand(f.generateChecklist),
	}
}

// onErrand has a search's own requests, which embed and rerank, masked and audited as the chat's.
func onErrand(tool run.Func) run.Func {
	return func(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
		return tool(consult.For(ctx, r, run.ErrandOf(r, "")), r, a)
	}
}

// searchable names the collections that held a document at the latest message.
type searchable []string

// Contribution offers the search if there is something to search, and the amending of a list once the chat has one.
func (f *Tools) Contribution() offer.Contribution {
	return offer.Contribution{
		Prepare: func(ctx context.Context, r run.Handle, _ *events.Briefing) error {
			f.HasDocuments(ctx, r)
			return nil
		},
		Standing: func(r run.Handle) (tools catalog.Catalog) {
			if len(*run.InThread[searchable](r)) > 0 {
				tools = run.Usable(r, catalog.SearchKnowledge)
			}
			if asking := r.Thread().Asking; asking != nil && len(asking.Calls) > 0 && asking.Calls[0].Tool == catalog.GenerateChecklist {
				tools = append(tools, run.Usable(r, catalog.GenerateChecklist)...)
			}
			return tools
		},
	}
}

// HasDocuments looks whether the thread has anything to search.
func (f *Tools) HasDocuments(ctx context.Context, r run.Handle) bool {
	all, _ := f.filledCollections(ctx, r) // the chat can do without, and the screen says what is wrong
	*run.InThread[searchable](r) = collectionNames(all)
	return len(all) > 0
}

// filledCollections returns those that hold a document.
func (f *Tools) filledCollections(ctx context.Context, r run.Handle) (all []knowledge.Collection, err error) {
	if run.MayUseNamed(r, catalog.SearchKnowledge) {
		r.Waiting(func() { all, err = f.Knowledge.List(ctx) })
	}
	return slices.DeleteFunc(all, func(c knowledge.Collection) bool { return len(c.Documents) == 0 }), err
}

func collectionNames(collections []knowledge.Collection) (names []string) {
	for _, c := range collections {
		names = append(names, c.Name)
	}
	return names
}

type searcher struct{ run.Func }

// Describe implements run.Describer.
func (searcher) Describe(r run.Handle) string {
	if names := *run.InThread[searchable](r); len(names) > 0 {
		return " Collections: " + chat.Clip(strings.Join(names, ", "), 400) + "."
	}
	return ""
}
