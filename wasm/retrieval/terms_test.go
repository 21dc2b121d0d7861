package retrieval

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/knowledge"
)

func TestPackingKeepsEveryPostingAndAddsNone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 1; size <= segmentChunks; size++ {
		chunks := make([]knowledge.Chunk, size)
		for i := range chunks {
			chunks[i].Text = strings.Repeat("tide ", random.IntN(300))
			for range random.IntN(400) {
				chunks[i].Text += fmt.Sprintf("w%d ", random.IntN(1+random.IntN(3000)))
			}
		}
		flat := flatTerms(&knowledge.Tokenizer{}, "name", chunks)
		want := map[uint32][][2]int{}
		for posting := range slices.Chunk(flat[1+2*size:], flatBytes) {
			hash := binary.LittleEndian.Uint32(posting)
			want[hash] = append(want[hash], [2]int{int(posting[4]), int(posting[5])})
		}
		index := packed(packed(flat))
		for held := range want {
			for _, hash := range []uint32{held, held + 1, held ^ 1<<24, random.Uint32()} {
				var got [][2]int
				for left := index.postings(hash); len(left) > 0; {
					chunk, count, rest := left.first()
					got, left = append(got, [2]int{chunk, count}), rest
				}
				if !slices.Equal(got, want[hash]) || index.postings(hash).count() != len(got) || index.chunks() != size {
					t.Fatalf("%d chunks: %x has %v, want %v", size, hash, got, want[hash])
				}
			}
		}
	}
}
