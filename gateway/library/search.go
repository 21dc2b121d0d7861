package library

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"outrigger/gateway/database"
	"outrigger/shared/knowledge"
)

const (
	// candidates is how many chunks each way of searching puts forward, and so the most hits.
	candidates     = 50
	defaultHits    = 10
	queryEmbedTime = 10 * time.Second
)

func columnsOf(chunks []chunkID) (documents, ordinals []int64) {
	for _, at := range chunks {
		documents, ordinals = append(documents, at.document), append(ordinals, at.ordinal)
	}
	return documents, ordinals
}

func (f *field) chunksOf(ranked []knowledge.Ranked) (chunks []chunkID, scores []float64) {
	for _, r := range ranked {
		chunks, scores = append(chunks, f.chunks[r.Chunk]), append(scores, float64(r.Score))
	}
	return chunks, scores
}

// Search looks in those collections, by words and by meaning. If the embedding model fails, words are enough.
func (l *Library) Search(ctx context.Context, collections []Collection, query knowledge.Query) ([]knowledge.Hit, error) {
	query.Text, query.Page = database.Text(query.Text), database.Text(query.Page)
	if len(collections) == 0 || strings.TrimSpace(query.Text) == "" {
		return []knowledge.Hit{}, nil
	}
	var ids []int
	for _, c := range collections {
		ids = append(ids, c.ID)
	}
	reading := query.Read()
	f, err := l.holding(ctx, ids, reading)
	if err != nil {
		return nil, err
	}
	evidence := f.evidence(collections)
	evidence.LeastCosine = float32(l.MinSimilarity)
	ranked := knowledge.Rank(reading, evidence, candidates)
	if vector := l.embedQuery(ctx, reading.Sentence); vector != nil {
		byWords, _ := f.chunksOf(ranked)
		near, err := l.nearest(ctx, ids, vector, byWords)
		if err != nil {
			return nil, err
		}
		evidence.Cosines, evidence.MeanCosine = f.cosines(near, byWords), near.mean
		ranked = knowledge.Rank(reading, evidence, candidates)
	}
	chunks, scores := f.chunksOf(ranked[:min(len(ranked), cmp.Or(max(query.Limit, 0), defaultHits))])
	return l.hits(ctx, chunks, scores)
}

func (l *Library) embedQuery(ctx context.Context, sentence string) []float32 {
	ctx, cancel := context.WithTimeout(ctx, queryEmbedTime)
	defer cancel()
	vectors, err := l.Embedder.Embed(ctx, []string{sentence})
	if err != nil {
		slog.Warn("a search went by words alone", "error", err)
	}
	if len(vectors) == 0 {
		return nil
	}
	return vectors[0]
}

// cosines adds the near chunks to the field. A chunk that neither way put forward is left out of the ranking.
func (f *field) cosines(near nearness, byWords []chunkID) []float32 {
	measured := slices.SortedFunc(maps.Keys(near.cosines), func(a, b chunkID) int {
		return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(a.ordinal, b.ordinal))
	})
	for _, at := range measured {
		f.number(at)
	}
	cosines := slices.Repeat([]float32{knowledge.LeftOut}, len(f.chunks))
	for _, at := range byWords {
		cosines[f.number(at)] = knowledge.NoVector
	}
	for at, cosine := range near.cosines {
		cosines[f.number(at)] = cosine
	}
	return cosines
}

func (l *Library) hits(ctx context.Context, chunks []chunkID, scores []float64) ([]knowledge.Hit, error) {
	documents, ordinals := columnsOf(chunks)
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
