package search

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/chat"
	"outrigger/wasm/store/storetest"
)

func say(x *Index, state *chat.State, texts ...string) {
	for _, text := range texts {
		event := events.Event{Seq: len(state.Events) + 1, At: int64(len(state.ID)), Message: &events.Message{Text: text}}
		state.Apply(event)
		_ = x.Commit(Records(state, []events.Event{event})...)
	}
}

func find(x *Index, request wire.Search, states ...*chat.State) (shown []string) {
	var chats []wire.ChatInfo
	for _, state := range states {
		chats = append(chats, state.Info())
	}
	_, _ = x.Find(request, chats, 1000, func(hits []wire.Hit) bool {
		for _, hit := range hits {
			shown = append(shown, hit.Before+"["+hit.Match+"]"+hit.After)
		}
		return true
	})
	return shown
}

func TestOperatorsCaseAndContext(t *testing.T) {
	x, state := &Index{Store: &storetest.Memory{}}, chat.Replay("a", nil)
	say(x, state, "Red apple", "green APPLE pie", "red pear", "ΣΟΦΌΣ Über", strings.Repeat("前", 40)+"苹果"+strings.Repeat("后", 40))
	for query, want := range map[string]string{
		"apple":               "green [APPLE] pie; Red [apple]",
		"red & apple | pie":   "green APPLE [pie]; [Red] apple",
		"pear｜green apple＆ &": "red [pear]; [green APPLE] pie",
		"σοφός & üBER":        "[ΣΟΦΌΣ] Über",
		"苹果":                  "…" + strings.Repeat("前", 30) + "[苹果]" + strings.Repeat("后", 30) + "…",
		" & ":                 "", "applegreen": "",
	} {
		if got := strings.Join(find(x, wire.Search{Query: query}, state), "; "); got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
	if _, err := Parse(strings.Repeat("a|", maxTerms+1)); err == nil {
		t.Error("too many terms were taken")
	}
}

func TestSearchFindsWhatTheUserSaw(t *testing.T) {
	x := &Index{Store: &storetest.Memory{}}
	state := chat.Replay("a", []events.Event{
		{Seq: 1, Message: &events.Message{Attachments: []events.File{{Name: "q3_plan.xlsx"}}}},
		{Seq: 2, Reply: &events.Reply{Text: "The **R&amp;D** cost\nof [Ng & Co](https://n.test) is `a|b`"}},
		{Seq: 3, Message: &events.Message{Text: "red door"}},
		{Seq: 4, Titled: &events.Titled{Title: "Budget"}},
	})
	_ = x.Commit(Records(state, state.Events)...)
	for query, want := range map[string]string{
		"the r&d cost of ng": "[The R&D cost of Ng]", "R&D": "[R&D]", `"ng & co is"`: "[Ng & Co is]", `"a|b" & cost`: "[cost]",
		"n.test": "[n.test]", "q3_plan": "[q3_plan].xlsx", "budget": "[Budget]",
	} {
		if got := find(x, wire.Search{Query: query}, state); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestOrderScopeAndFreshness(t *testing.T) {
	x := &Index{Store: &storetest.Memory{}}
	old, recent, gone := chat.Replay("a", nil), chat.Replay("bb", nil), chat.Replay("ccc", nil)
	say(x, old, "x old")
	say(x, recent, "x recent")
	say(x, gone, "x gone")
	gone.Apply(events.Event{Shelved: &events.Shelved{Shelf: events.Deleted}})
	expect := func(request wire.Search, want ...string) {
		t.Helper()
		if got := find(x, request, old, recent, gone); !slices.Equal(got, want) {
			t.Errorf("%+v: got %q", request, got)
		}
	}
	expect(wire.Search{Query: "x", Chat: "a"}, "[x] old", "[x] recent")
	say(x, old, "x new")
	expect(wire.Search{Query: "x"}, "[x] recent", "[x] new", "[x] old")
	expect(wire.Search{Query: "x", Chat: "bb", OnlyChat: true}, "[x] recent")
	old.Apply(events.Event{Seq: 3, Pinned: &events.Pinned{Seq: 2, On: true}})
	expect(wire.Search{Bookmarks: true}, "[]x new")

	rewound := events.Event{Seq: 4, Rewound: &events.Rewound{From: 2}}
	old.Apply(rewound)
	_ = x.Commit(Records(old, []events.Event{rewound})...)
	expect(wire.Search{Query: "new"})
	if pins := old.Info().Pins; len(pins) > 0 {
		t.Errorf("the bookmark %v outlived its message", pins)
	}
}

func TestPinnedBookmarksComeFirst(t *testing.T) {
	x := &Index{Store: &storetest.Memory{}}
	old, recent := chat.Replay("a", nil), chat.Replay("bb", nil)
	say(x, old, "first", "second")
	say(x, recent, "recent")
	mark := func(state *chat.State, pinned events.Pinned, want string) {
		t.Helper()
		state.Apply(events.Event{Seq: len(state.Events) + 1, Pinned: &pinned})
		if got := strings.Join(find(x, wire.Search{Bookmarks: true}, old, recent), ""); got != want {
			t.Errorf("after %+v: got %q, want %q", pinned, got, want)
		}
	}
	mark(recent, events.Pinned{Seq: 1, On: true}, "[]recent")
	mark(old, events.Pinned{Seq: 2, On: true}, "[]recent[]second")
	mark(old, events.Pinned{Seq: 1, On: true, Top: true}, "[]first[]recent[]second")
	mark(old, events.Pinned{Seq: 1}, "[]recent[]second")
	mark(old, events.Pinned{Seq: 1, On: true}, "[]recent[]second[]first")
}

func TestSearchAgreesWithAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, state := &Index{Store: &storetest.Memory{}}, chat.Replay("a", nil)
		for range rapid.SampledFrom([]int{0, 110, blockEvents - 3}).Draw(t, "silent events") {
			state.Apply(events.Event{})
		}
		texts := rapid.SliceOfN(budgettest.Text(400), 1, 8).Draw(t, "texts")
		say(x, state, texts...)
		term := rapid.SampledFrom([]string{"the", "FOX", "天气", "a", "مرحبا", "👩"}).Draw(t, "term")
		want := 0
		for _, text := range texts {
			if strings.Contains(strings.ToLower(text), strings.ToLower(term)) {
				want++
			}
		}
		if got := find(x, wire.Search{Query: term}, state); len(got) != want {
			t.Fatalf("%d hits, want %d", len(got), want)
		}
	})
}
