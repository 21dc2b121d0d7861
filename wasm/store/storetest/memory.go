// Package storetest provides a Store for native tests.
package storetest

import (
	"log"
	"maps"
	"slices"
	"strings"
	"sync"

	"outrigger/wasm/store"
)

// Kinds are the beginnings of all keys. Memory refuses any other, and each must have a sample in testdata/stored.
var Kinds = []string{
	"event/", "chat/", "usage/", "text/", "file/", "tail/", "settings", "secrets", "grants", "schedules", "watches", "watch/", "inbox", "masking", "audit/", "audit-swept", "sent/",
	"once/",
	"knowledge/collection/", "knowledge/document/", "knowledge/text/", "knowledge/chunks/", "knowledge/terms/", "knowledge/vectors/",
}

// IsOf reports whether a key is of one of the Kinds.
func IsOf(key, kind string) bool {
	return key == kind || strings.HasSuffix(kind, "/") && strings.HasPrefix(key, kind)
}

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
			values = append(values, slices.Clone(m.records[key]))
		}
	}
	return values, nil
}

// Commit implements store.Store.
func (m *Memory) Commit(records ...store.Record) error {
	for _, record := range records {
		// The core survives a panic and an error alike, so a test might not notice either.
		if !slices.ContainsFunc(Kinds, func(kind string) bool { return IsOf(record.Key, kind) }) {
			log.Fatalf("%q is a new kind of key: add it to storetest.Kinds and to what `npm run samples` writes", record.Key)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.records == nil {
		m.records = map[string][]byte{}
	}
	for _, record := range records {
		switch {
		case record.Whole:
			maps.DeleteFunc(m.records, func(key string, _ []byte) bool { return strings.HasPrefix(key, record.Key) })
		case record.Value == nil:
			delete(m.records, record.Key)
		default:
			m.records[record.Key] = record.Value
		}
	}
	return nil
}

// All returns a copy of what is stored.
func (m *Memory) All() map[string][]byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.records)
}
