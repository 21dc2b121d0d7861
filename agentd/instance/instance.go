// Package instance keeps one daemon to a data folder, and starts daemons. The operating system holds the lock, so
// a crash leaves none behind, and a PID that was reused is never taken for the daemon's.
package instance

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"outrigger/agentd/atomicfile"
)

const (
	format = 1
	poll   = 10 * time.Millisecond
)

// Record is what a listening daemon publishes about itself.
type Record struct {
	Version int `json:"version"`
	PID     int `json:"pid"`
	Port    int `json:"port"`
	// OwnPort is true if Port is not the one that was configured.
	OwnPort bool `json:"ownPort"`
}

func (r Record) URL() string { return fmt.Sprintf("http://127.0.0.1:%d", r.Port) }

func lockOf(home string) *flock.Flock { return flock.New(filepath.Join(home, "agentd.lock")) }
func recordPath(home string) string   { return filepath.Join(home, "agentd.json") }

// Lock is the right to serve a data folder.
type Lock struct {
	home string
	file *flock.Flock
}

// Acquire fails if another daemon has the folder.
func Acquire(home string) (*Lock, error) {
	// Find holds the lock for an instant too.
	ctx, cancel := context.WithTimeout(context.Background(), 25*poll)
	defer cancel()
	file := lockOf(home)
	if _, err := file.TryLockContext(ctx, poll); errors.Is(err, context.DeadlineExceeded) {
		record, _ := Find(home)
		return nil, AlreadyRunning(record)
	} else if err != nil {
		return nil, err
	}
	_ = os.Remove(recordPath(home))
	return &Lock{home, file}, nil
}

func AlreadyRunning(record Record) error {
	if record.PID == 0 {
		return errors.New("another agentd is starting or stopping; check with `agentd status`")
	}
	return fmt.Errorf("already running on %s (PID %d); use `agentd restart` or `agentd stop`", record.URL(), record.PID)
}

func (l *Lock) Publish(port int, ownPort bool) error {
	return atomicfile.WriteJSON(recordPath(l.home), Record{format, os.Getpid(), port, ownPort})
}

func (l *Lock) Release() {
	_ = os.Remove(recordPath(l.home))
	_ = l.file.Close()
}

func held(home string) bool {
	file := lockOf(home)
	defer file.Close()
	free, err := file.TryRLock()
	return err == nil && !free
}

// Find returns the daemon that listens for a data folder.
func Find(home string) (record Record, found bool) {
	found = held(home) && atomicfile.ReadJSON(recordPath(home), format, &record) == nil
	return record, found
}

// AwaitEnd reports whether the daemon let go of the folder in time.
func AwaitEnd(home string, patience time.Duration) bool {
	for deadline := time.Now().Add(patience); held(home); time.Sleep(poll) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
