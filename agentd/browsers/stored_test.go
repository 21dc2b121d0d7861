package browsers

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func TestStoredTasksAndLacksAreKnownAgain(t *testing.T) {
	for _, version := range Must(os.ReadDir("../../testdata/stored")) {
		home := t.TempDir()
		if err := os.CopyFS(home, os.DirFS(filepath.Join("../../testdata/stored", version.Name(), "agentd/data"))); err != nil {
			t.Fatal(err)
		}
		// It names another user's folders.
		Put(t, filepath.Join(home, "config.json"), "{}")
		s := Must(server.New(home))
		ids := map[string]string{}
		for _, token := range s.Tokens.List() {
			ids[token.Name] = token.ID
		}
		if task := Register(s).taskOf(daemon.Agent{ID: ids["Scribe"]}); task.Chat != "relayed" {
			t.Errorf("%s: the relay's task is %+v", version.Name(), task)
		}
		if lacks := readLacks(s); !slices.Equal(lacks[ids["Test"]], []string{"browser_screenshot"}) {
			t.Errorf("%s: the browsers lack %v", version.Name(), lacks)
		}
	}
}
