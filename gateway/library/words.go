package library

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/jackc/pgx/v5"

	"outrigger/shared/knowledge"
)

type chunkID struct{ document, ordinal int64 }

// field is the chunks that a search has come across, numbered as they come.
type field struct {
	chunks []chunkID
	// numbers holds, for each document and ordinal, the chunk's number plus one.
	numbers  map[int64][]int32
	postings map[string][]posting
}

type posting struct {
	chunk         int32
	count, length float32
}

func (f *field) number(at chunkID) int32 {
	numbers := f.numbers[at.document]
	if missing := int(at.ordinal) + 1 - len(numbers); missing > 0 {
		numbers = append(numbers, make([]int32, max(missing, len(numbers)))...)
		f.numbers[at.document] = numbers
	}
	if numbers[at.ordinal] == 0 {
		f.chunks = append(f.chunks, at)
		numbers[at.ordinal] = int32(len(f.chunks))
	}
	return numbers[at.ordinal] - 1
}

// holding returns every chunk with any term of the question or its page.
func (l *Library) holding(ctx context.Context, collections []int, reading knowledge.Reading) (*field, error) {
	var terms []string
	for _, term := range slices.Concat(reading.Own, reading.Page) {
		terms = append(terms, term.Text)
	}
	f := &field{numbers: map[int64][]int32{}, postings: map[string][]posting{}}
	var term string
	var document int64
	var packed []byte
	next := func() uint64 {
		value, size := binary.Uvarint(packed)
		packed = packed[max(size, 1):]
		return value
	}
	rows, _ := l.DB.Query(ctx, `SELECT term, document, chunks FROM postings WHERE term = ANY($1) AND collection = ANY($2)`, terms, collections)
	_, err := pgx.ForEachRow(rows, []any{&term, &document, &packed}, func() error {
		list := f.postings[term]
		for len(packed) > 0 {
			list = append(list, posting{f.number(chunkID{document, int64(next())}), float32(next()), float32(next())})
		}
		f.postings[term] = list
		return nil
	})
	return f, err
}

// evidence has the statistics of these collections alone, so a score tells nothing of others.
func (f *field) evidence(collections []Collection) knowledge.Evidence {
	var chunks, terms int
	for _, c := range collections {
		chunks, terms = chunks+int(c.Chunks), terms+int(c.Terms)
	}
	return knowledge.Evidence{Words: func(query []knowledge.Term) *knowledge.WordScores {
		scores := knowledge.NewWordScores(len(f.chunks), chunks, terms)
		for _, term := range query {
			scores.Begin(term, len(f.postings[term.Text]))
			for _, p := range f.postings[term.Text] {
				scores.Add(int(p.chunk), p.count, p.length)
			}
		}
		return scores
	}}
}
