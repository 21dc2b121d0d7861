//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/agentd/client"
	. "outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

// eachSample runs a test as a user whose home holds what one version of agentd stored.
func eachSample(t *testing.T, test func(u *user, sample string)) {
	for _, version := range Must(os.ReadDir("../testdata/stored")) {
		t.Run(version.Name(), func(t *testing.T) {
			t.Parallel()
			u, sample := newUser(t), filepath.Join("../testdata/stored", version.Name())
			stored := os.DirFS(filepath.Join(sample, "agentd"))
			if err := fs.WalkDir(stored, ".", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					Put(t, filepath.Join(u.home, name), strings.ReplaceAll(string(Must(fs.ReadFile(stored, name))), "/home/ada", u.home))
				}
				return err
			}); err != nil {
				t.Fatal(err)
			}
			if err := os.Rename(filepath.Join(u.home, "data"), u.data); err != nil {
				t.Fatal(err)
			}
			test(u, sample)
		})
	}
}

func TestAStoredDataFolderOpensWhole(t *testing.T) {
	t.Parallel()
	eachSample(t, func(u *user, sample string) {
		// Before the daemon starts, as it then drops the logs that have had their time.
		u.run("logs -n 500", `pair`, `write caller="Test" path="`+u.data+`/workspace/kept.txt"`)
		u.run("config", `"commandTimeout": 60000`)
		u.run("tokens", "Scribe", "Test")

		paired := gjson.GetBytes(Must(os.ReadFile(filepath.Join(sample, "exports/settings.json"))), "settings.daemons.0.token").Str
		if paired == "" {
			// Only 0.1.0 exported tokens.
			paired = string(Must(os.ReadFile(filepath.Join(u.home, "browser-token"))))
		}
		browser := client.Client{URL: address.FindString(u.run("start -b --port 0")), Token: paired}
		trashed := Succeeds(u, browser, daemon.ListTrash, daemon.None{}).Entries
		if len(trashed) != 1 {
			u.Fatalf("the trash holds %+v", trashed)
		}
		Succeeds(u, browser, daemon.RestoreTrash, daemon.TrashRequest{TrashID: trashed[0].ID})
		for path, want := range map[string]string{"kept.txt": "The text of kept.txt", "gone.txt": "The text of gone.txt", "~/project/notes.txt": "In an allowed folder"} {
			if got := Succeeds(u, browser, daemon.Read, daemon.ReadRequest{Path: path}).Content; got != want {
				u.Errorf("%s holds %q", path, got)
			}
		}
		servers := Succeeds(u, browser, daemon.ListMCPServers, daemon.None{}).Servers
		if len(servers) != 1 || servers[0].Server.Name != "Desk tools" || servers[0].Server.Command != "desk-tools" || servers[0].Server.Env["DESK_KEY"] == "" {
			u.Errorf("the MCP servers are %+v", servers)
		}
	})
}

func TestAFileFromANewerAgentdIsRefusedAndKept(t *testing.T) {
	t.Parallel()
	eachSample(t, func(u *user, _ string) {
		for pattern, command := range map[string]string{
			"config.json": "config set port 1", "tasks.json": "start -b --port 0", "lacks.json": "start -b --port 0",
			"tokens/*.json": "start -b --port 0", "trash/*/entry.json": "start -b --port 0", "logs/*.jsonl": "logs",
		} {
			paths := Must(filepath.Glob(filepath.Join(u.data, pattern)))
			path := paths[len(paths)-1]
			stored := string(Must(os.ReadFile(path)))
			newer := strings.NewReplacer(`"version": `, `"version": 9`, `"logFormat":`, `"logFormat":9`).Replace(stored)
			Put(u, path, newer)
			u.refused(command, "newer agentd")
			Holds(u, path, newer)
			Put(u, path, stored)
		}
	})
}
