//go:build unix

package files

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "outrigger/agentd/server/servertest"
	"outrigger/agentd/trash"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func deleteAndRestore(t *testing.T, d *Daemon, folder string) {
	box := filepath.Join(folder, "box")
	Put(t, box+"/deep/a.txt", "old")
	_ = os.Symlink("deep/a.txt", box+"/link")
	deleted := Succeeds(t, d.Client, daemon.Delete, path(box))
	if _, err := os.Lstat(box); err == nil {
		t.Fatal("it is still there")
	}
	if entry := Succeeds(t, d.Client, daemon.ListTrash, daemon.None{}).Entries[0]; entry.OriginalPath != box || !entry.IsDir || entry.Size != 3 {
		t.Fatalf("the trash holds %+v", entry)
	}
	Put(t, box, "took its place")
	Succeeds(t, d.Client, daemon.RestoreTrash, daemon.TrashRequest{TrashID: deleted.TrashID})
	Holds(t, box, "took its place")
	Holds(t, box+" (2)/link", "old")
	Fails(t, d.Client, daemon.RestoreTrash, daemon.TrashRequest{TrashID: deleted.TrashID}, daemon.CodeNotFound)
}

func TestARestoreNeverOverwrites(t *testing.T) {
	d, _ := start(t)
	deleteAndRestore(t, d, d.Workdir)
}

func TestTrashAcrossFileSystems(t *testing.T) {
	other, err := os.MkdirTemp("/dev/shm", "agentd-test-")
	if err != nil {
		t.Skip("no second file system:", err)
	}
	defer os.RemoveAll(other)
	d, _ := start(t)
	allow(t, d, other)
	deleteAndRestore(t, d, other)
}

func TestTrashLastsSevenDaysAndMayBeEmptiedByHand(t *testing.T) {
	d, in := start(t)
	_, _ = os.RemoveAll(in("../trash")), os.RemoveAll(d.Workdir)
	Succeeds(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "a", Content: "first"})
	earlier := daemon.ReadTrashRequest{TrashID: Succeeds(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "a", Content: "second"}).TrashID}
	bin := Must(trash.Open(d.Config.Home))
	defer bin.Close()
	bin.Expire(time.Now().Add(167 * time.Hour))
	if got := Succeeds(t, d.Client, daemon.ReadTrash, earlier).Content; got != "first" {
		t.Fatalf("the trash holds %q", got)
	}
	bin.Expire(time.Now().Add(169 * time.Hour))
	Fails(t, d.Client, daemon.ReadTrash, earlier, daemon.CodeNotFound)
}

// After any run of changes, a revert gives the file as it first was, unless the user has changed it since.
func TestRevert(t *testing.T) {
	d, _ := start(t)
	cases := rapid.Custom(func(r *rapid.T) []bool { return rapid.SliceOfN(rapid.Bool(), 3, 6).Draw(r, "choices") })
	for seed := range 20 {
		choices := cases.Example(seed)
		existed, touched, deletions := choices[0], choices[1], choices[2:]
		undo := daemon.RevertRequest{Path: filepath.Join(Must(os.MkdirTemp(d.Workdir, "")), "a")}
		if existed {
			Put(t, undo.Path, "original")
		}
		for step, deletion := range deletions {
			var change daemon.WriteReply
			if _, err := os.Stat(undo.Path); deletion && err == nil {
				change.TrashID = Succeeds(t, d.Client, daemon.Delete, path(undo.Path)).TrashID
			} else {
				change = Succeeds(t, d.Client, daemon.Write, daemon.WriteRequest{Path: undo.Path, Content: string(rune('a' + step))})
			}
			if undo.SHA256 = change.SHA256; step == 0 {
				undo.TrashID = change.TrashID
			}
		}
		if touched {
			Put(t, undo.Path, "the user's")
			Fails(t, d.Client, daemon.Revert, undo, daemon.CodeChanged)
			Holds(t, undo.Path, "the user's")
			continue
		}
		Succeeds(t, d.Client, daemon.Revert, undo)
		if existed {
			Holds(t, undo.Path, "original")
		} else if _, err := os.Stat(undo.Path); err == nil {
			t.Fatalf("seed %d: the new file is still there", seed)
		}
	}
}

func TestARestoredFileCanBeTakenBack(t *testing.T) {
	d, in := start(t)
	Put(t, in("a.txt"), "one")
	deleted := Succeeds(t, d.Client, daemon.Delete, daemon.PathRequest{Path: "a.txt"})
	restored := Succeeds(t, d.Client, daemon.RestoreTrash, daemon.TrashRequest{TrashID: deleted.TrashID})
	Succeeds(t, d.Client, daemon.Revert, daemon.RevertRequest{Path: restored.RestoredPath, SHA256: restored.SHA256})
	Fails(t, d.Client, daemon.Stat, daemon.PathRequest{Path: "a.txt"}, daemon.CodeNotFound)
}

func TestAPurgeRemovesOnlyTheEntriesThatItNames(t *testing.T) {
	d, in := start(t)
	Put(t, in("box/a.txt"), "one")
	Put(t, in("b.txt"), "\x00two")
	box, b := Succeeds(t, d.Client, daemon.Delete, path("box")), Succeeds(t, d.Client, daemon.Delete, path("b.txt"))
	Succeeds(t, d.Client, daemon.PurgeTrash, daemon.PurgeRequest{TrashIDs: []string{"", ".", "gone", box.TrashID, box.TrashID}})
	if left := Must(os.ReadDir(filepath.Join(d.Config.Home, "trash"))); len(left) != 1 {
		t.Errorf("the trash holds %v", left)
	}
	if got := Succeeds(t, d.Client, daemon.ReadTrash, daemon.ReadTrashRequest{TrashID: b.TrashID, Encoding: daemon.Base64}).Content; got != "AHR3bw==" {
		t.Errorf("the other entry holds %q", got)
	}
}

func TestAWriteOverAVersionSparesAnyOther(t *testing.T) {
	d, in := start(t)
	first := Succeeds(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "a", Content: "one", Over: new("")})
	second := Succeeds(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "a", Content: "two", Over: &first.SHA256})
	Put(t, in("a"), "the user's")
	for _, over := range []string{"", second.SHA256} {
		Fails(t, d.Client, daemon.Write, daemon.WriteRequest{Path: "a", Content: "three", Over: &over}, daemon.CodeChanged)
	}
	Holds(t, in("a"), "the user's")
}
