// Package retrieval is the knowledge base: the collections in this browser, and a search over those and any others.
package retrieval

import (
	"cmp"
	"context"
	"slices"
	"time"

	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
)

const (
	// Candidates is how many hits a reranker chooses among, and Kept how many a search gives unless asked for more.
	Candidates = 10
	Kept       = 3
	// leastRerankScore is low, as rerankers differ in how they spread their scores.
	leastRerankScore = 0.005
	// modelWait bounds a search's request to a model. Someone is waiting, and the search can do without.
	modelWait = 20 * time.Second
)

var problemSlowModel = &i18n.Problem{Code: "timeout", InSettings: true, Message: i18n.T(
	"The embedding or rerank model did not answer in time. Check that its server is running.", "向量模型或重排模型未及时响应。请检查其服务器是否在运行。")}

// Base joins the places where collections live. A place that fails leaves the others working: List and Search
// return what there is, together with the first error.
type Base struct {
	Local *Library
	// Others, if set, returns the further places as they are now. Their List is called for each message, so it must be quick.
	Others func() []knowledge.Place
}

// Chooser returns the hits that answer the question, best first. If it cannot tell, ok is false.
type Chooser func(question string, hits []knowledge.Hit) (chosen []knowledge.Hit, ok bool)

func (b *Base) places() []knowledge.Place {
	places := []knowledge.Place{b.Local}
	if b.Others != nil {
		places = append(places, b.Others()...)
	}
	return places
}

// List returns the collections of every place.
func (b *Base) List(ctx context.Context) (all []knowledge.Collection, first error) {
	for _, place := range b.places() {
		collections, err := place.List(ctx)
		all, first = append(all, collections...), cmp.Or(first, err)
	}
	return all, first
}

// PlaceOf returns where a collection lives.
func (b *Base) PlaceOf(ctx context.Context, id string) (knowledge.Place, error) {
	var first error
	for _, place := range b.places() {
		collections, err := place.List(ctx)
		if slices.ContainsFunc(collections, func(c knowledge.Collection) bool { return c.ID == id }) {
			return place, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, cmp.Or[error](first, problemNoCollection)
}

// Search returns the best hits of all places. They are reranked by the rerank model, or else by helper unless that is nil.
func (b *Base) Search(ctx context.Context, query knowledge.Query, helper Chooser) (hits []knowledge.Hit, first error) {
	kept := min(cmp.Or(max(query.Limit, 0), Kept), Candidates)
	query.Limit = Candidates
	var lists [][]knowledge.Hit
	for _, place := range b.places() {
		list, err := place.Search(ctx, query)
		lists, first = append(lists, list), cmp.Or(first, err)
	}
	// Scores of different places cannot be compared, so the places take turns.
	for rank := range Candidates {
		for _, list := range lists {
			if rank < len(list) && len(hits) < Candidates {
				hits = append(hits, list[rank])
			}
		}
	}
	if len(hits) == 0 {
		return nil, first
	}
	question := query.Read().Sentence
	chosen, ok, err := b.rerank(ctx, question, hits)
	if !ok && helper != nil {
		chosen, ok = helper(question, hits)
	}
	if ok {
		hits = chosen
	}
	return hits[:min(len(hits), kept)], cmp.Or(first, err)
}

func (b *Base) rerank(ctx context.Context, question string, hits []knowledge.Hit) (chosen []knowledge.Hit, ok bool, _ error) {
	current := b.Local.Settings()
	endpoint, set := current.Endpoint(current.Knowledge.RerankModel)
	if !set {
		return nil, false, nil
	}
	texts := make([]string, len(hits))
	for i, hit := range hits {
		texts[i] = hit.Chunk.Searchable(hit.Name)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, modelWait, problemSlowModel)
	defer cancel()
	scores, err := b.Local.Connect(endpoint).Rerank(ctx, question, texts)
	if err != nil {
		return nil, false, cmp.Or(context.Cause(ctx), err)
	}
	for i, hit := range hits {
		if hit.Score = scores[i]; hit.Score >= leastRerankScore {
			chosen = append(chosen, hit)
		}
	}
	slices.SortStableFunc(chosen, func(a, b knowledge.Hit) int { return cmp.Compare(b.Score, a.Score) })
	return chosen, true, nil
}
