package transfer

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"outrigger/shared/settings"
	"outrigger/wasm/chat"
)

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile("../../testdata/imports/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func anyChat(Chat, int) error { return nil }

func first(contents Contents) Chat { return slices.Collect(contents.Chats)[0] }

func read(t *testing.T, text string, current settings.Settings) Contents {
	t.Helper()
	contents, err := Read([]byte(text), current, time.Now(), anyChat)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func transcripts(contents Contents) (all []string) {
	for each := range contents.Chats {
		state := chat.Replay(each.ID, each.Events)
		said := []string{state.Title}
		for seq := range each.Events {
			said = append(said, state.Said(seq+1))
		}
		all = append(all, strings.Join(slices.DeleteFunc(said, func(text string) bool { return text == "" }), " / "))
	}
	return all
}

func TestHelperChatsHoweverTheyWereSaved(t *testing.T) {
	clean := sample(t, "ai-helper-chats.json")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := []string{
		"Ferry times / When is the first ferry?\n\n> [选中内容]\n> Skerry line / The first **ferry** leaves at 06:40.",
		"渡轮票价 / 渡轮票价是多少？ / 成人票 12 元，儿童半价。",
	}
	id := first(read(t, clean, settings.Default())).ID
	for name, text := range map[string]string{
		"clean": clean, "spaces around a role": strings.ReplaceAll(clean, `"assistant"`, `" Assistant "`), "BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16,
		"a bare list of sessions": clean[strings.Index(clean, "["):strings.LastIndex(clean, "}")],
	} {
		contents := read(t, text, settings.Default())
		if got := transcripts(contents); !slices.Equal(got, want) || first(contents).ID != id || contents.Notes[0].En != "Images left out: 1." {
			t.Errorf("%s: got %q, %v", name, got, contents.Notes)
		}
	}
	legacy := read(t, `[{"role":"user","content":"Hi"},{"content":"Anyone?"},{"role":"assistant","content":"Here."}]`, settings.Default())
	if got := transcripts(legacy); !slices.Equal(got, []string{"Hi / Hi / Anyone? / Here."}) {
		t.Errorf("a bare list of messages: got %q", got)
	}
}

func TestHelperSettingsAreMergedIn(t *testing.T) {
	current := settings.Default()
	current.Providers = []settings.Provider{{ID: "mine", BaseURL: "https://mine.example", APIKey: "sk-mine"}}
	contents := read(t, sample(t, "ai-helper-settings.json"), current)
	s := contents.Settings
	endpoint, _ := s.Endpoint(s.Model)
	if len(s.Providers) != 2 || endpoint.Provider.APIKey != "sk-from-file" || endpoint.Model.ContextWindow != 64_000 || len(endpoint.Provider.Models) != 2 {
		t.Errorf("providers: %+v", s.Providers)
	}
	if *s.Temperature != 0.65 || s.Limits.Steps != 40 || s.Limits.RunSeconds != 600 || !s.Reflection.Enabled || s.Reflection.PassScore != 8 {
		t.Errorf("got %+v", s)
	}
	if s.Prompts[0].Name != "tldr" || len(s.Toolbar.Actions) != 2 || s.Toolbar.Actions[0].Name != "First" || s.Toolbar.BlockedSites[0] != "bank.example" {
		t.Errorf("prompts: %+v %+v", s.Prompts, s.Toolbar)
	}
	if off := s.Assistants[0].ToolsOff; slices.Contains(off, "page_content") || !slices.Contains(off, "fill_form") || !strings.Contains(contents.Notes[len(contents.Notes)-1].En, "topP") {
		t.Errorf("assistant: %v; notes: %v", off, contents.Notes)
	}
	if legacy := read(t, `{"modelName":"old"}`, current).Settings; legacy.Model.Name != "old" {
		t.Errorf("a bare config: got %+v", legacy.Model)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"name,price\n": "not a file of chats", `{"name":"x"}`: "not a file of chats", "[]": "no messages", `{"version":2,"sessions":[]}`: "newer version",
		sample(t, "ai-helper-chats.json")[:900]: "unexpected end", strings.Repeat("[", 20_000): "max depth", `{"sessions":[{"messageHistory":"x"}]}`: "chat 1 has no list",
		"[{\"role\":\"user\",\"content\":\"caf\xe9\"}]":                                                "other than UTF-8",
		"[" + strings.Repeat("{},", MaxEvents/2) + "{}]":                                               "over 1000000 events",
		`{"format":"outrigger-chats","chats":[{"events":[` + strings.Repeat("0,", MaxEvents) + "0]}]}": "over 1000000 events",
		`{"apiBase":7}`: "apiBase cannot be 7", `{"format":"outrigger-chats","chats":[{"events":[{"seq":1,"created":{}},{"seq":3}]}]}`: "lacks event 2",
	} {
		if _, err := Read([]byte(text), settings.Default(), time.Now(), anyChat); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestAChatKeepsItsDateOrTheDateIsNamed(t *testing.T) {
	file := func(date string) string {
		return `[{"createdAt":"` + date + `","messageHistory":[{"content":"Hi"}]}]`
	}
	if at := first(read(t, file("2026/3/1 9:30"), settings.Default())).Events[0].At; at != time.Date(2026, 3, 1, 9, 30, 0, 0, time.Local).UnixMilli() {
		t.Errorf("dated %v", time.UnixMilli(at))
	}
	if _, err := Read([]byte(file("03/01/2026")), settings.Default(), time.Now(), anyChat); err == nil || !strings.Contains(err.Error(), "Chat 1: The date “03/01/2026” is not clear") {
		t.Errorf("got %v", err)
	}
}

func TestANumberMayBeInQuotes(t *testing.T) {
	got := read(t, `{"modelName":"m","temperature":"0.5","reactLoopTimeout":"600000"}`, settings.Default()).Settings
	if *got.Temperature != 0.5 || got.Limits.RunSeconds != 600 {
		t.Errorf("got %v and %+v", *got.Temperature, got.Limits)
	}
}
