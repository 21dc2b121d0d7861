package skills

import (
	"os"
	"path/filepath"
	"testing"

	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/testkit"
)

func TestTheListingFollowsTheDiskAndStaysInItsFolder(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, "skills")
	write := func(name, text string) {
		if path := filepath.Join(home, name); os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatalf("%s could not be written", name)
		}
	}
	write("skills/a/SKILL.md", "one")
	write("skills/a/.git/HEAD", "")
	write("workspace/b/SKILL.md", "written by a model")
	if err := os.Symlink("../workspace/b", filepath.Join(folder, "b")); err != nil {
		t.Skip(err)
	}
	first, err := list(folder, nil, "")
	if err != nil || len(first.Files) != 2 || first.Files[0].Text != "one" || first.Files[1].Unread == "" {
		t.Fatalf("got %+v: %v", first, err)
	}
	if same, _ := list(folder, nil, first.Stamp); same.Files != nil {
		t.Errorf("an unchanged folder was sent again")
	}
	write("skills/a/SKILL.md", "three")
	if changed, _ := list(folder, nil, first.Stamp); changed.Files == nil || changed.Files[0].Text != "three" {
		t.Errorf("got %+v", changed)
	}
	for _, name := range []string{"b/SKILL.md", "../workspace/b/SKILL.md", "a"} {
		if _, err := read(folder, name, daemon.MaxResourceBytes); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

func TestReadsOfSkillsAndMemoryAreLogged(t *testing.T) {
	d := servertest.Start(t, Register)
	resource, memory := filepath.Join(d.Config.Home, "skills", "a", "limits.md"), filepath.Join(d.Config.Home, "memory", "global-memory.json")
	testkit.Put(t, resource, "50 euros")
	testkit.Put(t, memory, "{}")
	servertest.Succeeds(t, d.Client, daemon.ReadSkillFile, daemon.PathRequest{Path: "a/limits.md"})
	servertest.Succeeds(t, d.Client, daemon.ReadMemory, daemon.None{})
	logged := testkit.Must(d.Audit.Query(daemon.LogsRequest{Category: daemon.LogFiles})).Entries
	if len(logged) != 2 || logged[0]["path"] != memory || logged[1]["path"] != resource {
		t.Errorf("logged %v", logged)
	}
}
