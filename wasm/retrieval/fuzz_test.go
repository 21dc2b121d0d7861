package retrieval

import (
	"testing"

	"outrigger/shared/knowledge"
)

// FuzzTerms holds that the stored index gives back how often each term is in each chunk.
func FuzzTerms(f *testing.F) {
	f.Add("The ＶＰＮ policies: $3,200.50", "年假的3天, policy")
	f.Fuzz(func(t *testing.T, first, second string) {
		tokenizer, chunks := &knowledge.Tokenizer{}, []knowledge.Chunk{{Text: first}, {Text: second}}
		index := encodeTerms(tokenizer, "name", chunks)
		for i, chunk := range chunks {
			counts := map[uint32]int{}
			for term := range tokenizer.Terms(chunk.Searchable("name")) {
				counts[hashOf(term)]++
			}
			for hash, want := range counts {
				got := 0
				for left := index.postings(hash); len(left) > 0; {
					chunk, count, rest := left.first()
					if left = rest; chunk == i {
						got += count
					}
				}
				if got != min(want, 255) {
					t.Errorf("chunk %d has a term %d times, and the index says %d", i, want, got)
				}
			}
		}
	})
}
