package retrieval

import (
	"slices"

	"outrigger/shared/knowledge"
)

// rank weighs every chunk of the segments, of which there are total.
func rank(segments []segment, total int, reading knowledge.Reading, meaning vectors, limit int) []knowledge.Ranked {
	var cosines []float32
	if meaning != nil {
		cosines = slices.Repeat([]float32{knowledge.NoVector}, total)
	}
	var sum, count float32
	for _, s := range segments {
		for chunk := 0; s.vectors != nil && chunk < s.terms.chunks(); chunk++ {
			cosine := s.vectors.cosine(chunk, meaning)
			cosines[s.first+chunk], sum, count = cosine, sum+cosine, count+1
		}
	}
	return knowledge.Rank(reading, knowledge.Evidence{
		Words:   func(query []knowledge.Term) *knowledge.WordScores { return scoreWords(segments, total, query) },
		Cosines: cosines, MeanCosine: sum / max(count, 1), LeastCosine: knowledge.LeastCosine,
	}, limit)
}

func scoreWords(segments []segment, total int, query []knowledge.Term) *knowledge.WordScores {
	lengths := 0
	for _, s := range segments {
		for chunk := range s.terms.chunks() {
			lengths += s.terms.length(chunk)
		}
	}
	scores := knowledge.NewWordScores(total, total, lengths)
	found := make([]postings, len(segments))
	for _, term := range query {
		hash, holders := hashOf(term.Text), 0
		for i, s := range segments {
			found[i] = s.terms.postings(hash)
			holders += found[i].count()
		}
		scores.Begin(term, holders)
		for i, s := range segments {
			for left := found[i]; len(left) > 0; {
				chunk, count, rest := left.first()
				scores.Add(s.first+chunk, float32(count), float32(s.terms.length(chunk)))
				left = rest
			}
		}
	}
	return scores
}
