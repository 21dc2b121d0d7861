package retrieval

import (
	"encoding/binary"
	"math"
	"slices"
	"sort"

	"outrigger/shared/knowledge"
)

// terms is a segment's inverted index, searched as it is stored so that a new worker has nothing to rebuild: a byte
// that counts the chunks, two bytes for each one's length in terms, then the postings in order. A posting is four
// bytes of a term's hash, a byte for the chunk and a byte for how often the term is in it.
type terms []byte

const postingBytes = 6

// hashOf is FNV-1a. Among a million terms, one in 4,000 shares its hash.
func hashOf(term string) uint32 {
	hash := uint32(2166136261)
	for i := range len(term) {
		hash = (hash ^ uint32(term[i])) * 16777619
	}
	return hash
}

func encodeTerms(tokenizer *knowledge.Tokenizer, name string, chunks []knowledge.Chunk) terms {
	encoded := terms{byte(len(chunks))}
	var uses []uint64
	for i, chunk := range chunks {
		before := len(uses)
		for term := range tokenizer.Terms(chunk.Searchable(name)) {
			uses = append(uses, uint64(hashOf(term))<<8|uint64(i))
		}
		encoded = binary.LittleEndian.AppendUint16(encoded, uint16(min(len(uses)-before, math.MaxUint16)))
	}
	slices.Sort(uses)
	for i, use := range uses {
		if i == 0 || use != uses[i-1] {
			encoded = append(binary.LittleEndian.AppendUint32(encoded, uint32(use>>8)), byte(use), 1)
		} else if count := &encoded[len(encoded)-1]; *count < math.MaxUint8 {
			*count++
		}
	}
	return encoded
}

func (t terms) chunks() int { return int(t[0]) }

func (t terms) length(chunk int) int { return int(binary.LittleEndian.Uint16(t[1+2*chunk:])) }

// postings returns those of one term.
func (t terms) postings(hash uint32) []byte {
	all := t[1+2*t.chunks():]
	start := postingBytes * sort.Search(len(all)/postingBytes, func(i int) bool { return binary.LittleEndian.Uint32(all[i*postingBytes:]) >= hash })
	end := start
	for end < len(all) && binary.LittleEndian.Uint32(all[end:]) == hash {
		end += postingBytes
	}
	return all[start:end]
}
