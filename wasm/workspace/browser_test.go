package workspace

import (
	"testing"
	"time"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/mem"

	api "outrigger/shared/daemon"
	"outrigger/wasm/daemon"
)

func inMemory() *InBrowser {
	return NewInBrowser(func() (hackpadfs.FS, error) { return mem.NewFS() })
}

func TestEverySpellingOfAPathStaysInTheWorkspace(t *testing.T) {
	b := inMemory()
	for _, path := range []string{"a/b.txt", "./a//b.txt", `a\b.txt`, "/workspace/a/b.txt", "c/../a/b.txt"} {
		if written, err := b.Write(t.Context(), path, "x"); err != nil || written.Path != "/workspace/a/b.txt" {
			t.Errorf("%s went to %s: %v", path, written.Path, err)
		}
	}
	for _, path := range []string{"../format", "/trash/x", "/workspace/../format", "/workspace2/x", "~/x", `C:\x`} {
		if _, err := b.Write(t.Context(), path, "x"); !daemon.Is(err, api.CodeOutside) {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, path := range []string{"a", "a/b.txt/c"} {
		if _, err := b.Write(t.Context(), path, "x"); !daemon.Is(err, api.CodeWrongType) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestTheTrashNeverOverwritesAndKeepsThingsForAWeek(t *testing.T) {
	b, ctx := inMemory(), t.Context()
	replace := func(text string) string {
		written, err := b.Write(ctx, "notes.txt", text)
		if err != nil {
			t.Fatal(err)
		}
		return written.TrashID
	}
	replace("one")
	one, two := replace("two"), replace("three")

	b.now = func() time.Time { return time.Now().AddDate(0, 0, api.DaysInTrash-1) }
	if trash, err := b.ListTrash(ctx); err != nil || len(trash.Entries) != 2 {
		t.Fatalf("the trash holds %v: %v", trash, err)
	}
	if _, err := b.RestoreTrash(ctx, one); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"notes.txt": "three", "notes (2).txt": "one"} {
		if read, err := b.Read(ctx, api.ReadRequest{Path: path}); read.Content != want {
			t.Errorf("%s holds %q: %v", path, read.Content, err)
		}
	}

	b.now = func() time.Time { return time.Now().AddDate(0, 0, api.DaysInTrash+1) }
	if trash, err := b.ListTrash(ctx); err != nil || len(trash.Entries) != 0 || b.exists("trash/"+two) {
		t.Errorf("the trash still holds %v: %v", trash, err)
	}
}

func TestASecondHiddenFileKeepsItsName(t *testing.T) {
	b := inMemory()
	for _, want := range []string{"/workspace/.env", "/workspace/.env (2)"} {
		if saved, err := b.Upload(t.Context(), ".env", nil, true); err != nil || saved.Path != want {
			t.Errorf("saved as %q (%v), want %q", saved.Path, err, want)
		}
	}
}

func TestAnEditKeepsTheEncodingAndItsMark(t *testing.T) {
	b, ctx := inMemory(), t.Context()
	for before, after := range map[string]string{"\ufeffa": "\ufeffb", "\xff\xfea\x00": "\xff\xfeb\x00"} {
		_, _ = b.Write(ctx, "notes.txt", before)
		if read, err := b.Read(ctx, api.ReadRequest{Path: "notes.txt"}); read.Content != "a" {
			t.Errorf("%q was read as %q: %v", before, read.Content, err)
		}
		_, err := b.Edit(ctx, api.EditRequest{Path: "notes.txt", OldText: "a", NewText: "b"})
		if saved, _ := b.Download(ctx, "notes.txt"); string(saved) != after {
			t.Errorf("%q became %q: %v", before, saved, err)
		}
	}
}

func TestAPurgeRemovesOnlyTheEntriesThatItNames(t *testing.T) {
	b, ctx := inMemory(), t.Context()
	for _, path := range []string{"box/a.txt", "box/deep/b.txt", "c.txt", "stays.txt"} {
		_, _ = b.Write(ctx, path, "four")
	}
	_, _ = b.Delete(ctx, "box")
	deleted, _ := b.Delete(ctx, "c.txt")
	if err := b.PurgeTrash(ctx, []string{"", ".", "../workspace", "gone", deleted.TrashID}); err != nil {
		t.Fatal(err)
	}
	trash, err := b.ListTrash(ctx)
	if err != nil || len(trash.Entries) != 1 || trash.Entries[0].Size != 8 || b.exists("trash/"+deleted.TrashID) || !b.exists("workspace/stays.txt") {
		t.Errorf("the trash holds %v: %v", trash, err)
	}
}
