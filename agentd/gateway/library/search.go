package library

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"outrigger/agentd/gateway/database"
	"outrigger/shared/gateway"
	"outrigger/shared/knowledge"
)

const (
	// candidates is how many chunks each way of searching puts forward, and so the most hits.
	candidates    = 50
	defaultHits   = 10
	maxQueryBytes = 4000
	// fusionDamping is the constant of reciprocal rank fusion.
	fusionDamping  = 60
	queryEmbedTime = 10 * time.Second
)

type chunkID struct{ document, ordinal int64 }

type scored struct {
	chunkID
	score float64
}

func best(all []scored, count int) []scored {
	slices.SortFunc(all, func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.document, b.document), cmp.Compare(a.ordinal, b.ordinal))
	})
	return all[:min(len(all), count)]
}

func idsOf(collections []Collection) []int {
	ids := make([]int, len(collections))
	for i, c := range collections {
		ids[i] = c.ID
	}
	return ids
}

// Search looks in those collections, by words and by meaning. If the embedding model fails, words are enough.
func (l *Library) Search(ctx context.Context, collections []Collection, query knowledge.Query) ([]knowledge.Hit, error) {
	if len(query.Text) > maxQueryBytes || len(query.Page) > maxQueryBytes {
		return nil, gateway.Fail(gateway.CodeTooLarge, "A query may hold %d bytes. Search for less at a time.", "查询最多 %d 字节。请缩短查询内容。", maxQueryBytes)
	}
	query.Text, query.Page = database.Text(query.Text), database.Text(query.Page)
	if len(collections) == 0 || strings.TrimSpace(query.Text) == "" {
		return []knowledge.Hit{}, nil
	}
	byWords, err := l.matching(ctx, collections, query)
	if err != nil {
		return nil, err
	}
	byMeaning, err := l.resembling(ctx, collections, query)
	if err != nil {
		return nil, err
	}
	fused := map[chunkID]float64{}
	for _, ranking := range [][]scored{byWords, byMeaning} {
		for rank, found := range ranking {
			fused[found.chunkID] += 1 / float64(fusionDamping+rank+1)
		}
	}
	var all []scored
	for at, score := range fused {
		all = append(all, scored{at, score})
	}
	return l.hits(ctx, best(all, min(candidates, cmp.Or(max(query.Limit, 0), defaultHits))))
}

func (l *Library) resembling(ctx context.Context, collections []Collection, query knowledge.Query) ([]scored, error) {
	bounded, cancel := context.WithTimeout(ctx, queryEmbedTime)
	defer cancel()
	vectors, err := l.Embedder.Embed(bounded, []string{strings.TrimSpace(query.Text + "\n" + query.Page)})
	if err != nil {
		slog.Warn("a search went by words alone", "error", err)
	}
	if len(vectors) == 0 {
		return nil, nil
	}
	return l.nearest(ctx, idsOf(collections), vectors[0])
}

func (l *Library) hits(ctx context.Context, found []scored) ([]knowledge.Hit, error) {
	documents, ordinals, scores := make([]int64, len(found)), make([]int64, len(found)), make([]float64, len(found))
	for i, f := range found {
		documents[i], ordinals[i], scores[i] = f.document, f.ordinal, f.score
	}
	rows, _ := l.DB.Query(ctx, `
		SELECT chunks.text, start, lead, headings, page, collection, document::text, name, url, score
		FROM unnest($1::bigint[], $2::int[], $3::float8[]) WITH ORDINALITY found (document, ordinal, score, rank)
		JOIN chunks USING (document, ordinal) JOIN documents ON id = document ORDER BY rank`, documents, ordinals, scores)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (hit knowledge.Hit, err error) {
		var in Collection
		chunk := &hit.Chunk
		err = row.Scan(&chunk.Text, &chunk.Start, &chunk.Lead, &chunk.Headings, &chunk.Page, &in.ID, &hit.Document, &hit.Name, &hit.URL, &hit.Score)
		hit.Collection = in.PublicID()
		return hit, err
	})
}
