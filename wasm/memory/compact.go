package memory

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/events"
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

var problemNotAsShown = invalid("Memory has changed since that list was made, so nothing was done. Press Compact again.", "列出之后记忆又有变化，因此未做任何更改。请再次点击“整理”。")

// Compaction returns what Compact would change.
func (b *Book) Compaction() []events.MemoryChange {
	trial := Book{slices.Clone(b.Entries), b.Limits, b.Now}
	trial.Compact()
	return trial.changesSince(slices.Clone(b.Entries))
}

// CompactAsShown compacts only if that archives just what an earlier Compaction said it would.
func (b *Book) CompactAsShown(shown []events.MemoryChange) error {
	if !slices.EqualFunc(b.Compaction(), shown, func(now, then events.MemoryChange) bool {
		return then.After != nil && now.After.ID == then.After.ID && now.After.Content == then.After.Content && now.After.Archived == then.After.Archived
	}) {
		return problemNotAsShown
	}
	b.Compact()
	return nil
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
	kept := map[saying]*events.Memory{}
	for _, entry := range ranked {
		switch said := sayingOf(entry); {
		case kept[said] != nil:
			merge(entry, kept[said])
		case len(kept) < limit:
			kept[said] = entry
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

// saying is equal for two memories that say the same.
type saying struct {
	kind           events.MemoryType
	title, content string
}

func sayingOf(entry *events.Memory) saying {
	return saying{entry.Type, wordingOf(entry.Title), wordingOf(entry.Content)}
}

// wordingOf leaves out only spacing, "the", a first capital and a last full stop. Any other word, ending, sign or capital
// can change the meaning: "Wife works", "worked", "-5", "5 Mb".
func wordingOf(text string) string {
	words := strings.Fields(strings.TrimRight(text, ".!。！ "))
	if len(words) > 1 && words[0] == "The" {
		words = words[1:]
	}
	text = strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "the" }), " ")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToLower(first)) + text[size:]
}
