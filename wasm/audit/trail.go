// Package audit keeps the local trail of what was read from pages and what left for models.
package audit

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

const (
	format = 1
	// stampLayout has a fixed width, so that keys sort by time.
	stampLayout = "2006-01-02T15:04:05.000000Z"
	entryPrefix = "audit/"
	sweptKey    = "audit-swept"
	pageSize    = 200
)

// Trail is safe for concurrent use.
type Trail struct {
	Store store.Store

	mu     sync.Mutex
	last   time.Time
	latest []lastBody
	noted  waiting
}

func stamp(at time.Time) string { return at.UTC().Format(stampLayout) }

// dated gives an entry a time of its own.
func (t *Trail) dated(now time.Time, entry wire.AuditEntry) wire.AuditEntry {
	// The browser's clock is coarse.
	if now = now.Round(0).Truncate(time.Microsecond); !now.After(t.last) {
		now = t.last.Add(time.Microsecond)
	}
	t.last, entry.Format, entry.At = now, format, stamp(now)
	return entry
}

// Note records a page read in the next commit: the one that stores what was read, or that lets it leave.
func (t *Trail) Note(now time.Time, entry wire.AuditEntry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	entry = t.dated(now, entry)
	t.noted.add(store.JSON(entryPrefix+entry.At, entry))
}

// Add records an entry, and returns its Sent. A body, if given, is kept as what it adds to the last of the same series.
func (t *Trail) Add(now time.Time, entry wire.AuditEntry, series string, body []byte) (sent string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	entry = t.dated(now, entry)
	var records []store.Record
	if body != nil {
		entry.Sent = entry.Chat + "/" + entry.At
		records = append(records, t.bodyRecord(t.last, entry.Sent, entry.Chat+"/"+series, body))
	}
	if err := t.Carrying(t.Store).Commit(append(records, store.JSON(entryPrefix+entry.At, entry))...); err != nil {
		t.latest = nil
		return "", store.Unwritable(err)
	}
	return entry.Sent, nil
}

func (t *Trail) between(from, to string) ([]wire.AuditEntry, error) {
	if from > to {
		return nil, nil
	}
	values, err := t.Store.Read(entryPrefix+from, entryPrefix+to)
	entries := make([]wire.AuditEntry, len(values))
	for i, value := range values {
		if err := store.Decode(value, format, &entries[i]); err != nil {
			return nil, err
		}
	}
	return entries, err
}

// List returns the latest entries of a span of time.
func (t *Trail) List(span wire.AuditQuery) (wire.AuditPage, error) {
	t.flush()
	entries, err := t.between(stamp(time.UnixMilli(span.From)), stamp(time.UnixMilli(span.To)))
	slices.Reverse(entries)
	return wire.AuditPage{Entries: append([]wire.AuditEntry{}, entries[:min(len(entries), pageSize)]...), Total: len(entries)}, err
}

// Export returns every entry as a line of JSON, oldest first.
func (t *Trail) Export() ([]byte, error) {
	t.flush()
	values, err := t.Store.Read(entryPrefix, entryPrefix+"\uffff")
	return bytes.Join(append(values, nil), []byte("\n")), err
}

type swept struct {
	Format int `json:"format"`
	// Bodies is the time up to which they have been deleted.
	Bodies string `json:"bodies"`
}

// Sweep deletes the bodies and the entries that have had their time.
func (t *Trail) Sweep(now time.Time) error {
	var done swept
	if err := store.Load(t.Store, sweptKey, format, &done); err != nil {
		return err
	}
	cutoff := stamp(now.AddDate(0, 0, -wire.SentDays))
	aged, err := t.between(done.Bodies, cutoff)
	if err != nil {
		return err
	}
	expired, err := t.between("", stamp(now.AddDate(0, 0, -wire.AuditDays)))
	if err != nil || len(aged)+len(expired) == 0 {
		return err
	}
	records := []store.Record{store.JSON(sweptKey, swept{format, cutoff})}
	for _, entry := range aged {
		records = append(records, store.Record{Key: bodyPrefix + entry.Sent})
	}
	for _, entry := range expired {
		records = append(records, store.Record{Key: entryPrefix + entry.At})
	}
	return t.Store.Commit(records...)
}
