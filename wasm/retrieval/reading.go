package retrieval

import (
	"runtime/debug"
	"slices"
	"sync/atomic"
)

const (
	// segmentsAtOnce is how many one read takes, so that a large document's are never in memory twice.
	segmentsAtOnce = 16
	// garbageBytes is about how much garbage may gather beside the indexes. Go allows as much in an empty heap.
	garbageBytes = 4 << 20
)

// readIndexes brings what the documents lack of their terms into memory, and of their vectors if those are in that space.
func (l *Library) readIndexes(documents []*held, in space) error {
	documents = slices.DeleteFunc(slices.Clone(documents), func(d *held) bool {
		return len(d.terms) == d.segments() && (d.Space != in || len(d.vectors) == d.Embedded)
	})
	if len(documents) == 0 {
		return nil
	}
	var size atomic.Int64
	size.Store(l.heldBytes())
	grow := func(by int) { paceCollector(size.Add(int64(by))) }
	return inParallel(len(documents), func(i int) (err error) {
		d := documents[i]
		if d.terms, err = readOn(l, d, termsKey, d.terms, d.segments(), packed, grow); err == nil && d.Space == in {
			d.vectors, err = readOn(l, d, vectorsKey, d.vectors, d.Embedded, func(stored []byte) vectors { return stored }, grow)
		}
		return err
	})
}

// readOn adds the segments of one kind that have not been read yet, and tells grow their size.
func readOn[S ~[]byte](l *Library, d *held, kind string, read []S, count int, decode func([]byte) S, grow func(int)) ([]S, error) {
	for from := len(read); from < count; from += segmentsAtOnce {
		values, err := l.Store.Read(d.key(kind, from), d.key(kind, min(from+segmentsAtOnce, count)-1))
		if err != nil {
			return read, err
		}
		size := 0
		for _, value := range values {
			read = append(read, decode(value))
			size += len(read[len(read)-1])
		}
		grow(size)
	}
	return read, nil
}

func (l *Library) heldBytes() (size int64) {
	for _, d := range l.documents {
		for _, segment := range d.terms {
			size += int64(len(segment))
		}
		for _, segment := range d.vectors {
			size += int64(len(segment))
		}
	}
	return size
}

// paceCollector keeps indexes of that size from counting twice. Go lets garbage grow as large as all that is live, and
// WebAssembly never gives memory back. They hold no pointers, so they add nothing to the work of a collection.
func paceCollector(indexes int64) {
	debug.SetGCPercent(max(int(100*garbageBytes/(garbageBytes+indexes)), 5))
}
