package memory

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/preselect"
)

const (
	maxQueryTerms = 200
	// A lone Chinese character says less than a pair, and an archived entry counts for less than one in use.
	characterWeight, archivedWeight = 0.25, 0.7
	// leastShare is the part of the best score that a match must reach.
	leastShare = 0.25
)

// Query narrows by whichever fields are set. Any one of the tags will do.
type Query struct {
	Words    string
	Tags     []string
	Type     events.MemoryType
	Category events.MemoryCategory
}

// Recall returns the matches, best first. It looks in the archive too, when given words or tags.
func (b *Book) Recall(query Query) []*events.Memory {
	terms := termsOf(query.Words)
	found := b.Ranked(func(entry *events.Memory) bool {
		return (!entry.Archived || len(terms)+len(query.Tags) > 0 && entry.MergedInto == "") &&
			cmp.Or(query.Type, entry.Type) == entry.Type && cmp.Or(query.Category, entry.Category) == entry.Category &&
			(len(query.Tags) == 0 || slices.ContainsFunc(query.Tags, func(tag string) bool { return hasTag(entry.Tags, tag) }))
	})
	if len(terms) == 0 {
		return found
	}
	texts, scores, best := make([]string, len(found)), map[*events.Memory]float64{}, 0.0
	for i, entry := range found {
		texts[i] = searchable(entry)
	}
	for _, term := range terms {
		var holders []*events.Memory
		for i, text := range texts {
			if strings.Contains(text, term.text) {
				holders = append(holders, found[i])
			}
		}
		for _, entry := range holders {
			score := term.weight * math.Log(1+float64(len(found))/float64(len(holders)))
			if entry.Archived {
				score *= archivedWeight
			}
			scores[entry] += score
			best = max(best, scores[entry])
		}
	}
	found = slices.DeleteFunc(found, func(entry *events.Memory) bool { return scores[entry] <= best*leastShare })
	slices.SortStableFunc(found, func(x, y *events.Memory) int { return cmp.Compare(scores[y], scores[x]) })
	return found
}

func searchable(entry *events.Memory) string {
	var text strings.Builder
	for word := range preselect.Stems(strings.Join(append([]string{entry.Title, entry.Content, string(entry.Category)}, entry.Tags...), " ")) {
		text.WriteString(" " + word)
	}
	return text.String() + " "
}

// term is looked for as a substring of searchable text.
type term struct {
	text   string
	weight float64
}

func termsOf(query string) (terms []term) {
	add := func(word, text string, weight float64) {
		if next := (term{text, weight}); !preselect.IsFiller(word) && len(terms) < maxQueryTerms && !slices.Contains(terms, next) {
			terms = append(terms, next)
		}
	}
	for word, chinese := range preselect.Stems(query) {
		switch {
		case chinese:
			// With no spaces to go by, each pair of characters may be a word.
			previous := ""
			for character := range strings.SplitSeq(word, "") {
				if add(character, character, characterWeight); previous != "" {
					add(previous+character, previous+character, 1)
				}
				previous = character
			}
		case utf8.RuneCountInString(word) < len(word):
			add(word, word, 1)
		case len(word) >= 4:
			add(word, " "+word, 1)
		default:
			add(word, " "+word+" ", 1)
		}
	}
	return terms
}

// Line is an entry as a model reads it.
func Line(entry *events.Memory) string {
	about := append([]string{string(entry.Type), string(entry.Category), fmt.Sprint("importance ", entry.Importance)}, entry.Tags...)
	if entry.Archived {
		about = append(about, "archived")
	}
	return fmt.Sprintf("%s (%s) %s", entry.ID, strings.Join(about, ", "), oneLine(entry))
}

func oneLine(entry *events.Memory) string {
	return strings.TrimPrefix(entry.Title+": "+chat.Clip(entry.Content, maxContent), ": ")
}

// Brief lists the most important facts that fit whole in so many bytes, and says whether any was written after reading.
func (b *Book) Brief(room int) (text string, afterReading bool) {
	facts, _ := b.InUse(events.Fact)
	slices.SortStableFunc(facts, func(x, y *events.Memory) int { return y.Importance - x.Importance })
	var lines strings.Builder
	for _, fact := range facts {
		if line := "- " + oneLine(fact) + "\n"; lines.Len()+len(line) <= room {
			lines.WriteString(line)
			afterReading = afterReading || fact.AfterReading
		}
	}
	return strings.TrimSpace(lines.String()), afterReading
}
