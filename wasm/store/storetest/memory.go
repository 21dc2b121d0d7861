// Package storetest provides a Store for native tests.
package storetest

import (
	"maps"
	"slices"
	"sync"

	"outrigger/wasm/store"
)

// Memory is a Store in a map. Its zero value is empty and ready.
type Memory struct {
	mu      sync.Mutex
	records map[string][]byte
}

// Read implements store.Store.
func (m *Memory) Read(first, last string) ([][]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var values [][]byte
	for _, key := range slices.Sorted(maps.Keys(m.records)) {
		if first <= key && key <= last {
			values = append(values, m.records[key])
		}
	}
	return values, nil
}

// Commit implements store.Store.
func (m *Memory) Commit(records ...store.Record) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.records == nil {
		m.records = map[string][]byte{}
	}
	for _, record := range records {
		if record.Value == nil {
			delete(m.records, record.Key)
		} else {
			m.records[record.Key] = record.Value
		}
	}
	return nil
}
