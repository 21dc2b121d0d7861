// Package importer copies in the data folder of AI Helper's daemon. It changes nothing there and replaces nothing
// here, so it can be run again.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"outrigger/agentd/config"
	"outrigger/agentd/folders"
	"outrigger/agentd/mcpclient"
	"outrigger/agentd/relocate"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

const DefaultFolder = "~/.ai-helper-agent"

// copied keep their names and formats.
var copied = []string{config.Workspace, "skills", "memory", "disabled_skills.json"}

type job struct {
	*server.Server
	from, to *os.Root
	report   io.Writer
	failures int
}

// Import says on report what it does. A part that fails does not stop the others.
func Import(ctx context.Context, s *server.Server, folder string, report io.Writer) error {
	folder, err := filepath.Abs(config.ExpandHome(folder))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(append([]string{"config.json", mcpclient.FileName}, copied...), func(name string) bool { return exists(filepath.Join(folder, name)) }) {
		return fmt.Errorf("%s holds none of AI Helper's data; name its folder with `agentd import FOLDER`", folder)
	}
	if _, own := folders.Within(folder, s.Config.Home); own {
		return fmt.Errorf("%s is or holds agentd's own data folder; name AI Helper's, such as %s", folder, DefaultFolder)
	}
	j := &job{Server: s, report: report}
	if j.from, err = os.OpenRoot(folder); err != nil {
		return err
	}
	defer j.from.Close()
	if j.to, err = os.OpenRoot(s.Config.Home); err != nil {
		return err
	}
	defer j.to.Close()

	for _, name := range copied {
		if exists(filepath.Join(folder, name)) {
			j.say("%s: %d copied", name, j.merge(name))
		}
	}
	j.check("config.json", j.settings(ctx))
	j.check("trash", j.trash())
	j.check(mcpclient.FileName, j.mcpServers())
	j.say("Pairings and logs stay behind. Pair again with `agentd paircode`.")
	s.Audit.Info(ctx, daemon.LogSystem, "import", "path", folder, "failures", j.failures)
	if j.failures > 0 {
		return errors.New("the parts named above were not imported; correct them and run this again")
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (j *job) say(format string, args ...any) { fmt.Fprintf(j.report, format+"\n", args...) }

func (j *job) check(part string, err error) bool {
	if err != nil {
		j.failures++
		j.say("%s was not imported: %v", part, server.Explain(err))
	}
	return err == nil
}

// merge copies what is missing at and below name, and counts the files.
func (j *job) merge(name string) (count int) {
	source, err := j.from.Lstat(name)
	if !j.check(name, err) {
		return 0
	}
	target, err := j.to.Lstat(name)
	switch {
	case source.IsDir() && (err != nil || target.IsDir()):
		children, err := os.ReadDir(filepath.Join(j.from.Name(), name))
		if j.check(name, errors.Join(err, j.to.MkdirAll(name, source.Mode().Perm()|0o700))) {
			for _, child := range children {
				count += j.merge(filepath.Join(name, child.Name()))
			}
		}
	case errors.Is(err, fs.ErrNotExist):
		if j.check(name, relocate.Copy(relocate.Spot{Root: j.from, Name: name}, relocate.Spot{Root: j.to, Name: name})) {
			count++
		}
	case j.check(name, err) && !same(source, target):
		j.say("%s is here already and differs, so it was left as it is", name)
	}
	return count
}

// same recognises an earlier copy, which kept its time unless it is a link.
func same(a, b fs.FileInfo) bool {
	return a.Mode().Type() == b.Mode().Type() && a.Size() == b.Size() && (a.Mode().Type() == fs.ModeSymlink || a.ModTime().Equal(b.ModTime()))
}

// moved turns a path in AI Helper's workspace into the path of its copy.
func (j *job) moved(path string) string {
	path = filepath.Clean(config.ExpandHome(path))
	if name, inside := folders.Within(filepath.Join(j.from.Name(), config.Workspace), path); inside {
		return filepath.Join(j.Config.Home, config.Workspace, name)
	}
	return path
}
