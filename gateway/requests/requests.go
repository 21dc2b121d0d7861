// Package requests follows a request through the database, across replicas: it is admitted under the user's limits,
// recorded, and finished or stopped, and its answer is kept to be fetched again.
package requests

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"outrigger/gateway/database"
	"outrigger/shared/gateway"
	"outrigger/shared/i18n"
)

// The outcomes of a request.
const (
	Running  = "running"
	Answered = "answered"
	Blocked  = "blocked"
	// Released is an answer that a reviewer let through, given again without the model.
	Released = "released"
	Failed   = "failed"
	Stopped  = "stopped"
	// Interrupted means that the replica went away, so the output is unknown.
	Interrupted = "interrupted"
)

// Tracker is one replica's.
type Tracker struct {
	DB *pgxpool.Pool
	// SummaryLength is how many characters of an input or output are recorded.
	SummaryLength int

	// running maps the serial of each of this replica's requests to its context.CancelCauseFunc.
	running sync.Map
}

// Request is what is known before the model is asked.
type Request struct {
	User, ID, TokenID, Kind, Chat, Page, Model string
	BodyHash                                   []byte
	Input                                      string
	// InputTokens is an estimate, held against the daily limit until the request ends.
	InputTokens int64
}

// Entry is an admitted request.
type Entry struct {
	Request
	Serial int64
	// Released is a reviewer's release of the answer to the same request, if there is one.
	Released *Answer
	day      time.Time
}

// Answer is a response as it was or would be sent.
type Answer struct {
	Status      int
	ContentType string
	Body        []byte
}

// Result is how a request ended.
type Result struct {
	Outcome, Output           string
	InputTokens, OutputTokens int64
	// Answer is kept to be fetched again, unless it is nil.
	Answer *Answer
	// Rule is the one that blocked Output, and Withheld the model's response, with no body if that was cut.
	Rule     string
	Withheld Answer
}

// ErrRepeat means that the user has made a request with this ID before.
var ErrRepeat = errors.New("the request ID is known")

// LimitError is a refusal that passes with time.
type LimitError struct {
	*i18n.Problem
	Wait time.Duration
}

func (e *LimitError) Unwrap() error { return e.Problem }

// admit runs under the user's row lock, so the limits hold across replicas.
const admit = `
	WITH standing AS (
		SELECT requests_per_minute, tokens_per_day,
			EXISTS (SELECT FROM requests WHERE user_name = $1 AND id = $2) AS repeat,
			CASE WHEN requests_per_minute > 0 THEN (
				SELECT extract(epoch FROM started - now()) + 60 FROM requests
				WHERE user_name = $1 AND started > now() - interval '1 minute'
				ORDER BY started DESC OFFSET requests_per_minute - 1 LIMIT 1) END AS rate_wait,
			CASE WHEN tokens_per_day > 0 AND $10::bigint > 0 AND
				$10 + coalesce((SELECT tokens FROM usage WHERE user_name = $1 AND day = current_date), 0) > tokens_per_day
				THEN extract(epoch FROM (current_date + 1)::timestamptz - now()) END AS day_wait
		FROM users WHERE name = $1
	), added AS (
		INSERT INTO requests (user_name, id, token_id, kind, chat, page, model, body_hash, input, input_tokens)
		SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10 FROM standing WHERE NOT repeat AND rate_wait IS NULL AND day_wait IS NULL
		RETURNING serial
	), held AS (
		INSERT INTO usage SELECT $1, current_date, $10 FROM added
		ON CONFLICT (user_name, day) DO UPDATE SET tokens = usage.tokens + excluded.tokens
	)
	SELECT coalesce((SELECT serial FROM added), 0), current_date, repeat, requests_per_minute, tokens_per_day,
		coalesce(rate_wait, 0)::float8, coalesce(day_wait, 0)::float8, coalesce(released.content_type, ''), released.body
	FROM standing LEFT JOIN (
		SELECT content_type, body FROM requests JOIN reviews ON request = serial
		WHERE user_name = $1 AND body_hash = $8 AND outcome = 'blocked' AND verdict = 'released' AND body IS NOT NULL LIMIT 1
	) released ON true`

// Admit checks the limits and commits the audit record. Nothing may reach a model before it has returned.
// The returned context ends when the request is stopped, and not when ctx does. Finish must follow.
func (t *Tracker) Admit(ctx context.Context, request Request) (context.Context, Entry, error) {
	ctx = context.WithoutCancel(ctx)
	entry, released := Entry{Request: request}, Answer{Status: 200}
	var repeat bool
	var perMinute, perDay int64
	var rateWait, dayWait float64
	batch := &pgx.Batch{} // one transaction, in one round trip
	batch.Queue(`SELECT FROM users WHERE name = $1 FOR NO KEY UPDATE`, request.User)
	batch.Queue(admit, request.User, request.ID, request.TokenID, request.Kind, database.Text(request.Chat), database.Text(request.Page),
		summary(request.Model, 200), request.BodyHash, summary(request.Input, t.SummaryLength), request.InputTokens).
		QueryRow(func(row pgx.Row) error {
			return row.Scan(&entry.Serial, &entry.day, &repeat, &perMinute, &perDay, &rateWait, &dayWait, &released.ContentType, &released.Body)
		})
	bounded, cancel := context.WithTimeout(ctx, writeTime)
	defer cancel()
	err := t.DB.SendBatch(bounded, batch).Close()
	switch {
	case err != nil:
		return ctx, entry, err
	case repeat:
		return ctx, entry, ErrRepeat
	case dayWait > 0:
		return ctx, entry, &LimitError{gateway.Fail(gateway.CodeDailyLimit,
			"This request would pass your limit of %d tokens a day at the gateway. It starts afresh in about %d h; your administrator can raise it.",
			"此请求将超出你在网关的每日 %d 个 token 的限额。限额约 %d 小时后重置，也可请管理员提高。", perDay, int(dayWait/3600)+1), seconds(dayWait)}
	case entry.Serial == 0:
		return ctx, entry, &LimitError{gateway.Fail(gateway.CodeRateLimit,
			"You have reached your limit of %d requests a minute at the gateway. Try again in %d s; your administrator can raise it.",
			"你已达到网关每分钟 %d 次请求的限额。请 %d 秒后重试，也可请管理员提高。", perMinute, int(rateWait)+1), seconds(rateWait)}
	}
	if released.Body != nil {
		entry.Released = &released
	}
	ctx, stop := context.WithCancelCause(ctx)
	t.running.Store(entry.Serial, stop)
	return ctx, entry, nil
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

const (
	writeTime      = 15 * time.Second
	finishAttempts = 5
)

// Finish completes the record, settles the usage, keeps the answer and queues a blocked one, all or nothing.
// It outlasts a short loss of the database.
func (t *Tracker) Finish(entry Entry, result Result) (err error) {
	defer func() {
		if stop, ok := t.running.LoadAndDelete(entry.Serial); ok {
			stop.(context.CancelCauseFunc)(nil)
		}
	}()
	for attempt := range finishAttempts {
		time.Sleep(time.Duration(attempt) * time.Second)
		if err = t.finish(entry, result); err == nil {
			return nil
		}
	}
	slog.Error("a request's end could not be recorded", "user", entry.User, "request", entry.ID, "outcome", result.Outcome, "error", err)
	return err
}

func (t *Tracker) finish(entry Entry, result Result) error {
	batch := &pgx.Batch{}
	// Each statement does nothing the second time, as a commit may be lost on its way back.
	batch.Queue(`
		WITH ended AS (
			UPDATE requests SET outcome = $2, output = $3, input_tokens = $4, output_tokens = $5, ended = now()
			WHERE serial = $1 AND ended IS NULL RETURNING user_name)
		UPDATE usage SET tokens = tokens + $6 FROM ended WHERE usage.user_name = ended.user_name AND day = $7`,
		entry.Serial, result.Outcome, summary(result.Output, t.SummaryLength), result.InputTokens, result.OutputTokens,
		result.InputTokens+result.OutputTokens-entry.InputTokens, entry.day)
	if answer := result.Answer; answer != nil {
		batch.Queue(`INSERT INTO answers VALUES ($1, $2, $3, coalesce($4::bytea, '')) ON CONFLICT DO NOTHING`,
			entry.Serial, answer.Status, database.Text(answer.ContentType), answer.Body)
	}
	if result.Outcome == Blocked {
		batch.Queue(`INSERT INTO reviews VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
			entry.Serial, result.Rule, database.Text(result.Output), database.Text(result.Withheld.ContentType), result.Withheld.Body)
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTime)
	defer cancel()
	return t.DB.SendBatch(ctx, batch).Close()
}

// summary puts a text on one line, and keeps its start and end.
func summary(text string, length int) string {
	const window = 16 // bytes for each character kept, which leaves room for runs of spaces
	if reach := length * window; len(text) > 2*reach {
		text = text[:reach] + " " + text[len(text)-reach:]
	}
	runes := []rune(strings.Join(strings.Fields(database.Text(text)), " "))
	if len(runes) <= length || length == 0 {
		return string(runes[:min(len(runes), length)])
	}
	head := length * 2 / 3
	return string(runes[:head]) + " … " + string(runes[len(runes)-length+head:])
}
