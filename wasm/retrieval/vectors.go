package retrieval

import (
	"encoding/binary"
	"math"
)

// vectors holds a segment's embeddings at a quarter of their size. Each is a float32 that scales it to length 1, then
// a signed byte for each dimension.
type vectors []byte

const scaleBytes = 4

func encodeVectors(embeddings [][]float32) (encoded vectors) {
	for _, embedding := range embeddings {
		var largest, squares float64
		for _, value := range embedding {
			largest = max(largest, math.Abs(float64(value)))
		}
		start := len(encoded)
		encoded = append(encoded, make([]byte, scaleBytes+len(embedding))...)
		if largest == 0 || math.IsInf(largest, 0) {
			continue
		}
		for i, value := range embedding {
			rounded := math.Round(float64(value) / largest * math.MaxInt8)
			encoded[start+scaleBytes+i] = byte(int8(rounded))
			squares += rounded * rounded
		}
		binary.LittleEndian.PutUint32(encoded[start:], math.Float32bits(float32(1/math.Sqrt(squares))))
	}
	return encoded
}

func (v vectors) scale() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(v)) }

// cosine compares a chunk's vector with the only one of query.
func (v vectors) cosine(chunk int, query vectors) float32 {
	own := v[chunk*len(query):][:len(query)]
	a, b, sum := own[scaleBytes:], query[scaleBytes:], 0
	// Go's WebAssembly pays dearly for each turn of a loop, so a turn takes eight dimensions.
	for ; len(a) >= 8 && len(b) >= 8; a, b = a[8:], b[8:] {
		sum += times(a[0], b[0]) + times(a[1], b[1]) + times(a[2], b[2]) + times(a[3], b[3]) +
			times(a[4], b[4]) + times(a[5], b[5]) + times(a[6], b[6]) + times(a[7], b[7])
	}
	for i := range a {
		sum += times(a[i], b[i])
	}
	return float32(sum) * own.scale() * query.scale()
}

func times(a, b byte) int { return int(int8(a)) * int(int8(b)) }
