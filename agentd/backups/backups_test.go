package backups_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"outrigger/agentd/backups"
	"outrigger/agentd/server/servertest"
	"outrigger/shared/daemon"
	"outrigger/shared/testkit"
)

func archive() []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	testkit.Must(writer.Create("entry"))
	_ = writer.Close()
	return out.Bytes()
}

// post returns the path of the saved backup, or "" if it was refused.
func post(t *testing.T, d *servertest.Daemon, token, keep string, body []byte) string {
	t.Helper()
	time.Sleep(2 * time.Millisecond) // names go by the millisecond
	request := testkit.Must(http.NewRequestWithContext(t.Context(), "POST", d.Client.URL+daemon.SaveBackup.Path+"?keep="+keep, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var reply daemon.BackupReply
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		t.Fatal(err)
	}
	return reply.Path
}

func TestKeepsTheLastWholeBackupsOfEachBrowser(t *testing.T) {
	d := servertest.Start(t, backups.Register)
	other, _, _ := d.Tokens.Issue(daemon.TokenInfo{Name: "other", Kind: daemon.BrowserToken})
	others := post(t, d, other, "2", archive())
	folder := filepath.Dir(post(t, d, d.Client.Token, "2", archive()))
	own := filepath.Join(folder, "outrigger-backup-to-keep.zip")
	for _, path := range []string{own, filepath.Join(folder, ".outrigger-draft-left")} {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := []string{post(t, d, d.Client.Token, "2", archive()), post(t, d, d.Client.Token, "2", archive()), own}
	if post(t, d, d.Client.Token, "1", archive()[:40])+post(t, d, d.Client.Token, "0", archive()) != "" {
		t.Error("a backup that was cut short, or with none to keep, was taken")
	}
	if got := testkit.Must(filepath.Glob(filepath.Join(folder, "*"))); !slices.Equal(got, want) {
		t.Errorf("the folder has %v, want %v", got, want)
	}
	if !bytes.Equal(testkit.Must(os.ReadFile(others)), archive()) {
		t.Error("another browser's backup was touched")
	}
	if _, err := d.Folders.Resolve(want[0]); err == nil {
		t.Error("the file routes reach a backup")
	}
}
