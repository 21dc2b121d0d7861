package audit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"outrigger/shared/daemon"
)

func TestSecretsStayOut(t *testing.T) {
	log := Open(t.TempDir())
	for _, command := range []string{
		`curl -H "Authorization: Basic hunter2" x`, "API_KEY=hunter2 run", "deploy --token hunter2", "deploy --password='hunter2 x'",
		"git clone https://me:hunter2@host/r", "curl -u me:hunter2 x", "mysql -u me -phunter2", `echo '{"client_secret": "hunter2"}'`,
		"use sk-hunter2hunter2hunter2",
	} {
		log.Info(t.Context(), daemon.LogExec, "run", "command", command)
		reply, _ := log.Query(daemon.LogsRequest{Limit: 1})
		if logged := reply.Entries[0]["command"].(string); strings.Contains(logged, "hunter2") || logged[:3] != command[:3] {
			t.Errorf("%s was logged as %s", command, logged)
		}
	}
	if plain := "mkdir -p keys && grep token notes.txt"; redact(plain) != plain {
		t.Errorf("got %s", redact(plain))
	}
}

func TestOldDaysGoAndATornLineIsSkipped(t *testing.T) {
	log := Open(t.TempDir())
	_ = os.Mkdir(log.dir, 0o700)
	for _, date := range []string{"2026-03-01", "2026-03-02", "2026-04-01"} {
		_ = os.WriteFile(filepath.Join(log.dir, date+extension), []byte("{\"action\":\"a\"}\n{\"act\n{\"action\":\"b\"}\n"), 0o600)
	}
	log.Expire(time.Date(2026, 4, 1, 12, 0, 0, 0, time.Local))
	reply, err := log.Query(daemon.LogsRequest{})
	if err != nil || !slices.Equal(reply.Dates, []string{"2026-04-01", "2026-03-02"}) || reply.Total != 2 || reply.Entries[0]["action"] != "b" {
		t.Fatalf("got %+v, %v", reply, err)
	}
}
