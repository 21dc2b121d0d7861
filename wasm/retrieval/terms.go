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

// The usual constants of BM25.
const (
	saturation   = 1.2
	lengthEffect = 0.75
	// priorChunks is added to the count, or in a collection of a few chunks every term would seem common.
	priorChunks = 20
)

// wordScores is how each chunk of some segments matches some terms.
type wordScores struct {
	bm25 []float32
	// covered is the share of the subject that a chunk has, with rare terms counting for more. One character of
	// several counts for nothing.
	covered []float32
}

func scoreWords(segments []segment, total int, query []knowledge.Term) wordScores {
	scores := wordScores{make([]float32, total), make([]float32, total)}
	lengths := 0
	for _, s := range segments {
		for chunk := range s.terms.chunks() {
			lengths += s.terms.length(chunk)
		}
	}
	perTerm := float32(saturation * lengthEffect * float64(total) / float64(max(lengths, 1)))
	found := make([][]byte, len(segments))
	var subject float32
	// A word or a pair counts as two characters.
	matched := make([]int16, total)
	for _, term := range query {
		hash, holders := hashOf(term.Text), 0.0
		for i, s := range segments {
			found[i] = s.terms.postings(hash)
			holders += float64(len(found[i]) / postingBytes)
		}
		weight := float32(term.Weight * math.Log(1+(float64(total+priorChunks)-holders+0.5)/(holders+0.5)))
		var covers float32
		var characters int16
		if term.Subject && term.Character {
			covers, characters = weight, 1
		} else if term.Subject {
			covers, characters = weight, 2
		}
		subject += covers
		for i, s := range segments {
			for postings := found[i]; len(postings) > 0; postings = postings[postingBytes:] {
				chunk, count := int(postings[4]), float32(postings[5])
				scores.bm25[s.first+chunk] += weight * count / (count + saturation*(1-lengthEffect) + perTerm*float32(s.terms.length(chunk)))
				scores.covered[s.first+chunk] += covers
				matched[s.first+chunk] += characters
			}
		}
	}
	for i := 0; subject > 0 && i < total; i++ {
		if scores.covered[i] /= subject; matched[i] == 1 && scores.covered[i] < 1 {
			scores.covered[i] = 0
		}
	}
	return scores
}
