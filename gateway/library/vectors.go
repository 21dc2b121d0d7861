package library

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"outrigger/gateway/database"
)

const (
	// indexFrom is the number of vectors up to which comparing with them all is quick enough, and misses nothing.
	indexFrom = 50_000
	// searchWidth is the most that pgvector allows. A fifth of it misses four in ten of the nearest.
	searchWidth = 1000
	sampleSize  = 1000
)

type space struct{ ID, Dimensions int }

func indexName(space int) string { return fmt.Sprintf("vectors_of_space_%d", space) }

func (l *Library) putVectors(ctx context.Context, tx pgx.Tx, c Collection, document int64, vectors [][]float32) error {
	if len(vectors) == 0 {
		return nil
	}
	var space int
	if err := tx.QueryRow(ctx, `
		INSERT INTO spaces (collection, model, dimensions) VALUES ($1, $2, $3)
		ON CONFLICT (collection, model, dimensions) DO UPDATE SET model = excluded.model RETURNING id`,
		c.ID, l.Embedder.Model, len(vectors[0])).Scan(&space); err != nil {
		return err
	}
	batch := &pgx.Batch{}
	for ordinal, vector := range vectors {
		batch.Queue(`INSERT INTO vectors VALUES ($1, $2, $3, l2_normalize($4::real[]::vector)::halfvec)`, document, ordinal, space, vector)
	}
	return tx.SendBatch(ctx, batch).Close()
}

// Index gives a collection that has grown large its HNSW index. Building one at the end of a load is many times quicker
// than growing it. Searches go on meanwhile, and other loads wait.
func (l *Library) Index(ctx context.Context, c Collection) error {
	spaces, err := database.List[space](ctx, l.DB, `
		SELECT id, dimensions FROM spaces WHERE collection = $1 AND to_regclass('vectors_of_space_' || id) IS NULL
			AND EXISTS (SELECT FROM vectors WHERE space = spaces.id OFFSET $2)`, c.ID, indexFrom)
	for _, s := range spaces {
		if err == nil {
			err = l.changing(ctx, c, func(tx pgx.Tx) error {
				_, err := tx.Exec(ctx, fmt.Sprintf(`SET LOCAL maintenance_work_mem = '512MB';
					CREATE INDEX IF NOT EXISTS %s ON vectors USING hnsw ((embedding::halfvec(%d)) halfvec_ip_ops) WHERE space = %d;
					ANALYZE vectors, postings`, indexName(s.ID), s.Dimensions, s.ID))
				return err
			})
		}
	}
	return err
}

// nearness is how a query's vector stands to those of the present model.
type nearness struct {
	cosines map[chunkID]float32
	// mean is that of a sample.
	mean float32
}

// nearest finds the chunks that are nearest to a vector, and measures those that are given as well.
func (l *Library) nearest(ctx context.Context, collections []int, vector []float32, given []chunkID) (nearness, error) {
	near := nearness{cosines: map[chunkID]float32{}}
	spaces, err := database.List[space](ctx, l.DB,
		`SELECT id, dimensions FROM spaces WHERE collection = ANY($1) AND model = $2 AND dimensions = $3`, collections, l.Embedder.Model, len(vector))
	if err != nil {
		return near, err
	}
	collect := func(rows pgx.Rows) error {
		var at chunkID
		var distance float64
		_, err := pgx.ForEachRow(rows, []any{&at.document, &at.ordinal, &distance}, func() error {
			near.cosines[at] = float32(-distance)
			return nil
		})
		return err
	}
	const distance = ` <#> (SELECT l2_normalize($1::real[]::vector)::halfvec)`
	var ids []int
	batch := &pgx.Batch{}
	// The iterative scan goes past vectors that were deleted and not yet vacuumed.
	batch.Queue(`SELECT set_config('hnsw.ef_search', $1, true), set_config('hnsw.iterative_scan', 'relaxed_order', true)`, fmt.Sprint(searchWidth))
	for _, s := range spaces {
		// An index serves only its own expression, and only with its space written out.
		column := fmt.Sprintf("embedding::halfvec(%d)", s.Dimensions)
		if ids = append(ids, s.ID); l.Exact {
			column = "embedding"
		}
		batch.Queue(fmt.Sprintf(`SELECT document, ordinal, %s AS distance FROM vectors WHERE space = %d ORDER BY distance LIMIT %d`,
			column+distance, s.ID, candidates), vector).Query(collect)
	}
	documents, ordinals := columnsOf(given)
	batch.Queue(`SELECT document, ordinal, embedding`+distance+` FROM unnest($2::bigint[], $3::int[]) given (document, ordinal)
		JOIN vectors USING (document, ordinal) WHERE space = ANY($4)`, vector, documents, ordinals, ids).Query(collect)
	batch.Queue(`SELECT coalesce(-avg(embedding`+distance+`), 0)::real FROM (SELECT embedding FROM vectors WHERE space = ANY($2) LIMIT $3) sample`,
		vector, ids, sampleSize).QueryRow(func(row pgx.Row) error { return row.Scan(&near.mean) })
	err = l.DB.SendBatch(ctx, batch).Close()
	return near, err
}
