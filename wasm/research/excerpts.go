package research

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"outrigger/shared/events"
	"outrigger/shared/knowledge"
	"outrigger/wasm/cite"
)

// bytesPerToken is right for Chinese, and on the safe side for English.
const bytesPerToken = 3

type passage struct {
	knowledge.Chunk
	terms map[string]bool
	score float64
}

// Excerpts cuts sources down to the passages that fit the queries best, in about so many tokens altogether.
// The sources take turns, so that a long one cannot crowd out another that contradicts it.
func Excerpts(sources []events.Source, queries []string, tokens int) []events.Source {
	room, whole := tokens*bytesPerToken, 0
	for _, source := range sources {
		room, whole = room-len(cite.Heading(source)), whole+len(source.Text)
	}
	if whole <= room {
		return sources
	}
	ranked := rank(sources, queries)
	kept, share := make([][]*passage, len(sources)), max(room, tokens)/len(sources)
	for turn := 0; turn == 0 || room > 0 && slices.ContainsFunc(ranked, func(list []*passage) bool { return turn < len(list) }); turn++ {
		for source, list := range ranked {
			if turn >= len(list) || turn > 0 && len(list[turn].Text) > room {
				continue
			}
			if turn == 0 && len(list[0].Text) > share {
				list[0].Text = strings.ToValidUTF8(list[0].Text[:share], "")
			}
			kept[source], room = append(kept[source], list[turn]), room-len(list[turn].Text)
		}
	}
	cut := slices.Clone(sources)
	for i := range cut {
		cut[i].Text = joined(kept[i])
	}
	return cut
}

// rank returns each source's passages, best first. A term counts for more the fewer passages have it.
func rank(sources []events.Source, queries []string) [][]*passage {
	var tokenizer knowledge.Tokenizer
	asked, having, total := make([][]string, len(queries)), map[string]int{}, 0
	for i, query := range queries {
		asked[i] = slices.Compact(slices.Sorted(tokenizer.Terms(query)))
		for _, term := range asked[i] {
			having[term] = 0
		}
	}
	ranked := make([][]*passage, len(sources))
	for i, source := range sources {
		for _, chunk := range knowledge.Split(knowledge.Document{Text: source.Text}) {
			found := &passage{Chunk: chunk, terms: map[string]bool{}}
			for term := range tokenizer.Terms(strings.Join(chunk.Headings, " ") + " " + chunk.Text) {
				if _, wanted := having[term]; wanted && !found.terms[term] {
					found.terms[term] = true
					having[term]++
				}
			}
			ranked[i], total = append(ranked[i], found), total+1
		}
	}
	for _, list := range ranked {
		for _, each := range list {
			for _, terms := range asked {
				score := 0.0
				for _, term := range terms {
					if each.terms[term] {
						score += math.Log(1 + float64(total)/float64(having[term]))
					}
				}
				each.score = max(each.score, score/math.Sqrt(float64(len(terms)+1)))
			}
		}
		slices.SortStableFunc(list, func(a, b *passage) int { return cmp.Compare(b.score, a.score) })
	}
	return ranked
}

// joined puts passages in their source's order, without what they have in common, and marks the gaps.
func joined(passages []*passage) string {
	slices.SortFunc(passages, func(a, b *passage) int { return a.Start - b.Start })
	var text strings.Builder
	end := 0
	for _, each := range passages {
		if each.Start > end {
			text.WriteString("\n[…]\n")
		}
		text.WriteString(each.Text[min(max(end-each.Start, 0), len(each.Text)):])
		end = max(end, each.Start+len(each.Text))
	}
	return text.String()
}
