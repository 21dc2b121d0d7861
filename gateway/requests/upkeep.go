package requests

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
)

// Upkeep is the timing of a replica's background work.
type Upkeep struct {
	// Silence is how long a replica may miss its beats before its requests count as interrupted.
	Silence     time.Duration
	KeepAnswers time.Duration
}

const beatsPerSilence = 10

// Keep tells the other replicas that this one's requests are alive, and clears up after those that died, until ctx ends.
func (t *Tracker) Keep(ctx context.Context, upkeep Upkeep) {
	ticker := time.NewTicker(upkeep.Silence / beatsPerSilence)
	defer ticker.Stop()
	for beats := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// After an outage of the database, every replica gets time to beat before any is judged.
		if err := t.beat(ctx, upkeep, beats >= beatsPerSilence/2); err != nil && ctx.Err() == nil {
			slog.Warn("the database missed a beat", "error", err)
			beats = 0
		} else {
			beats++
		}
	}
}

// beat skips locked rows, which are being finished or cleared by another, so it never waits or deadlocks.
func (t *Tracker) beat(ctx context.Context, upkeep Upkeep, judges bool) error {
	var serials []int64
	for serial := range t.running.Range {
		serials = append(serials, serial.(int64))
	}
	batch := &pgx.Batch{}
	batch.Queue(`UPDATE requests SET alive = now()
		WHERE serial IN (SELECT serial FROM requests WHERE serial = ANY($1) FOR NO KEY UPDATE SKIP LOCKED) RETURNING serial, stop`, serials).
		Query(func(rows pgx.Rows) error {
			var serial int64
			var stop bool
			_, err := pgx.ForEachRow(rows, []any{&serial, &stop}, func() error {
				if stop {
					t.stop(serial)
				}
				return nil
			})
			return err
		})
	if judges {
		batch.Queue(`UPDATE requests SET outcome = 'interrupted' WHERE serial IN (
			SELECT serial FROM requests WHERE outcome = 'running' AND alive < now() - $1::interval FOR NO KEY UPDATE SKIP LOCKED)`, upkeep.Silence)
		batch.Queue(`DELETE FROM answers WHERE request IN (
			SELECT request FROM answers WHERE kept < now() - $1::interval LIMIT 1000 FOR UPDATE SKIP LOCKED)`, upkeep.KeepAnswers)
	}
	ctx, cancel := context.WithTimeout(ctx, writeTime)
	defer cancel()
	return t.DB.SendBatch(ctx, batch).Close()
}
