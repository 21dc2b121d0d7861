package retrieval

import (
	"slices"

	"outrigger/shared/knowledge"
)

// These were set on the tune questions of testdata/knowledge.
const (
	// meaningShare is the part of a hybrid score that comes from the vectors. The words have all of the rest once some
	// chunk covers sureCovered of the subject.
	meaningShare = 0.6
	sureCovered  = 0.5
	// pageShare is the part of the words' score that the page has in a question about it, and pageBoost the most that
	// it adds in any other.
	pageShare = 0.7
	pageBoost = 0.25
	// A chunk is relevant if it covers this much of the subject, or its vector is this near.
	leastCovered = 0.08
	leastCosine  = 0.3
)

type scored struct {
	chunk int
	score float32
}

// rank returns the best of the relevant chunks. Words and meaning are each scaled so that their best chunk has 1.
func rank(segments []segment, total int, reading knowledge.Reading, meaning vectors, limit int) (best []scored) {
	if total == 0 {
		return nil
	}
	words, relevant, covered := scoreQuestion(segments, total, reading)
	// Words that match only by chance must not outvote the meaning.
	trust := min(covered/sureCovered, 1)
	cosines := make([]float32, total)
	var nearest, sum, count float32
	for _, s := range segments {
		for chunk := 0; s.vectors != nil && chunk < s.terms.chunks(); chunk++ {
			cosine := s.vectors.cosine(chunk, meaning)
			cosines[s.first+chunk], nearest, sum, count = cosine, max(nearest, cosine), sum+cosine, count+1
		}
	}
	// Models differ in how near they put unrelated texts, so nearness counts from the mean.
	mean := sum / max(count, 1)
	for _, s := range segments {
		for chunk := s.first; chunk < s.first+s.terms.chunks(); chunk++ {
			if !relevant(chunk) && cosines[chunk] < leastCosine {
				continue
			}
			score := words[chunk]
			if s.vectors != nil && nearest > mean {
				score = meaningShare*(cosines[chunk]-mean)/(nearest-mean) + (1-meaningShare)*trust*score
			}
			best = keep(best, scored{chunk, score}, limit)
		}
	}
	return best
}

// scoreQuestion scores each chunk by words, from 0 to 1, and tells whether its words alone make it relevant.
func scoreQuestion(segments []segment, total int, reading knowledge.Reading) (words []float32, relevant func(chunk int) bool, covered float32) {
	own := scoreWords(segments, total, reading.Own)
	words = scaled(own.bm25)
	relevant = func(chunk int) bool { return own.covered[chunk] >= leastCovered }
	if !slices.ContainsFunc(reading.Own, func(term knowledge.Term) bool { return term.Subject }) {
		relevant = func(chunk int) bool { return words[chunk] > 0 }
	}
	if len(reading.Page) == 0 {
		return words, relevant, slices.Max(own.covered)
	}
	page := scoreWords(segments, total, reading.Page)
	for chunk, fit := range scaled(page.bm25) {
		if reading.AboutPage {
			words[chunk] += pageShare * (fit - words[chunk])
		} else {
			words[chunk] *= (1 + pageBoost*fit) / (1 + pageBoost)
		}
	}
	if reading.AboutPage {
		relevant = func(chunk int) bool {
			return page.covered[chunk] >= leastCovered || own.covered[chunk] >= leastCovered
		}
		return scaled(words), relevant, 1
	}
	return scaled(words), relevant, slices.Max(own.covered)
}

func scaled(scores []float32) []float32 {
	if most := slices.Max(scores); most > 0 {
		for i := range scores {
			scores[i] /= most
		}
	}
	return scores
}

// keep puts next among the best, which are in order and at most limit.
func keep(best []scored, next scored, limit int) []scored {
	at := len(best)
	for at > 0 && best[at-1].score < next.score {
		at--
	}
	if at >= limit {
		return best
	}
	return slices.Insert(best[:min(len(best), limit-1)], at, next)
}
