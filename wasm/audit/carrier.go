package audit

import (
	"slices"
	"sync"

	"outrigger/wasm/store"
)

// carrier is a store whose commits take along the records that are waiting, which so need no flush of their own.
type carrier struct {
	store.Store
	*waiting
}

type waiting struct {
	mu      sync.Mutex
	records []store.Record
}

func (w *waiting) add(records ...store.Record) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.records = append(w.records, records...)
}

func (w *waiting) take() (records []store.Record) {
	w.mu.Lock()
	defer w.mu.Unlock()
	records, w.records = w.records, nil
	return records
}

func (c carrier) Commit(records ...store.Record) error {
	// Deleting is how room is made, and a commit that also writes is refused while there is none.
	if len(records) > 0 && !slices.ContainsFunc(records, func(record store.Record) bool { return record.Value != nil }) {
		return c.Store.Commit(records...)
	}
	carried := c.take()
	if len(records)+len(carried) == 0 {
		return nil
	}
	err := c.Store.Commit(slices.Concat(records, carried)...)
	if err != nil {
		c.add(carried...)
	}
	return err
}

// Carrying returns s, with each commit that writes also storing the entries that were noted before it. s must hold the trail.
func (t *Trail) Carrying(s store.Store) store.Store { return carrier{s, &t.noted} }

// flush lets a reader see the noted entries. With storage full they go on waiting, and the rest can still be read.
func (t *Trail) flush() { _ = t.Carrying(t.Store).Commit() }
