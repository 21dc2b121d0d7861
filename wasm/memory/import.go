package memory

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/textfile"
	"outrigger/shared/wire"
	"outrigger/wasm/dates"
)

// ProblemLargeFile refuses a file before it is read.
var ProblemLargeFile = invalid("A memory file may have %d MB. Choose another file.", "记忆文件最大 %d MB，请选择其他文件。", api.MaxMemoryBytes>>20)

var problemNotMemory = invalid("This is not a memory file. Choose one that Outrigger exported, or AI Helper's global-memory.json.",
	"这不是记忆文件。请选择 Outrigger 导出的文件，或 AI Helper 的 global-memory.json。")

// Import adds the entries of an export or of AI Helper's global-memory.json, and counts those that were here already.
func (b *Book) Import(data []byte) (known int, err error) {
	data = textfile.Decode(data)
	root := gjson.ParseBytes(data)
	ours := root.Get("format").String() == format
	switch {
	case !textfile.IsText(data) || !json.Valid(data):
		return 0, invalid("This is not a memory file, or a damaged one: it is not valid JSON in UTF-8. Export or copy it again.",
			"这不是记忆文件，或文件已损坏：它不是有效的 UTF-8 JSON。请重新导出或复制。")
	case !ours && !root.Get("facts").IsArray() && !root.Get("summaries").IsArray():
		return 0, problemNotMemory
	case ours && root.Get("version").Int() > version:
		return 0, problemNewer
	}
	sayings, ids := map[saying]bool{}, map[string]bool{}
	isNew := func(entry events.Memory) bool {
		said := sayingOf(&entry)
		seen := sayings[said]
		sayings[said] = true
		return !seen
	}
	for _, entry := range b.Entries {
		ids[entry.ID] = true
		isNew(entry)
	}
	for _, list := range [][2]string{{"entries", ""}, {"facts", string(events.Fact)}, {"summaries", string(events.Summary)}} {
		for i, source := range root.Get(list[0]).Array() {
			entry, err := b.entryOf(source, list[1])
			switch {
			case err != nil:
				return 0, invalid("Nothing was imported. Entry %d of “%s”: %s", "未导入任何内容。“%[2]s”的第 %[1]d 条：%[3]s", i+1, list[0], i18n.AsProblem(err).Message)
			case !isNew(entry):
				known++
				continue
			case len(b.Entries) >= maxEntries:
				return 0, problemFull
			case !ours || ids[entry.ID] || entry.ID == "" || len(entry.ID) > 40:
				entry.ID = newID()
			}
			ids[entry.ID], b.Entries = true, append(b.Entries, entry)
		}
	}
	b.keepWithinLimits("")
	return known, nil
}

// entryOf is lenient, because AI Helper stored whatever its model sent.
func (b *Book) entryOf(source gjson.Result, kind string) (_ events.Memory, err error) {
	text := func(name string) string { return source.Get(name).String() }
	moment := func(name string) int64 {
		millis, unclear := dates.Millis(source.Get(name))
		err = cmp.Or(err, unclear)
		return millis
	}
	entry := events.Memory{
		ID: text("id"), Type: events.MemoryType(cmp.Or(kind, text("type"))), Title: text("title"), Content: text("content"),
		Importance: int(min(max(math.Round(source.Get("importance").Float()), 0), 10)), AccessCount: int(max(source.Get("accessCount").Int(), 0)),
		CreatedAt: cmp.Or(moment("createdAt"), b.Now.UnixMilli()), LastAccessAt: moment("lastAccessAt"),
		Archived: source.Get("archived").Bool(), MergedInto: text("mergedInto"),
	}
	entry.UpdatedAt = cmp.Or(moment("updatedAt"), entry.CreatedAt)
	if category := strings.ToLower(strings.TrimSpace(text("category"))); slices.Contains(entry.Category.Values(), category) {
		entry.Category = events.MemoryCategory(category)
	}
	for _, tag := range source.Get("tags").Array() {
		entry.Tags = append(entry.Tags, tag.String())
	}
	if err != nil {
		return entry, err
	}
	return tidied(entry)
}

// Count sums changes up.
func Count(changes []events.MemoryChange) (counts wire.MemoryCounts) {
	for _, change := range changes {
		if change.Before == nil {
			counts.Added++
		}
		switch after := change.After; {
		case after == nil || !after.Archived || change.Before != nil && change.Before.Archived:
		case after.MergedInto != "":
			counts.Merged++
		default:
			counts.Archived++
		}
	}
	return counts
}
