// Package backups keeps browsers' daily backups in the data folder, which the file routes cannot reach. No route reads them.
package backups

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

// nameLayout is in UTC, so that names sort by time.
const nameLayout = "outrigger-backup-2006-01-02T150405.000Z.zip"

var errIncomplete = daemon.Fail(daemon.CodeBadRequest,
	"The backup did not arrive whole, or is over %d GB. The earlier ones are kept.",
	"备份未完整送达，或超过 %d GB。之前的备份均已保留。", daemon.MaxUploadBytes>>30)

// Register adds the route.
func Register(s *server.Server) {
	var saving sync.Mutex
	server.HandleStream(s, daemon.SaveBackup, func(w http.ResponseWriter, r *http.Request) error {
		keep, err := strconv.Atoi(r.URL.Query().Get("keep"))
		if err != nil || keep < 1 || keep > daemon.MaxKeptBackups {
			return daemon.Fail(daemon.CodeBadRequest, "Give ?keep= as a number from 1 to %d.", "?keep= 须为 1 到 %d 的数字。", daemon.MaxKeptBackups)
		}
		saving.Lock()
		defer saving.Unlock()
		// Each pairing has a folder, so that a new, empty profile does not push out the backups of the one that was lost.
		folder := filepath.Join(s.Config.Home, "backups", server.Caller(r.Context()).ID)
		reply, err := save(folder, io.LimitReader(r.Body, daemon.MaxUploadBytes), keep)
		if err != nil {
			return err
		}
		s.Audit.Info(r.Context(), daemon.LogFiles, "backup", "path", reply.Path)
		return server.Respond(w, reply)
	})
}

func save(folder string, body io.Reader, keep int) (reply daemon.BackupReply, _ error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return reply, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return reply, err
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return reply, err
	}
	var earlier []string
	for _, entry := range entries {
		if _, err := time.Parse(nameLayout, entry.Name()); err == nil {
			earlier = append(earlier, entry.Name())
		} else if atomicfile.IsDraft(entry.Name()) {
			_ = root.Remove(entry.Name()) // a crash left it, and the next backup tries again
		}
	}
	name := time.Now().UTC().Format(nameLayout)
	if reply.Size, err = place(root, name, body); err != nil {
		return reply, err
	}
	earlier = slices.DeleteFunc(earlier, func(each string) bool { return each == name })
	for _, old := range earlier[:max(len(earlier)+1-keep, 0)] {
		_ = root.Remove(old) // likewise
	}
	reply.Path = filepath.Join(folder, name)
	return reply, nil
}

// place gives the file its name only once it is on disk, and ends as a ZIP file does.
func place(root *os.Root, name string, body io.Reader) (int64, error) {
	draft := atomicfile.DraftBeside(name)
	size, err := atomicfile.Create(root, draft, body, 0o600)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, errIncomplete
	} else if err != nil {
		return 0, err
	}
	archive, err := zip.OpenReader(filepath.Join(root.Name(), draft))
	if err != nil {
		_ = root.Remove(draft)
		return 0, errIncomplete
	}
	_ = archive.Close() // it was only read
	return size, root.Rename(draft, name)
}
