package requests

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"outrigger/gateway/database"
	"outrigger/shared/gateway"
)

// ErrStopped is the cause with which a stopped request's context ends.
var ErrStopped = errors.New("the user stopped the answer")

var (
	errUnknown = gateway.Fail(gateway.CodeNotFound,
		"The gateway has no request of yours with this ID. Send the request again.", "网关上没有你的这一请求 ID。请重新发送请求。")
	// ErrLost is for a request that has no answer and never will.
	ErrLost = gateway.Fail(gateway.CodeAnswerLost,
		"The gateway no longer has this answer: it was stopped, interrupted or is too old. Ask again.",
		"网关已不再保留此回答：它已被停止、中断或已过期。请重新提问。")
	errReused = gateway.Fail(gateway.CodeConflict,
		"This request ID was used for a different request. Give each request an ID of its own.", "此请求 ID 已用于另一个请求。请为每个请求使用不同的 ID。")
)

// Await returns the answer to a user's request, on whichever replica it is written. It returns nil if the request is
// still running when ctx ends. A bodyHash that is given must be the request's.
func (t *Tracker) Await(ctx context.Context, user, id string, bodyHash []byte) (*Answer, error) {
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, 500*time.Millisecond) {
		var outcome string
		var hash []byte
		var answer Answer
		err := t.DB.QueryRow(ctx, `
			SELECT outcome, body_hash, coalesce(status, 0), coalesce(content_type, ''), body
			FROM requests LEFT JOIN answers ON request = serial WHERE user_name = $1 AND id = $2`, user, database.Text(id)).
			Scan(&outcome, &hash, &answer.Status, &answer.ContentType, &answer.Body)
		switch {
		case errors.Is(err, pgx.ErrNoRows):
			return nil, errUnknown
		case err != nil && ctx.Err() == nil:
			return nil, err
		case err != nil:
		case bodyHash != nil && !bytes.Equal(hash, bodyHash):
			return nil, errReused
		case answer.Status != 0:
			return &answer, nil
		case outcome != Running:
			return nil, ErrLost
		}
		select {
		case <-ctx.Done():
			return nil, nil
		case <-time.After(pause):
		}
	}
}

// Stop ends a request: at once if it runs here, and otherwise at its replica's next beat.
func (t *Tracker) Stop(ctx context.Context, user, id string) error {
	var serial int64
	err := t.DB.QueryRow(ctx, `UPDATE requests SET stop = true WHERE user_name = $1 AND id = $2 RETURNING serial`, user, database.Text(id)).Scan(&serial)
	if errors.Is(err, pgx.ErrNoRows) {
		return errUnknown
	}
	t.stop(serial)
	return err
}

func (t *Tracker) stop(serial int64) {
	if stop, ok := t.running.Load(serial); ok {
		stop.(context.CancelCauseFunc)(ErrStopped)
	}
}
