package importer

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"time"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/config"
	"outrigger/agentd/control"
	"outrigger/agentd/relocate"
	"outrigger/agentd/server"
	"outrigger/agentd/trash"
	"outrigger/shared/daemon"
)

// read leaves value as it is if the file is missing.
func (j *job) read(name string, value any) error {
	if err := atomicfile.ReadJSON(filepath.Join(j.from.Name(), name), math.MaxInt, value); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// settings brings over only what is still at its default here. The port stays, so that both daemons can run.
func (j *job) settings(ctx context.Context) error {
	defaults := j.Config.Default()
	theirs := struct {
		Workdir        string
		AllowedPaths   []string
		CommandTimeout int
		FileMaxSize    int64
	}{CommandTimeout: defaults.CommandTimeout, FileMaxSize: defaults.FileMaxSize}
	if err := j.read("config.json", &theirs); err != nil {
		return err
	}
	allow := func(path string, change func(context.Context, *server.Server, string) error) {
		if err := change(ctx, j.Server, j.moved(path)); err != nil {
			j.say("Not allowed: %v", server.Explain(err))
		} else {
			j.say("Allowed: %s", j.moved(path))
		}
	}
	if theirs.Workdir != "" && j.Config.Get().Workdir == defaults.Workdir {
		allow(theirs.Workdir, control.SetWorkdir)
	} else if theirs.Workdir != "" {
		allow(theirs.Workdir, control.Allow)
	}
	for _, path := range theirs.AllowedPaths {
		if path != theirs.Workdir {
			allow(path, control.Allow)
		}
	}
	return j.Config.Change(func(ours *config.Config) error {
		if ours.CommandTimeout == defaults.CommandTimeout {
			ours.CommandTimeout = theirs.CommandTimeout
		}
		if ours.FileMaxSize == defaults.FileMaxSize {
			ours.FileMaxSize = min(theirs.FileMaxSize, daemon.MaxFileBytes)
		}
		return nil
	})
}

func (j *job) trash() error {
	var entries []struct{ ID, OriginalPath string }
	if err := j.read(filepath.Join(".trash", "metadata.json"), &entries); err != nil || len(entries) == 0 {
		return err
	}
	bin, err := trash.Open(j.Config.Home)
	if err != nil {
		return err
	}
	defer bin.Close()
	count := 0
	for _, entry := range entries {
		content := relocate.Spot{Root: j.from, Name: filepath.Join(".trash", entry.ID)}
		_, gone := j.from.Lstat(content.Name)
		if _, absent := bin.Find(entry.ID); gone != nil || absent == nil || filepath.Dir(content.Name) != ".trash" || filepath.Base(content.Name) != entry.ID {
			continue
		}
		path := j.moved(entry.OriginalPath)
		if j.check(content.Name, bin.Adopt(content, daemon.TrashEntry{ID: entry.ID, OriginalPath: path, Name: filepath.Base(path), DeletedAt: time.Now().UnixMilli()})) {
			count++
		}
	}
	j.say("trash: %d copied", count)
	return nil
}
