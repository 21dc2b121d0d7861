// Package database opens the gateway's PostgreSQL and keeps its schema current.
package database

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A migration's version is its place in the order of names. One that was released is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

const (
	defaultConnections = 16
	connectTime        = 10 * time.Second
	migrationLock      = 0x6f74675f6d6967
)

// Open connects and applies the migrations that are missing.
func Open(ctx context.Context, address string) (*pgxpool.Pool, error) {
	if address == "" {
		return nil, errors.New("no database is named; set GATEWAY_DATABASE to an address such as postgres://gateway:PASSWORD@localhost/gateway")
	}
	config, err := pgxpool.ParseConfig(address)
	if err != nil {
		return nil, fmt.Errorf("GATEWAY_DATABASE is not a PostgreSQL address: %w", err)
	}
	if !strings.Contains(address, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTime
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err = pool.Ping(ctx); err != nil {
		err = fmt.Errorf("PostgreSQL did not let us in; check that it runs, and GATEWAY_DATABASE: %w", err)
	} else {
		err = pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return migrate(ctx, tx) })
	}
	if err != nil {
		pool.Close()
		return nil, err
	}
	return pool, nil
}

func migrate(ctx context.Context, tx pgx.Tx) error {
	// Replicas that start together take turns.
	if _, err := tx.Exec(ctx, fmt.Sprintf(`SELECT pg_advisory_xact_lock(%d);
		CREATE TABLE IF NOT EXISTS migrations (version int PRIMARY KEY, name text NOT NULL, applied timestamptz NOT NULL DEFAULT now())`,
		migrationLock)); err != nil {
		return fmt.Errorf("the gateway's role must own its database: %w", err)
	}
	var applied int
	if err := tx.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM migrations`).Scan(&applied); err != nil {
		return err
	}
	names, _ := fs.Glob(migrations, "migrations/*.sql")
	if applied > len(names) {
		return fmt.Errorf("the database is at version %d and this gateway knows only %d; run a newer gateway", applied, len(names))
	}
	for i, name := range names[applied:] {
		script, _ := migrations.ReadFile(name)
		if _, err := tx.Exec(ctx, string(script)); err != nil {
			if strings.Contains(err.Error(), `extension "vector"`) {
				return fmt.Errorf("install pgvector, then run CREATE EXTENSION vector in this database as a superuser: %w", err)
			}
			return fmt.Errorf("%s failed, and nothing was changed: %w", name, err)
		}
		if _, err := tx.Exec(ctx, `INSERT INTO migrations (version, name) VALUES ($1, $2)`, applied+i+1, name); err != nil {
			return err
		}
	}
	return nil
}

// Text makes outside text fit for a text column, which takes neither NUL nor broken UTF-8.
func Text(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "")
}

// List runs a query whose columns are T's fields, in order.
func List[T any](ctx context.Context, db *pgxpool.Pool, query string, args ...any) ([]T, error) {
	rows, _ := db.Query(ctx, query, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

// Change runs a statement, and returns missing if it touched no row.
func Change(ctx context.Context, db *pgxpool.Pool, missing error, statement string, args ...any) error {
	done, err := db.Exec(ctx, statement, args...)
	if err == nil && done.RowsAffected() == 0 {
		return missing
	}
	return err
}
