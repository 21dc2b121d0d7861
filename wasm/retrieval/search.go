package retrieval

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"sync"

	"outrigger/shared/knowledge"
)

// readsAtOnce is how many reads of the store overlap.
const readsAtOnce = 8

// segment is one as a search sees it. first numbers its first chunk among all that are searched.
type segment struct {
	document *held
	number   int
	first    int
	terms    terms
	// vectors is nil unless they are in the query's space.
	vectors vectors
}

// Search implements knowledge.Place. If the embedding model fails, it returns that error with the hits by words alone.
func (l *Library) Search(ctx context.Context, query knowledge.Query) (hits []knowledge.Hit, _ error) {
	reading := query.Read()
	meaning, in, unembedded := l.embedQuery(ctx, reading.Sentence)
	err := l.with(func() error {
		documents := slices.DeleteFunc(slices.Clone(l.documents), func(d *held) bool {
			return d.Chunker != knowledge.Version || len(query.Collections) > 0 && !slices.Contains(query.Collections, d.Collection)
		})
		if err := l.readIndexes(documents, in); err != nil {
			return err
		}
		segments, total := segmentsOf(documents, in)
		ranked := rank(segments, total, reading, meaning, query.Limit)
		hits = make([]knowledge.Hit, len(ranked))
		return inParallel(len(ranked), func(i int) error {
			s := segments[sort.Search(len(segments), func(at int) bool { return segments[at].first > ranked[i].Chunk })-1]
			d, number := s.document, s.number*segmentChunks+ranked[i].Chunk-s.first
			chunks, err := readChunks(l.Store, d.document, number, number+1)
			if err == nil {
				hits[i] = knowledge.Hit{Chunk: chunks[0], Collection: d.Collection, Document: d.ID, Name: d.Name, URL: d.URL, Score: float64(ranked[i].Score)}
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return hits, unembedded
}

// embedQuery returns no vector if there is no model, or nothing to compare with.
func (l *Library) embedQuery(ctx context.Context, sentence string) (vectors, space, error) {
	endpoint, model := l.embedder()
	var stalled error
	comparable := false
	err := l.with(func() error {
		comparable, stalled = slices.ContainsFunc(l.documents, func(d *held) bool { return l.embedded(d, model) > 0 }), l.stalled
		return nil
	})
	if !comparable || sentence == "" {
		return nil, space{}, cmp.Or(err, stalled)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, modelWait, problemSlowModel)
	defer cancel()
	answer, err := l.Connect(endpoint).Embed(ctx, []string{sentence})
	if err != nil {
		return nil, space{}, cmp.Or(context.Cause(ctx), err)
	}
	in := space{model, len(answer[0])}
	l.mu.Lock()
	defer l.mu.Unlock()
	// The model answers again, or is not the one that it was.
	if l.seen != in || l.stalled != nil {
		l.seen = in
		go l.Work()
	}
	return encodeVectors(answer), in, nil
}

func segmentsOf(documents []*held, in space) (segments []segment, total int) {
	count := 0
	for _, d := range documents {
		count += len(d.terms)
	}
	segments = make([]segment, 0, count)
	for _, d := range documents {
		for number, index := range d.terms {
			s := segment{document: d, number: number, first: total, terms: index}
			if d.Space == in && number < len(d.vectors) {
				s.vectors = d.vectors[number]
			}
			segments, total = append(segments, s), total+index.chunks()
		}
	}
	return segments, total
}

func inParallel(count int, do func(int) error) error {
	errs := make([]error, count)
	var group sync.WaitGroup
	for lane := range min(count, readsAtOnce) {
		group.Go(func() {
			for i := lane; i < count; i += readsAtOnce {
				errs[i] = do(i)
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
