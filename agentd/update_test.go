//go:build unix

package main

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "outrigger/agentd/server/servertest"
	"outrigger/agentd/update"
	"outrigger/shared/daemon"
	. "outrigger/shared/testkit"
)

func TestUpdate(t *testing.T) {
	u := newUser(t)
	next := fmt.Sprintf("#!/bin/sh\nAGENTD_TEST_VERSION=1.1.0 exec '%s' \"$@\"\n", u.program)
	// Copied before other tests run: a process that they started meanwhile would keep the file busy.
	original := string(Must(os.ReadFile(u.program)))
	u.program = filepath.Join(t.TempDir(), "agentd")
	Put(t, u.program, original)
	_ = os.Chmod(u.program, 0o755)
	t.Parallel()

	site := t.TempDir()
	releases := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer releases.Close()
	public, key, _ := ed25519.GenerateKey(nil)
	_, otherKey, _ := ed25519.GenerateKey(nil)
	publish := func(key ed25519.PrivateKey, version, platform, program string) {
		manifest := Must(json.Marshal(update.Release{Format: 1, Version: version, Files: map[string]update.File{
			platform: {URL: "program", SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(program)))},
		}}))
		Put(t, filepath.Join(site, "program"), program)
		Put(t, filepath.Join(site, "release.json"), string(manifest))
		Put(t, filepath.Join(site, "release.json.sig"), base64.StdEncoding.EncodeToString(ed25519.Sign(key, manifest)))
	}

	process, listening := u.foreground()
	browser := u.pair(listening())
	refused := func(why string) {
		t.Helper()
		if message := Fails(t, browser, daemon.Update, daemon.None{}, daemon.CodeUpdateFailed); !strings.Contains(message, why) {
			t.Fatalf("got %q, want %q", message, why)
		}
		Holds(t, u.program, original)
		if left := Must(os.ReadDir(filepath.Dir(u.program))); len(left) != 1 {
			t.Fatalf("left behind: %v", left)
		}
	}
	refused("No release is configured")
	u.run("config set updateUrl " + releases.URL + "/release.json")
	u.run("config set updatePublicKey " + base64.StdEncoding.EncodeToString(public))
	refused("404")
	publish(otherKey, "1.1.0", update.Platform, next)
	refused("not signed")
	publish(key, "1.1.0", "plan9-386", next)
	refused("no program for")
	publish(key, "1.1.0", update.Platform, next)
	Put(t, filepath.Join(site, "program"), next+"\n")
	refused("checksum")
	publish(key, "1.2.0", update.Platform, next)
	refused(`version "1.1.0"`)
	publish(key, "1.1.0", update.Platform, "#!/bin/sh\n[ $1 = version ] && echo 1.1.0\n")
	refused("ended before it listened")

	publish(key, "0.9.0", update.Platform, next)
	u.run("update", "1.0.0 is up to date")
	publish(key, "1.1.0", update.Platform, next)
	Fails(t, browser, daemon.Update, daemon.None{}, daemon.CodeThrottled)
	u.coolDown()
	Succeeds(t, browser, daemon.Update, daemon.None{})
	listening()
	if running := Succeeds(t, browser, daemon.StatusDetail, daemon.None{}).Version; running != "1.1.0" {
		t.Fatalf("version %s is running", running)
	}
	Holds(t, u.program, next)
	Succeeds(t, browser, daemon.Shutdown, daemon.None{})
	if err := process.Wait(); err != nil {
		t.Fatal(err)
	}
}
