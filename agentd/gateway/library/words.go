package library

import (
	"context"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"outrigger/shared/knowledge"
)

const (
	saturation, lengthWeight = 1.2, 0.75
	pageWeight               = 0.35
	maxTerms                 = 64
	// minShare is how much of a query's weight a chunk must match to be relevant.
	minShare = 0.15
)

// weigh returns the terms of a query, and what each counts for.
func weigh(query knowledge.Query) map[string]float64 {
	weights := map[string]float64{}
	add := func(text string, weight float64) {
		limit := len(weights) + maxTerms
		for term := range knowledge.Terms(text) {
			if len(weights) == limit {
				return
			}
			weights[term] = max(weights[term], weight)
		}
	}
	add(query.Text, 1)
	add(query.Page, pageWeight)
	return weights
}

type posting struct {
	at            chunkID
	count, length float32
}

// matching scores chunks by BM25. Its statistics are of these collections alone, so a score tells nothing of others.
func (l *Library) matching(ctx context.Context, collections []Collection, query knowledge.Query) ([]scored, error) {
	weights := weigh(query)
	postings, err := l.postings(ctx, idsOf(collections), slices.Collect(maps.Keys(weights)))
	if err != nil {
		return nil, err
	}
	var chunks, terms, whole float64
	for _, c := range collections {
		chunks, terms = chunks+float64(c.Chunks), terms+float64(c.Terms)
	}
	type tally struct{ score, matched float64 }
	tallies := map[chunkID]tally{}
	for _, term := range slices.Sorted(maps.Keys(postings)) {
		holders := float64(len(postings[term]))
		weight := weights[term] * math.Log(1+(max(chunks-holders, 0)+0.5)/(holders+0.5))
		whole += weight
		for _, p := range postings[term] {
			count, relative := float64(p.count), float64(p.length)*max(chunks, 1)/max(terms, 1)
			t := tallies[p.at]
			tallies[p.at] = tally{t.score + weight*count*(saturation+1)/(count+saturation*(1-lengthWeight+lengthWeight*relative)), t.matched + weight}
		}
	}
	var found []scored
	for at, t := range tallies {
		if t.matched >= minShare*whole {
			found = append(found, scored{at, t.score})
		}
	}
	return best(found, candidates), nil
}

func (l *Library) postings(ctx context.Context, collections []int, terms []string) (map[string][]posting, error) {
	postings := map[string][]posting{}
	var term string
	var document int64
	var packed []byte
	next := func() uint64 {
		value, size := binary.Uvarint(packed)
		packed = packed[max(size, 1):]
		return value
	}
	rows, _ := l.DB.Query(ctx, `SELECT term, document, chunks FROM postings WHERE term = ANY($1) AND collection = ANY($2)`, terms, collections)
	_, err := pgx.ForEachRow(rows, []any{&term, &document, &packed}, func() error {
		list := postings[term]
		for len(packed) > 0 {
			list = append(list, posting{chunkID{document, int64(next())}, float32(next()), float32(next())})
		}
		postings[term] = list
		return nil
	})
	return postings, err
}
