package audit

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"outrigger/shared/wire"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

var noon = time.Date(2026, 3, 14, 12, 0, 0, 0, time.UTC)

func TestEveryBodyComesBackExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trail, bodies, body := &Trail{Store: &storetest.Memory{}}, map[string][]byte{}, []byte{}
		for range rapid.IntRange(1, 20).Draw(t, "requests") {
			if rapid.IntRange(0, 9).Draw(t, "restart") == 0 {
				trail = &Trail{Store: trail.Store, last: trail.last}
			}
			kept := max(len(body)-rapid.IntRange(0, 30).Draw(t, "dropped"), 0)
			body = append(bytes.Clone(body[:kept]), rapid.SliceOfN(rapid.Byte(), 1, 60).Draw(t, "added")...)
			sent, _ := trail.Add(noon, wire.AuditEntry{Chat: "c"}, rapid.SampledFrom([]string{"a", "b"}).Draw(t, "series"), body)
			bodies[sent] = body
		}
		for sent, want := range bodies {
			if got, err := trail.Body(sent); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("%s is %q (%v), want %q", sent, got, err, want)
			}
		}
	})
}

func TestALongRunIsStoredOnce(t *testing.T) {
	trail, body := &Trail{Store: &storetest.Memory{}}, strings.Repeat("x", 5000)
	for range 100 {
		body += strings.Repeat("y", 1000)
		_, _ = trail.Add(noon, wire.AuditEntry{Chat: "c"}, "", []byte(body+"]}"))
	}
	values, _ := trail.Store.Read(bodyPrefix, bodyPrefix+"\uffff")
	if stored := len(bytes.Join(values, nil)); stored > 2*len(body) {
		t.Errorf("%d bytes are stored for a request of %d", stored, len(body))
	}
}

func TestBodiesGoBeforeTheirEntries(t *testing.T) {
	trail := &Trail{Store: &storetest.Memory{}}
	aged, _ := trail.Add(noon, wire.AuditEntry{Chat: "aged"}, "", []byte("a"))
	purged, _ := trail.Add(noon.AddDate(0, 0, 5), wire.AuditEntry{Chat: "purged"}, "", []byte("b"))
	fresh, _ := trail.Add(noon.AddDate(0, 0, 5), wire.AuditEntry{Chat: "purged2"}, "", []byte("c"))
	if err := errors.Join(trail.ForgetBodies([]string{"purged"}), trail.Sweep(noon.AddDate(0, 0, wire.SentDays+1))); err != nil {
		t.Fatal(err)
	}
	for sent, want := range map[string]error{aged: problemGone, purged: problemGone, fresh: nil} {
		if _, err := trail.Body(sent); !errors.Is(err, want) {
			t.Errorf("%s: %v", sent, err)
		}
	}
	for _, then := range []struct{ days, entries int }{{wire.AuditDays - 1, 3}, {wire.AuditDays + 1, 2}} {
		_ = trail.Sweep(noon.AddDate(0, 0, then.days))
		if lines, _ := trail.Export(); bytes.Count(lines, []byte("\n")) != then.entries {
			t.Errorf("after %d days: %s", then.days, lines)
		}
	}
}

// fullStore refuses commits that write while it is full, and counts the others.
type fullStore struct {
	storetest.Memory
	full    bool
	commits int
}

func (s *fullStore) Commit(records ...store.Record) error {
	if s.full && slices.ContainsFunc(records, func(record store.Record) bool { return record.Value != nil }) {
		return errors.New("full")
	}
	s.commits++
	return s.Memory.Commit(records...)
}

func TestAReadIsStoredByTheFirstCommitThatSucceeds(t *testing.T) {
	disk := &fullStore{full: true}
	trail, result := &Trail{Store: disk}, store.JSON("event/1", "what was read")
	trail.Note(time.Now(), wire.AuditEntry{Kind: wire.PageRead, URL: "https://shop.test/"})
	if err := trail.Carrying(disk).Commit(result); err == nil {
		t.Fatal("a full store took a commit")
	}
	disk.full = false
	if err := trail.Carrying(disk).Commit(result); err != nil {
		t.Fatal(err)
	}
	afterRestart, _ := (&Trail{Store: disk}).Export()
	if strings.Count(string(afterRestart), "shop.test") != 1 || disk.commits != 1 {
		t.Errorf("%d commits left %s", disk.commits, afterRestart)
	}
}

func TestAReadThatWaitsForRoomDoesNotKeepItFromBeingMade(t *testing.T) {
	disk := &fullStore{full: true}
	trail := &Trail{Store: disk}
	trail.Note(time.Now(), wire.AuditEntry{Kind: wire.PageRead, URL: "https://shop.test/"})
	if err := trail.Carrying(disk).Commit(store.Record{Key: "event/1"}); err != nil {
		t.Fatalf("deleting gives %v", err)
	}
	disk.full = false
	if exported, _ := trail.Export(); !strings.Contains(string(exported), "shop.test") {
		t.Errorf("the trail holds %s", exported)
	}
}
