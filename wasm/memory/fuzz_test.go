package memory

import "testing"

// FuzzMemories holds that a file which is accepted adds nothing a second time, and that its export comes back whole.
func FuzzMemories(f *testing.F) {
	f.Add([]byte(`{"facts":[{"content":"Has a cat","tags":["pets"],"importance":7,"createdAt":"2026/3/1"}],"summaries":[{"title":"Trip","content":"去杭州"}]}`))
	f.Add([]byte(`{"format":"outrigger-memory","version":1,"entries":[{"id":"a","type":"fact","content":"x","archived":true,"mergedInto":"b","updatedAt":1800000000}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, other := newBook(), newBook()
		if _, err := book.Import(data); err != nil {
			return
		}
		count := len(book.Entries)
		if _, err := book.Import(data); err != nil || len(book.Entries) != count {
			t.Errorf("%d entries became %d: %v", count, len(book.Entries), err)
		}
		if _, err := other.Import(book.Export()); err != nil || string(other.Export()) != string(book.Export()) {
			t.Errorf("%s\ncame back as\n%s: %v", book.Export(), other.Export(), err)
		}
	})
}
