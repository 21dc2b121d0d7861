// Package reviews is the queue of answers that the filter blocked, for a person to uphold or release.
package reviews

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"outrigger/gateway/database"
)

// The verdicts that resolve a review.
const (
	Upheld   = "upheld"
	Released = "released"
)

// Review is a blocked answer. Its ID is the request's serial.
type Review struct {
	ID                      int64
	Time                    time.Time
	User, Chat, Page, Input string
	Rule                    string
	Verdict, Reviewer, Note string
	Text                    string
}

const selectReviews = `SELECT serial, started, user_name, chat, page, input, rule, verdict, reviewer, note, %s
	FROM reviews JOIN requests ON serial = request WHERE %s ORDER BY serial`

// List returns the open reviews or all, without their text.
func List(ctx context.Context, db *pgxpool.Pool, all bool) ([]Review, error) {
	return database.List[Review](ctx, db, fmt.Sprintf(selectReviews, `''`, `$1 OR verdict = 'open'`), all)
}

func Get(ctx context.Context, db *pgxpool.Pool, id int64) (Review, error) {
	found, err := database.List[Review](ctx, db, fmt.Sprintf(selectReviews, `text`, `serial = $1`), id)
	if err != nil {
		return Review{}, err
	}
	if len(found) == 0 {
		return Review{}, fmt.Errorf("there is no review %d; `gateway review list --all` gives the IDs", id)
	}
	return found[0], nil
}

func Resolve(ctx context.Context, db *pgxpool.Pool, id int64, verdict, reviewer, note string) error {
	return database.Change(ctx, db, fmt.Errorf("there is no open review %d; `gateway review list` gives the IDs", id),
		`UPDATE reviews SET verdict = $2, reviewer = $3, note = $4, resolved = now() WHERE request = $1 AND verdict = 'open'`,
		id, verdict, reviewer, note)
}

func CountOpen(ctx context.Context, db *pgxpool.Pool) (count int64, err error) {
	err = db.QueryRow(ctx, `SELECT count(*) FROM reviews WHERE verdict = 'open'`).Scan(&count)
	return count, err
}
