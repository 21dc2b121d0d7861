package memory

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/settings"
)

func newBook(facts ...string) *Book {
	book := &Book{Limits: settings.Default().Memory, Now: time.UnixMilli(1_800_000_000_000)}
	for _, fact := range facts {
		_, _ = book.Add(events.Memory{Content: fact}) // a failure shows as a missing fact
	}
	return book
}

func contents(entries []*events.Memory) (all []string) {
	for _, entry := range entries {
		all = append(all, entry.Content)
	}
	return all
}

func imported(t *testing.T) (*Book, []byte) {
	data, err := os.ReadFile("../../testdata/memory/global-memory.json")
	book := newBook()
	if err == nil {
		_, err = book.Import(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return book, data
}

func TestRecallGoesByWordsTagsAndType(t *testing.T) {
	book, _ := imported(t)
	_, _ = book.Add(events.Memory{Content: "常用的收货地址在杭州"})
	for want, queries := range map[string][]Query{
		"Prefers":  {{Words: "Which SEAT do I prefer?"}, {Tags: []string{"Travel"}}, {Category: "preference"}},
		"用户养了":     {{Words: "我的猫叫什么名字"}, {Words: "猫"}, {Words: "宠物"}},
		"常用的":      {{Words: "收货地址是什么"}},
		"Compared": {{Type: events.Summary}, {Words: "hosting backup"}},
		"":         {{Words: "submarine"}, {Words: "seat", Type: events.Summary}},
	} {
		for _, query := range queries {
			if got := contents(book.Recall(query)); len(got) != min(len(want), 1) || !strings.HasPrefix(strings.Join(got, ""), want) {
				t.Errorf("%+v found %q, want %q", query, got, want)
			}
		}
	}
}

// written holds each fact as an entry of its own, as edits in settings can leave them.
func written(facts ...string) *Book {
	book := newBook()
	for i, fact := range facts {
		_ = book.Put(events.Memory{ID: fmt.Sprint(i), Content: fact}) // a failure shows as a missing fact
	}
	return book
}

func TestOnlyTheSameSayingMerges(t *testing.T) {
	same := [][2]string{{"The user prefers dark mode.", "User prefers  dark mode"}, {"用户喜欢深色主题", "用户喜欢深色主题。"}}
	for _, pair := range append([][2]string{
		{"Works in Berlin", "Wife works in Berlin"}, {"Works in Berlin", "Worked in Berlin"}, {"Has a dog at home", "Has dogs at home"},
		{"Eats fish on Fridays", "Rarely eats fish on Fridays"}, {"Does eat fish often", "Does not eat fish often"}, {"Prefers tea over coffee", "Prefers coffee over tea"},
		{"The door code is 12", "The door code is 13"}, {"Keeps the freezer at 18", "Keeps the freezer at -18"}, {"Has two children", "Has twenty two children"},
		{"Budget is $500", "Budget is €500"}, {"Writes C++", "Writes C#"}, {"Uploads up to 5 MB", "Uploads up to 5 Mb"}, {"Takes vitamin A daily", "Takes vitamin daily"},
		{"用户喜欢吃香菜", "用户不喜欢吃香菜"}, {"用户在柏林工作", "用户妻子在柏林工作"}, {"用户在柏林工作", "用户曾在柏林工作"}, {"每月预算三千元", "每月预算三千五百元"}, {"用户的老师", "用户老师"},
	}, same...) {
		compacted, imported := written(pair[:]...), newBook(pair[0])
		compacted.Compact()
		if _, err := imported.Import(newBook(pair[1]).Export()); err != nil {
			t.Fatal(err)
		}
		for way, book := range map[string]*Book{"compact": compacted, "store": newBook(pair[:]...), "import": imported} {
			if left, _ := book.InUse(events.Fact); (len(left) == 1) != slices.Contains(same, pair) {
				t.Errorf("%s of %q left %q", way, pair, contents(left))
			}
		}
	}
	book := newBook()
	for _, title := range []string{"Ann's birthday", "Bo's birthday"} {
		_, _ = book.Add(events.Memory{Title: title, Content: "3 May"})
	}
	if len(book.Entries) != 2 {
		t.Errorf("two titles left %v", book.Entries)
	}
}

func TestACompactionDoesWhatItShowedAndCanBeUndone(t *testing.T) {
	book := written("Owns a bike", "owns a bike.", "Owns a car", "Owns a boat")
	book.Limits.MaxFacts = 2
	before, shown := slices.Clone(book.Entries), book.Compaction()
	if counts := Count(shown); counts.Merged != 1 || counts.Archived != 1 || !reflect.DeepEqual(book.Entries, before) {
		t.Fatalf("the preview is %+v, and left %v", counts, book.Entries)
	}
	if err := book.CompactAsShown(shown[1:]); err == nil || !reflect.DeepEqual(book.Entries, before) {
		t.Fatalf("more was archived than was shown: %v", err)
	}
	if err := book.CompactAsShown(shown); err != nil || !reflect.DeepEqual(book.changesSince(before), shown) {
		t.Fatalf("got %v: %v", book.Entries, err)
	}
	if err := book.Revert(shown); err != nil || !reflect.DeepEqual(book.Entries, before) {
		t.Errorf("undo left %v: %v", book.Entries, err)
	}
}

func TestPastTheLimitDuplicatesGoFirstAndThenTheLeastUseful(t *testing.T) {
	book := written("Walks to the office daily", "walks to office daily!")
	book.Limits.MaxFacts = 2
	_, _ = book.Add(events.Memory{Content: "Allergic to nuts", Importance: 10})
	if archived := contents(book.Ranked(func(m *events.Memory) bool { return m.Archived && m.MergedInto != "" })); len(archived) != 1 {
		t.Fatalf("merged: %q", archived)
	}
	_, _ = book.Add(events.Memory{Content: "Owns a kettle", Importance: 1})
	if brief, _ := book.Brief(1000); brief != "- Allergic to nuts\n- Owns a kettle" {
		t.Errorf("in use: %q", brief)
	}
	if found := book.Recall(Query{Words: "office"}); len(found) != 1 || !found[0].Archived {
		t.Errorf("the archive gave %q", contents(found))
	}
}

func TestAWriteDestroysNothingAndCanBeUndone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		book := newBook()
		book.Limits.MaxFacts = rapid.IntRange(1, 5).Draw(t, "limit")
		for range rapid.IntRange(1, 12).Draw(t, "writes") {
			before := slices.Clone(book.Entries)
			words := rapid.SliceOfN(rapid.SampledFrom([]string{"tea", "Teas", "the", "not", "猫"}), 1, 5).Draw(t, "words")
			if _, err := book.Add(events.Memory{Content: strings.Join(words, " "), Importance: rapid.IntRange(1, 10).Draw(t, "importance")}); err != nil {
				t.Fatal(err)
			}
			room := rapid.IntRange(0, 60).Draw(t, "room")
			brief, _ := book.Brief(room)
			if used, limit := book.InUse(events.Fact); len(used) > limit || len(book.Entries) < len(before) || len(brief) > room {
				t.Fatalf("%d in use of %d, from %d", len(used), len(book.Entries), len(before))
			}
			undone, changes := &Book{Entries: slices.Clone(book.Entries)}, book.changesSince(before)
			for range 2 {
				if err := undone.Revert(changes); err != nil || fmt.Sprint(undone.Entries) != fmt.Sprint(before) {
					t.Fatalf("undo left %v, want %v: %v", undone.Entries, before, err)
				}
			}
		}
	})
}

func TestImportAddsEachMemoryOnceAndAnExportComesBack(t *testing.T) {
	book, data := imported(t)
	if known, err := book.Import(append([]byte("\ufeff"), data...)); known != 3 || err != nil || len(book.Entries) != 3 {
		t.Errorf("%d were known of %d: %v", known, len(book.Entries), err)
	}
	if first := book.Entries[0]; first.Importance != 9 || first.AccessCount != 3 || time.UnixMilli(first.UpdatedAt).UTC().Day() != 2 {
		t.Errorf("got %+v", first)
	}
	other := newBook()
	if _, err := other.Import(book.Export()); err != nil || !reflect.DeepEqual(other.Entries, book.Entries) {
		t.Errorf("got %+v: %v", other.Entries, err)
	}
	for source, want := range map[string]string{
		string(data[:100]): "not a memory file", `{"chats":[]}`: "not a memory file", `{"format":"outrigger-memory","version":2}`: "newer",
		string(bytes.Replace(data, []byte("用户养了一只猫，名叫豆豆"), nil, 1)): "Entry 2 of “facts”",
	} {
		if _, err := newBook().Import([]byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", source, err, want)
		}
	}
}

func TestADateIsReadAsPeopleWriteItOrNamedAsUnclear(t *testing.T) {
	file := func(date string) []byte {
		return fmt.Appendf(nil, `{"facts":[{"content":"Has a cat","createdAt":%q}]}`, date)
	}
	for _, date := range []string{"2026-03-01", "2026/3/1", "2026-03-01 09:30", " 2026/03/01 09:30:15", "2026-03-01T09:30:15.250"} {
		book := newBook()
		if _, err := book.Import(file(date)); err != nil || time.UnixMilli(book.Entries[0].CreatedAt).Format(time.DateOnly) != "2026-03-01" {
			t.Errorf("%q gave %+v: %v", date, book.Entries, err)
		}
	}
	if _, err := newBook().Import(file("03/01/2026")); err == nil || !strings.Contains(err.Error(), "“03/01/2026” is not clear") {
		t.Errorf("got %v", err)
	}
}

func TestAnImportPastALimitNamesIt(t *testing.T) {
	var facts strings.Builder
	for i := range maxEntries {
		fmt.Fprintf(&facts, `{"content":"%d"},`, i)
	}
	for want, entries := range map[string]string{
		"10000 entries":    facts.String() + `{"content":"One more"}`,
		"10000 characters": `{"content":"` + strings.Repeat("长", maxContent+1) + `"}`,
		"30 tags":          `{"content":"a","tags":[` + strings.Repeat(`"t",`, maxTags) + `"t"]}`,
		"not valid JSON":   strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000),
	} {
		if _, err := newBook().Import([]byte(`{"facts":[` + entries + `]}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
