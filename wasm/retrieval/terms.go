package retrieval

import (
	"encoding/binary"
	"math"
	"slices"

	"outrigger/shared/knowledge"
)

// terms is a segment's inverted index, searched as it is stored so that a new worker has nothing to rebuild.
//
//   - A byte counts the chunks, with packedMark set. Two bytes for each give its length in terms.
//   - Four bytes for each first byte of a hash say where the terms with such hashes end.
//   - The terms follow in order. Each is the other three bytes of its hash, and then its postings.
//
// A posting is a byte: the chunk in five bits, and in the next two how often the term is in it, or 0 if a second byte
// says that. Postings of more than one byte in all come after their size, which has sizeMark set.
type terms []byte

const (
	packedMark = 0x80
	sizeMark   = 0x80
	chunkBits  = 5
	// shortCount is the highest that fits in a posting's first byte.
	shortCount = 3
	buckets    = 256
	restBytes  = 3
	// flatBytes is the size of a flat posting: four bytes of a term's hash, a byte for the chunk and one for the count.
	flatBytes = 6
)

// hashOf is FNV-1a. Among a million terms, one in 4,000 shares its hash.
func hashOf(term string) uint32 {
	hash := uint32(2166136261)
	for i := range len(term) {
		hash = (hash ^ uint32(term[i])) * 16777619
	}
	return hash
}

func encodeTerms(tokenizer *knowledge.Tokenizer, name string, chunks []knowledge.Chunk) terms {
	return packed(flatTerms(tokenizer, name, chunks))
}

// flatTerms returns the count of chunks and their lengths, then flat postings in order. Format 1 stored that.
func flatTerms(tokenizer *knowledge.Tokenizer, name string, chunks []knowledge.Chunk) []byte {
	flat := []byte{byte(len(chunks))}
	var uses []uint64
	for i, chunk := range chunks {
		before := len(uses)
		for term := range tokenizer.Terms(chunk.Searchable(name)) {
			uses = append(uses, uint64(hashOf(term))<<8|uint64(i))
		}
		flat = binary.LittleEndian.AppendUint16(flat, uint16(min(len(uses)-before, math.MaxUint16)))
	}
	slices.Sort(uses)
	flat = slices.Grow(flat, len(uses)*flatBytes)
	for i, use := range uses {
		if i == 0 || use != uses[i-1] {
			flat = append(binary.LittleEndian.AppendUint32(flat, uint32(use>>8)), byte(use), 1)
		} else if count := &flat[len(flat)-1]; *count < math.MaxUint8 {
			*count++
		}
	}
	return flat
}

// packed returns an index in its packed form, which is under half the size of the flat one. It may be either.
func packed(index []byte) terms {
	if index[0]&packedMark != 0 {
		return index
	}
	head := 1 + 2*int(index[0])
	out := make([]byte, head+4*buckets, len(index)+4*buckets)
	copy(out, index[:head])
	out[0] |= packedMark
	flat, own := index[head:], make([]byte, 0, 2*segmentChunks)
	for bucket := range buckets {
		for len(flat) > 0 && int(flat[restBytes]) == bucket {
			hash := binary.LittleEndian.Uint32(flat)
			out = append(out, flat[0], flat[1], flat[2])
			for own = own[:0]; len(flat) > 0 && binary.LittleEndian.Uint32(flat) == hash; flat = flat[flatBytes:] {
				if chunk, count := flat[4], flat[5]; count <= shortCount {
					own = append(own, count<<chunkBits|chunk)
				} else {
					own = append(own, chunk, count)
				}
			}
			if len(own) == 1 {
				out = append(out, own[0])
			} else {
				out = append(append(out, sizeMark|byte(len(own))), own...)
			}
		}
		binary.LittleEndian.PutUint32(out[head+4*bucket:], uint32(len(out)))
	}
	return slices.Clone(out)
}

func (t terms) chunks() int { return int(t[0] &^ packedMark) }

func (t terms) length(chunk int) int { return int(binary.LittleEndian.Uint16(t[1+2*chunk:])) }

// postings returns those of one term.
func (t terms) postings(hash uint32) postings {
	ends, bucket, wanted := 1+2*t.chunks(), int(hash>>24), hash<<8
	at, end := ends+4*buckets, int(binary.LittleEndian.Uint32(t[ends+4*bucket:]))
	if bucket > 0 {
		at = int(binary.LittleEndian.Uint32(t[ends+4*(bucket-1):]))
	}
	for at < end {
		head, size := binary.LittleEndian.Uint32(t[at:]), 1
		if at += restBytes; head>>24&sizeMark != 0 {
			at, size = at+1, int(head>>24&^sizeMark)
		}
		if head<<8 == wanted {
			return postings(t[at : at+size])
		} else if head<<8 > wanted {
			break
		}
		at += size
	}
	return nil
}

type postings []byte

// first returns the first posting, and the others.
func (p postings) first() (chunk, count int, rest postings) {
	if chunk, count = int(p[0]&(1<<chunkBits-1)), int(p[0]>>chunkBits); count > 0 {
		return chunk, count, p[1:]
	}
	return chunk, int(p[1]), p[2:]
}

func (p postings) count() (n int) {
	for ; len(p) > 0; n++ {
		_, _, p = p.first()
	}
	return n
}
