package knowledge

import "slices"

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
	LeastCosine  = 0.3
)

// In place of a cosine, NoVector has a chunk ranked by its words alone, and LeftOut not at all.
const (
	NoVector = -2
	LeftOut  = -3
)

// Evidence is what a place knows of the chunks to be ranked, which it numbers from 0.
type Evidence struct {
	Words func([]Term) *WordScores
	// Cosines has each chunk's with the question, or is nil if the question has no vector.
	Cosines                 []float32
	MeanCosine, LeastCosine float32
}

// Ranked is a chunk's number and its score.
type Ranked struct {
	Chunk int
	Score float32
}

// Rank returns the best of the relevant chunks. Words and meaning are each scaled so that their best chunk has 1.
func Rank(reading Reading, evidence Evidence, limit int) (best []Ranked) {
	words, relevant, covered := scoreQuestion(reading, evidence.Words)
	// Words that match only by chance must not outvote the meaning.
	trust := min(covered/sureCovered, 1)
	// Models differ in how near they put unrelated texts, so nearness counts from the mean.
	mean, nearest := evidence.MeanCosine, most(evidence.Cosines)
	for chunk, score := range words {
		var cosine float32 = NoVector
		if evidence.Cosines != nil {
			cosine = evidence.Cosines[chunk]
		}
		if cosine == LeftOut || !relevant(chunk) && (cosine == NoVector || cosine < evidence.LeastCosine) {
			continue
		}
		if cosine != NoVector && nearest > mean {
			score = meaningShare*(cosine-mean)/(nearest-mean) + (1-meaningShare)*trust*score
		}
		best = keep(best, Ranked{chunk, score}, limit)
	}
	return best
}

// scoreQuestion scores each chunk by words, from 0 to 1, and tells whether its words alone make it relevant.
func scoreQuestion(reading Reading, score func([]Term) *WordScores) (words []float32, relevant func(chunk int) bool, covered float32) {
	own := score(reading.Own)
	words, ownCovered := scaled(own.bm25), own.covered()
	relevant = func(chunk int) bool { return ownCovered[chunk] >= leastCovered }
	if !slices.ContainsFunc(reading.Own, func(term Term) bool { return term.Subject }) {
		relevant = func(chunk int) bool { return words[chunk] > 0 }
	}
	if len(reading.Page) == 0 {
		return words, relevant, most(ownCovered)
	}
	page := score(reading.Page)
	for chunk, fit := range scaled(page.bm25) {
		if reading.AboutPage {
			words[chunk] += pageShare * (fit - words[chunk])
		} else {
			words[chunk] *= (1 + pageBoost*fit) / (1 + pageBoost)
		}
	}
	if reading.AboutPage {
		pageCovered := page.covered()
		return scaled(words), func(chunk int) bool { return max(pageCovered[chunk], ownCovered[chunk]) >= leastCovered }, 1
	}
	return scaled(words), relevant, most(ownCovered)
}

func most(scores []float32) (highest float32) {
	for _, score := range scores {
		if score > highest {
			highest = score
		}
	}
	return highest
}

func scaled(scores []float32) []float32 {
	if highest := most(scores); highest > 0 {
		for i := range scores {
			scores[i] /= highest
		}
	}
	return scores
}

// keep puts next among the best, which are in order and at most limit.
func keep(best []Ranked, next Ranked, limit int) []Ranked {
	at := len(best)
	for at > 0 && best[at-1].Score < next.Score {
		at--
	}
	if at >= limit {
		return best
	}
	return slices.Insert(best[:min(len(best), limit-1)], at, next)
}
