package knowledge

import "math"

// The usual constants of BM25.
const (
	saturation   = 1.2
	lengthEffect = 0.75
	// priorChunks is added to the count, or in a collection of a few chunks every term would seem common.
	priorChunks = 20
)

// WordScores adds up how some chunks match some terms, a term at a time.
type WordScores struct {
	bm25 []float32
	// covers is the weight of the subject's terms that a chunk has, and subject that of them all.
	covers  []float32
	subject float32
	// matched counts the characters of the subject that a chunk has. A word or a pair counts as two.
	matched []int16

	searched int
	perTerm  float32
	// These are of the present term. Its share and characters are 0 unless it is of the subject.
	weight, share float32
	characters    int16
}

// NewWordScores is for chunks numbered from 0 to size, out of those searched, which hold so many terms in all.
func NewWordScores(size, searched, terms int) *WordScores {
	return &WordScores{
		bm25: make([]float32, size), covers: make([]float32, size), matched: make([]int16, size), searched: searched,
		perTerm: float32(saturation * lengthEffect * float64(searched) / float64(max(terms, 1))),
	}
}

// Begin starts on a term that so many chunks hold.
func (s *WordScores) Begin(term Term, holders int) {
	s.weight = float32(term.Weight * math.Log(1+(float64(max(s.searched+priorChunks-holders, 0))+0.5)/(float64(holders)+0.5)))
	switch {
	case !term.Subject:
		s.share, s.characters = 0, 0
	case term.Character:
		s.share, s.characters = s.weight, 1
	default:
		s.share, s.characters = s.weight, 2
	}
	s.subject += s.share
}

// Add notes that a chunk of that length, in terms, holds the present term count times.
func (s *WordScores) Add(chunk int, count, length float32) {
	s.bm25[chunk] += s.weight * count / (count + saturation*(1-lengthEffect) + s.perTerm*length)
	s.covers[chunk] += s.share
	s.matched[chunk] += s.characters
}

// covered returns the share of the subject that each chunk has, with rare terms counting for more. One character of
// several counts for nothing.
func (s *WordScores) covered() []float32 {
	for i := 0; s.subject > 0 && i < len(s.covers); i++ {
		if s.covers[i] /= s.subject; s.matched[i] == 1 && s.covers[i] < 1 {
			s.covers[i] = 0
		}
	}
	s.subject = 0
	return s.covers
}
