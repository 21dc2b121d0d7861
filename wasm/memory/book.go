// Package memory keeps facts and summaries across chats.
package memory

import (
	"cmp"
	"crypto/rand"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
)

const (
	maxEntries        = 10_000
	maxContent        = 10_000
	maxTitle          = 200
	maxTags           = 30
	maxTag            = 60
	defaultImportance = 5
)

func invalid(en, zh string, args ...any) *i18n.Problem {
	return &i18n.Problem{Code: "invalid_memory", Message: i18n.T(en, zh).With(args...)}
}

var problemChangedSince = invalid("That memory has changed since. Edit or delete it in settings, under Memory.", "该记忆之后又被修改过。请在设置的“记忆”中编辑或删除。")

// Book is all memories at one moment. An entry's tags are replaced, never changed in place.
type Book struct {
	Entries []events.Memory
	Limits  settings.MemoryOptions
	Now     time.Time
}

// Find returns the entry of that ID, or nil.
func (b *Book) Find(id string) *events.Memory {
	if at := slices.IndexFunc(b.Entries, func(entry events.Memory) bool { return entry.ID == id }); at >= 0 {
		return &b.Entries[at]
	}
	return nil
}

func newID() string { return "m" + strings.ToLower(rand.Text()[:8]) }

// tidied returns the entry as it is stored, or what is wrong with it.
func tidied(entry events.Memory) (events.Memory, error) {
	entry.Content, entry.Title = strings.TrimSpace(chat.Visible(entry.Content)), chat.Clip(chat.Visible(entry.Title), maxTitle)
	entry.Type, entry.Category, entry.Importance = cmp.Or(entry.Type, events.Fact), cmp.Or(entry.Category, "custom"), cmp.Or(entry.Importance, defaultImportance)
	switch {
	case entry.Content == "":
		return entry, invalid("A memory needs some content.", "记忆内容不能为空。")
	case utf8.RuneCountInString(entry.Content) > maxContent:
		return entry, invalid("A memory may have %d characters. Shorten it.", "一条记忆最多 %d 个字符，请缩短。", maxContent)
	case entry.Importance < 1 || entry.Importance > 10:
		return entry, invalid("Importance must be from 1 to 10.", "重要性必须在 1 到 10 之间。")
	case len(entry.Tags) > maxTags:
		return entry, invalid("A memory may have %d tags. Remove some.", "一条记忆最多 %d 个标签，请删除一些。", maxTags)
	case !slices.Contains(entry.Type.Values(), string(entry.Type)) || !slices.Contains(entry.Category.Values(), string(entry.Category)):
		return entry, invalid("Choose one of the listed types and categories.", "请从列出的类型和类别中选择。")
	}
	entry.Tags = withTags(nil, entry.Tags)
	return entry, nil
}

func hasTag(tags []string, tag string) bool {
	return slices.ContainsFunc(tags, func(each string) bool { return strings.EqualFold(each, strings.TrimSpace(tag)) })
}

func withTags(tags, more []string) []string {
	tags = slices.Clip(tags)
	for _, tag := range more {
		if tag = chat.Clip(chat.Visible(tag), maxTag); tag != "" && !hasTag(tags, tag) && len(tags) < maxTags {
			tags = append(tags, tag)
		}
	}
	return tags
}

// Add keeps a new memory. If the same is there already, that one gains its tags and importance instead.
func (b *Book) Add(entry events.Memory) (id string, err error) {
	if entry, err = tidied(entry); err != nil {
		return "", err
	}
	entry.ID = newID()
	said := sayingOf(&entry)
	if same := b.Ranked(func(known *events.Memory) bool { return sayingOf(known) == said }); same != nil {
		known := *same[max(slices.IndexFunc(same, func(known *events.Memory) bool { return !known.Archived }), 0)]
		known.Tags, known.Importance, known.Archived = withTags(known.Tags, entry.Tags), max(known.Importance, entry.Importance), false
		entry = known
	}
	return entry.ID, b.Put(entry)
}

// Put keeps the entry under its ID, and makes room for it if a limit is passed.
func (b *Book) Put(entry events.Memory) (err error) {
	if entry, err = tidied(entry); err != nil {
		return err
	}
	if !entry.Archived {
		entry.MergedInto = ""
	}
	known := b.Find(entry.ID)
	if known == nil {
		b.Entries = append(b.Entries, events.Memory{CreatedAt: b.Now.UnixMilli()})
		known = &b.Entries[len(b.Entries)-1]
	}
	entry.CreatedAt, entry.UpdatedAt, entry.AccessCount, entry.LastAccessAt = known.CreatedAt, known.UpdatedAt, known.AccessCount, known.LastAccessAt
	if !reflect.DeepEqual(*known, entry) {
		entry.UpdatedAt = b.Now.UnixMilli()
		*known = entry
	}
	b.keepWithinLimits(entry.ID)
	return nil
}

// Delete removes an entry for good.
func (b *Book) Delete(id string) {
	b.Entries = slices.DeleteFunc(b.Entries, func(entry events.Memory) bool { return entry.ID == id })
}

// Revert takes changes back. It may be run again, and on changes that were announced but never written.
func (b *Book) Revert(changes []events.MemoryChange) error {
	present, unwanted := make(map[string]*events.Memory, len(b.Entries)), map[string]bool{}
	for i := range b.Entries {
		present[b.Entries[i].ID] = &b.Entries[i]
	}
	var deleted []events.Memory
	for _, change := range changes {
		now := present[cmp.Or(change.After, change.Before, &events.Memory{}).ID]
		says := func(version *events.Memory) bool {
			return version != nil && version.Content == now.Content && version.Title == now.Title
		}
		switch {
		case now == nil && change.After == nil && change.Before != nil:
			deleted = append(deleted, *change.Before)
		case now == nil:
		case !says(change.After) && !says(change.Before):
			return problemChangedSince
		case change.Before == nil:
			unwanted[now.ID] = true
		default:
			*now = *change.Before
		}
	}
	b.Entries = append(slices.DeleteFunc(b.Entries, func(entry events.Memory) bool { return unwanted[entry.ID] }), deleted...)
	return nil
}

// changesSince lists what differs from the earlier entries: what was written first, then what was archived for it.
func (b *Book) changesSince(earlier []events.Memory) (changes []events.MemoryChange) {
	left := make(map[string]*events.Memory, len(earlier))
	for i := range earlier {
		left[earlier[i].ID] = &earlier[i]
	}
	var archived []events.MemoryChange
	for _, entry := range b.Entries {
		switch before := left[entry.ID]; {
		case before != nil && reflect.DeepEqual(*before, entry):
		case entry.Archived:
			archived = append(archived, events.MemoryChange{Before: before, After: &entry})
		default:
			changes = append(changes, events.MemoryChange{Before: before, After: &entry})
		}
		delete(left, entry.ID)
	}
	for _, entry := range earlier {
		if left[entry.ID] != nil {
			changes = append(changes, events.MemoryChange{Before: &entry})
		}
	}
	return append(changes, archived...)
}
