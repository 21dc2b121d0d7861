package filter

import (
	"context"
	"fmt"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"outrigger/gateway/database"
)

const selectRules = `SELECT id, is_pattern, text FROM rules ORDER BY id`

// Rules is the stored rules.
type Rules struct {
	DB *pgxpool.Pool

	mu       sync.Mutex
	version  int64
	compiled *Filter
}

func (r *Rules) List(ctx context.Context) ([]Rule, error) {
	return database.List[Rule](ctx, r.DB, selectRules)
}

// At returns the filter as of that version or later.
func (r *Rules) At(ctx context.Context, version int64) (*Filter, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.version < version {
		rules, err := r.List(ctx)
		if err != nil {
			return nil, err
		}
		compiled, err := Compile(rules)
		if err != nil {
			return nil, err
		}
		r.version, r.compiled = version, compiled
	}
	return r.compiled, nil
}

// Add stores all the texts or none, and returns how many were new.
func (r *Rules) Add(ctx context.Context, texts []string, arePatterns bool) (int64, error) {
	rules := make([]Rule, len(texts))
	for i, text := range texts {
		rules[i] = Rule{IsPattern: arePatterns, Text: text}
	}
	if _, err := Compile(rules); err != nil {
		return 0, err
	}
	return r.change(ctx, `INSERT INTO rules (is_pattern, text) SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`, arePatterns, texts)
}

func (r *Rules) Remove(ctx context.Context, id int64) error {
	removed, err := r.change(ctx, `DELETE FROM rules WHERE id = $1`, id)
	if err == nil && removed == 0 {
		return fmt.Errorf("no rule has the ID %d; `gateway filter list` gives the IDs", id)
	}
	return err
}

// change commits only a set of rules that compiles.
func (r *Rules) change(ctx context.Context, statement string, args ...any) (changed int64, err error) {
	err = pgx.BeginFunc(ctx, r.DB, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE rules_version SET version = version + 1`); err != nil {
			return err
		}
		done, err := tx.Exec(ctx, statement, args...)
		if err != nil {
			return err
		}
		changed = done.RowsAffected()
		rows, _ := tx.Query(ctx, selectRules)
		rules, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Rule])
		if err == nil {
			_, err = Compile(rules)
		}
		return err
	})
	return changed, err
}
