package memory

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"outrigger/shared/events"
	"outrigger/wasm/preselect"
)

// usefulness goes by importance. Being recalled can add two points of it, and being fresh one.
func (b *Book) usefulness(entry *events.Memory) float64 {
	days := b.Now.Sub(time.UnixMilli(max(entry.UpdatedAt, entry.LastAccessAt))).Hours() / 24
	return float64(entry.Importance) + float64(min(entry.AccessCount, 10))/5 + 1/(1+max(days, 0)/30)
}

// Ranked returns the entries that pass, the most useful first.
func (b *Book) Ranked(pass func(*events.Memory) bool) (ranked []*events.Memory) {
	for i := range b.Entries {
		if pass(&b.Entries[i]) {
			ranked = append(ranked, &b.Entries[i])
		}
	}
	slices.SortStableFunc(ranked, func(x, y *events.Memory) int { return cmp.Compare(b.usefulness(y), b.usefulness(x)) })
	return ranked
}

// InUse returns the entries of a type that are not archived, the most useful first, and how many there may be.
func (b *Book) InUse(kind events.MemoryType) (ranked []*events.Memory, limit int) {
	if limit = b.Limits.MaxFacts; kind == events.Summary {
		limit = b.Limits.MaxSummaries
	}
	return b.Ranked(func(entry *events.Memory) bool { return entry.Type == kind && !entry.Archived }), limit
}

// Compact merges duplicates, and archives the least useful past the limits.
func (b *Book) Compact() {
	b.compact(events.Fact, "")
	b.compact(events.Summary, "")
}

func (b *Book) keepWithinLimits(spared string) {
	for _, kind := range []events.MemoryType{events.Fact, events.Summary} {
		if ranked, limit := b.InUse(kind); len(ranked) > limit {
			b.compact(kind, spared)
		}
	}
}

// compact never archives the spared entry for want of room: it has only just been written.
func (b *Book) compact(kind events.MemoryType, spared string) {
	ranked, limit := b.InUse(kind)
	if at := slices.IndexFunc(ranked, func(entry *events.Memory) bool { return entry.ID == spared }); at > 0 {
		ranked = slices.Concat(ranked[at:at+1], ranked[:at], ranked[at+1:])
	}
	var kept []*events.Memory
	var wordings [][]string
	for _, entry := range ranked {
		words := wordsOf(entry.Content)
		switch at := slices.IndexFunc(wordings, func(other []string) bool { return saysTheSame(words, other) }); {
		case at >= 0 && len(words) > len(wordings[at]):
			merge(kept[at], entry)
			kept[at], wordings[at] = entry, words
		case at >= 0:
			merge(entry, kept[at])
		case len(kept) < limit:
			kept, wordings = append(kept, entry), append(wordings, words)
		default:
			entry.Archived = true
		}
	}
}

func merge(duplicate, into *events.Memory) {
	into.Tags, into.Importance = withTags(into.Tags, duplicate.Tags), max(into.Importance, duplicate.Importance)
	into.AccessCount += duplicate.AccessCount
	duplicate.Archived, duplicate.MergedInto = true, into.ID
}

var (
	particles = strings.Fields("a an the 的 了")
	// negations are stems. A "t" is what is left of n't.
	negations = strings.Fields("no not never t cannot without except nor longer stop 不 没 别 无 非 勿 未")
)

// wordsOf returns stems and single Chinese characters, in order.
func wordsOf(text string) (words []string) {
	for word, chinese := range preselect.Stems(text) {
		if chinese {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(particles, word) })
}

// saysTheSame holds when one wording is the other with a few words added, none of them a number or a negation.
// Order counts, or "tea over coffee" would be "coffee over tea".
func saysTheSame(short, long []string) bool {
	if len(short) > len(long) {
		short, long = long, short
	}
	spare := len(long) - len(short)
	if len(short) == 0 || spare*4 > len(long) {
		return false
	}
	for _, word := range long {
		if len(short) > 0 && word == short[0] {
			short = short[1:]
		} else if spare--; spare < 0 || slices.Contains(negations, word) || strings.ContainsFunc(word, unicode.IsDigit) {
			return false
		}
	}
	return true
}
