package library

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"outrigger/gateway/database"
	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
)

const maxKeyBytes = 2000

// Put adds a document or replaces the one with its key, all or nothing, and returns its number of chunks.
// Index should follow the last of a series.
func (l *Library) Put(ctx context.Context, c Collection, document knowledge.Document) (int, error) {
	chunks, _, err := l.put(ctx, c, document, false)
	return chunks, err
}

// Add is Put, except that it changes nothing and returns the clash if a document has the key.
func (l *Library) Add(ctx context.Context, c Collection, document knowledge.Document) (int, *knowledge.Clash, error) {
	return l.put(ctx, c, document, true)
}

func (l *Library) put(ctx context.Context, c Collection, document knowledge.Document, keep bool) (_ int, clash *knowledge.Clash, err error) {
	name, url, text := database.Text(strings.TrimSpace(document.Name)), database.Text(document.URL), database.Text(document.Text)
	if len(text) > knowledge.MaxDocumentBytes || len(name) > maxKeyBytes || len(url) > maxKeyBytes {
		return 0, nil, gateway.Fail(gateway.CodeTooLarge,
			"A document may hold %d MB of text, and its name or address %d bytes. Split it, or shorten the name.",
			"一个文档最多包含 %d MB 文字，名称或地址最多 %d 字节。请拆分文档或缩短名称。", knowledge.MaxDocumentBytes>>20, maxKeyBytes)
	}
	chunks := knowledge.Split(knowledge.Document{Name: name, URL: url, Text: text})
	if name == "" || len(chunks) == 0 {
		return 0, nil, gateway.Fail(gateway.CodeBadRequest, "The document has no name or no text. Choose one that has both.", "文档没有名称或没有文字。请选择两者都有的文档。")
	}
	key := knowledge.Key(name, url)
	// It is asked before the embedding model is paid, and again under the collection's lock.
	keptOut := func(db rowReader) bool {
		if keep {
			clash, err = clashIn(ctx, db, c, key, text)
		}
		return clash != nil || err != nil
	}
	if keptOut(l.DB) {
		return 0, clash, err
	}
	texts := make([]string, len(chunks))
	for i, chunk := range chunks {
		texts[i] = chunk.Searchable(name)
	}
	vectors, err := l.Embedder.Embed(ctx, texts)
	if err != nil {
		return 0, nil, err
	}
	postings, terms := invert(texts)
	err = l.changing(ctx, c, func(tx pgx.Tx) error {
		if keptOut(tx) {
			return err
		}
		if _, err := remove(ctx, tx, c, `key = $2`, key); err != nil {
			return err
		}
		var id int64
		if err := tx.QueryRow(ctx, `
			WITH totals AS (UPDATE collections SET chunks = chunks + $6::int, terms = terms + $7 WHERE id = $1)
			INSERT INTO documents (collection, key, name, url, text, chunks, terms, chunker, model, gaps)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`,
			c.ID, key, name, url, text, len(chunks), terms, knowledge.Version, l.Embedder.Name(), document.Gaps).Scan(&id); err != nil {
			return err
		}
		if err := copyRows(ctx, tx, "chunks", "document ordinal text start lead headings page", len(chunks), func(i int) []any {
			return []any{id, i, chunks[i].Text, chunks[i].Start, chunks[i].Lead, chunks[i].Headings, chunks[i].Page}
		}); err != nil {
			return err
		}
		sorted := slices.Sorted(maps.Keys(postings))
		if err := copyRows(ctx, tx, "postings", "collection document term chunks", len(sorted), func(i int) []any {
			return []any{c.ID, id, sorted[i], postings[sorted[i]]}
		}); err != nil {
			return err
		}
		return l.putVectors(ctx, tx, c, id, vectors)
	})
	if clash != nil {
		return 0, clash, err
	}
	return len(chunks), nil, err
}

type rowReader interface {
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

func clashIn(ctx context.Context, db rowReader, c Collection, key, text string) (*knowledge.Clash, error) {
	var clash knowledge.Clash
	e := &clash.With
	err := db.QueryRow(ctx, `
		SELECT id::text, name, url, octet_length(text), chunks, (extract(epoch FROM added) * 1000)::bigint,
			coalesce((SELECT name FROM documents WHERE collection = $1 AND text = $3 ORDER BY key <> $2 LIMIT 1), '')
		FROM documents WHERE collection = $1 AND key = $2`, c.ID, key, text).Scan(&e.ID, &e.Name, &e.URL, &e.Bytes, &e.Chunks, &e.Added, &clash.Same)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	return &clash, err
}

func copyRows(ctx context.Context, tx pgx.Tx, table, columns string, count int, row func(int) []any) error {
	_, err := tx.CopyFrom(ctx, pgx.Identifier{table}, strings.Fields(columns), pgx.CopyFromSlice(count, func(i int) ([]any, error) { return row(i), nil }))
	return err
}

// invert returns each term's postings, and the number of terms in all.
func invert(texts []string) (postings map[string][]byte, total int64) {
	postings = map[string][]byte{}
	var tokenizer knowledge.Tokenizer
	counts := map[string]uint64{}
	for ordinal, text := range texts {
		clear(counts)
		var length uint64
		for term := range tokenizer.Terms(text) {
			counts[term]++
			length++
		}
		for term, count := range counts {
			postings[term] = binary.AppendUvarint(binary.AppendUvarint(binary.AppendUvarint(postings[term], uint64(ordinal)), count), length)
		}
		total += int64(length)
	}
	return postings, total
}

// remove deletes the document that the condition picks, and returns its name, or "" if there was none.
func remove(ctx context.Context, tx pgx.Tx, c Collection, condition, value string) (name string, err error) {
	err = tx.QueryRow(ctx, `
		WITH gone AS (DELETE FROM documents WHERE collection = $1 AND `+condition+` RETURNING id, name, chunks, terms),
		unposted AS (DELETE FROM postings WHERE document = (SELECT id FROM gone)),
		totals AS (UPDATE collections c SET chunks = c.chunks - gone.chunks, terms = c.terms - gone.terms FROM gone WHERE c.id = $1)
		SELECT coalesce((SELECT name FROM gone), '')`, c.ID, value).Scan(&name)
	return name, err
}

// Delete removes the document with that ID, and returns its name.
func (l *Library) Delete(ctx context.Context, c Collection, id string) (name string, err error) {
	err = l.changing(ctx, c, func(tx pgx.Tx) (err error) {
		name, err = remove(ctx, tx, c, `id::text = $2`, database.Text(id))
		return err
	})
	if err == nil && name == "" {
		err = gateway.Fail(gateway.CodeNotFound,
			"The collection has no such document; it may have been replaced. List its documents again.", "知识库中没有此文档，它可能已被替换。请重新查看文档列表。")
	}
	return name, err
}

// Stale returns the IDs of the documents that were indexed with another chunker or embedding model.
func (l *Library) Stale(ctx context.Context, c Collection) ([]int64, error) {
	rows, _ := l.DB.Query(ctx, `SELECT id FROM documents WHERE collection = $1 AND (chunker <> $2 OR $3 NOT IN ('', model))`,
		c.ID, knowledge.Version, l.Embedder.Name())
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}

// Reindex indexes the stale documents again, one at a time, so it may be stopped and taken up.
func (l *Library) Reindex(ctx context.Context, c Collection) (int, error) {
	stale, err := l.Stale(ctx, c)
	if err != nil {
		return 0, err
	}
	for _, id := range stale {
		documents, err := database.List[knowledge.Document](ctx, l.DB, `SELECT name, url, text, gaps FROM documents WHERE id = $1`, id)
		if err == nil && len(documents) > 0 {
			_, err = l.Put(ctx, c, documents[0])
		}
		if err != nil {
			return 0, err
		}
	}
	return len(stale), l.Index(ctx, c)
}

// BlamesDocument reports whether Put failed for a fault of the document, so that another may still succeed.
func BlamesDocument(err error) bool {
	code := i18n.AsProblem(err).Code
	return code == gateway.CodeTooLarge || code == gateway.CodeBadRequest
}
