package transfer

import (
	"testing"
	"time"

	"outrigger/shared/settings"
)

// FuzzImport holds that the chats of a file that is accepted can be exported, and then all come back.
func FuzzImport(f *testing.F) {
	f.Add(sample(f, "ai-helper-chats.json"))
	f.Add(sample(f, "ai-helper-settings.json"))
	f.Add(`[{"role":"user","content":"Hello"},{"role":"assistant","content":"Hi"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		now := time.UnixMilli(1_800_000_000_000)
		contents, err := Read([]byte(text), settings.Default(), now)
		if err != nil || len(contents.Chats) == 0 {
			return
		}
		exported, err := WriteChats(contents.Chats, now)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Read(exported, settings.Default(), now); len(again.Chats) != len(contents.Chats) {
			t.Errorf("%d of %d chats came back: %v", len(again.Chats), len(contents.Chats), err)
		}
	})
}
