// Package audit reads and prunes the record of who asked what.
package audit

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Record is one request, as an auditor reads it.
type Record struct {
	Time         time.Time  `json:"time"`
	Ended        *time.Time `json:"ended"`
	User         string     `json:"user"`
	Token        string     `json:"token"`
	Request      string     `json:"request"`
	Kind         string     `json:"kind"`
	Chat         string     `json:"chat"`
	Page         string     `json:"page"`
	Model        string     `json:"model"`
	Outcome      string     `json:"outcome"`
	InputTokens  int64      `json:"inputTokens"`
	OutputTokens int64      `json:"outputTokens"`
	Input        string     `json:"input"`
	Output       string     `json:"output"`
}

// Selection picks records. A zero field picks all.
type Selection struct {
	User, Chat string
	Since      time.Time
	// Last keeps only the newest.
	Last int
}

// Each visits records, oldest first, without holding them all.
func Each(ctx context.Context, db *pgxpool.Pool, pick Selection, visit func(Record) error) error {
	rows, err := db.Query(ctx, `
		SELECT started, ended, user_name, token_id, id, kind, chat, page, model, outcome, input_tokens, output_tokens, input, output
		FROM (SELECT * FROM requests WHERE $1 IN ('', user_name) AND $2 IN ('', chat) AND started >= $3
			ORDER BY serial DESC LIMIT nullif($4::bigint, 0)) newest ORDER BY serial`, pick.User, pick.Chat, pick.Since, pick.Last)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		record, err := pgx.RowToStructByPos[Record](rows)
		if err == nil {
			err = visit(record)
		}
		if err != nil {
			return err
		}
	}
	return rows.Err()
}

// Prune deletes the records from before a time, except those that await review, and returns how many.
func Prune(ctx context.Context, db *pgxpool.Pool, before time.Time) (int64, error) {
	done, err := db.Exec(ctx, `
		WITH old_days AS (DELETE FROM usage WHERE day < least($1::timestamptz::date, current_date))
		DELETE FROM requests WHERE started < $1 AND outcome <> 'running'
			AND NOT EXISTS (SELECT FROM reviews WHERE request = serial AND verdict = 'open')`, before)
	return done.RowsAffected(), err
}
