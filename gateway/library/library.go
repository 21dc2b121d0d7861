// Package library holds the shared knowledge collections, and who may read and write each.
package library

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"outrigger/gateway/accounts"
	"outrigger/gateway/database"
	"outrigger/shared/gateway"
	"outrigger/shared/knowledge"
)

// Everyone is the group that every user is in.
const Everyone = "everyone"

const maxNameBytes = 200

type Library struct {
	DB *pgxpool.Pool
	// Embedder is nil where search goes by words alone.
	Embedder *Embedder
	// MinSimilarity is the cosine below which a vector is not relevant.
	MinSimilarity float64
	// Exact compares a query with every vector, whatever indexes there are.
	Exact bool
}

type Collection struct {
	ID               int
	Name             string
	Readers, Writers []string
	Chunks, Terms    int64
}

// PublicID is the collection's ID in the API.
func (c Collection) PublicID() string { return gateway.CollectionPrefix + strconv.Itoa(c.ID) }

func (c Collection) WritableBy(groups []string) bool {
	return slices.ContainsFunc(c.Writers, func(group string) bool { return group == Everyone || slices.Contains(groups, group) })
}

const selectCollections = `SELECT id, name, readers, writers, chunks, terms FROM collections `

// All is for the administrator.
func (l *Library) All(ctx context.Context) ([]Collection, error) {
	return database.List[Collection](ctx, l.DB, selectCollections+`ORDER BY name`)
}

// Named is for the administrator.
func (l *Library) Named(ctx context.Context, name string) (Collection, error) {
	found, err := database.List[Collection](ctx, l.DB, selectCollections+`WHERE lower(name) = lower($1)`, strings.TrimSpace(name))
	if err != nil {
		return Collection{}, err
	}
	if len(found) == 0 {
		return Collection{}, fmt.Errorf("there is no collection %q; `gateway knowledge list` names them, and `gateway knowledge set` adds one", name)
	}
	return found[0], nil
}

// OpenTo returns the collections with those IDs, or with none all, that a member of the groups may read. It is the
// only way from a user to a Collection. One that is closed to the user fails just as one that does not exist.
func (l *Library) OpenTo(ctx context.Context, groups []string, ids ...string) ([]Collection, error) {
	open, err := database.List[Collection](ctx, l.DB, selectCollections+`WHERE (readers || writers) && $1 ORDER BY name`, append([]string{Everyone}, groups...))
	if err != nil || len(ids) == 0 {
		return open, err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(open, func(c Collection) bool { return c.PublicID() == id }) {
			return nil, gateway.Fail(gateway.CodeNotFound,
				"That shared collection is gone, or is not open to your groups. Ask your administrator for access.", "该共享知识库已不存在，或未对你所在的组开放。请向管理员申请权限。")
		}
	}
	return slices.DeleteFunc(open, func(c Collection) bool { return !slices.Contains(ids, c.PublicID()) }), nil
}

// Set adds a collection or changes who may use it. A nil list stays as it is.
func (l *Library) Set(ctx context.Context, name string, readers, writers []string) error {
	if name = strings.TrimSpace(name); name == "" || len(name) > maxNameBytes {
		return fmt.Errorf("give the collection a name of up to %d bytes", maxNameBytes)
	}
	if readers != nil {
		readers = accounts.Groups(readers)
	}
	if writers != nil {
		writers = accounts.Groups(writers)
	}
	_, err := l.DB.Exec(ctx, `
		INSERT INTO collections (name, readers, writers) VALUES ($1, coalesce($2::text[], '{}'), coalesce($3::text[], '{}'))
		ON CONFLICT (lower(name)) DO UPDATE SET readers = coalesce($2, collections.readers), writers = coalesce($3, collections.writers)`,
		name, readers, writers)
	return err
}

// Drop deletes a collection with all that is in it.
func (l *Library) Drop(ctx context.Context, c Collection) error {
	return l.changing(ctx, c, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `SELECT id FROM spaces WHERE collection = $1`, c.ID)
		spaces, err := pgx.CollectRows(rows, pgx.RowTo[int])
		if err != nil {
			return err
		}
		batch := &pgx.Batch{}
		batch.Queue(`DELETE FROM postings WHERE document IN (SELECT id FROM documents WHERE collection = $1)`, c.ID)
		batch.Queue(`DELETE FROM collections WHERE id = $1`, c.ID)
		for _, space := range spaces {
			batch.Queue(`DROP INDEX IF EXISTS ` + indexName(space))
		}
		return tx.SendBatch(ctx, batch).Close()
	})
}

// changing runs a transaction that has the collection to itself.
func (l *Library) changing(ctx context.Context, c Collection, change func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, l.DB, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT FROM collections WHERE id = $1 FOR UPDATE`, c.ID); err != nil {
			return err
		}
		return change(tx)
	})
}

func (l *Library) Entries(ctx context.Context, c Collection) ([]knowledge.Entry, error) {
	rows, _ := l.DB.Query(ctx, `
		SELECT id::text, name, url, octet_length(text), chunks, (extract(epoch FROM added) * 1000)::bigint, gaps
		FROM documents WHERE collection = $1 ORDER BY documents.id`, c.ID)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (e knowledge.Entry, err error) {
		err = row.Scan(&e.ID, &e.Name, &e.URL, &e.Bytes, &e.Chunks, &e.Added, &e.Gaps)
		return e, err
	})
}
