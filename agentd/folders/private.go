package folders

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"outrigger/agentd/config"
	"outrigger/shared/daemon"
)

// private is the data folder less its workspace, and wherever links in the data folder lead. ~/.outrigger is private
// even when another folder is in use, since it may hold a browser profile and another daemon's tokens.
// The paths are folded, because on macOS and Windows several spellings name one file.
type private struct {
	homes     []string
	linked    []string
	workspace string
}

func findPrivate(home string) private {
	resolved, _ := follow(home)
	found := private{workspace: filepath.Join(resolved, config.Workspace)}
	found.add(home)
	if usual := config.ExpandHome(config.UsualHome); usual != home && filepath.IsAbs(usual) {
		found.add(usual)
	}
	return found
}

func (p *private) add(home string) {
	resolved, _ := follow(home)
	p.homes = append(p.homes, fold(home), fold(resolved))
	if runtime.GOOS == "darwin" {
		// A second way in that is not a link.
		p.homes = append(p.homes, fold("/System/Volumes/Data"+resolved))
	}
	entries, _ := os.ReadDir(resolved)
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 && entry.Name() != config.Workspace {
			target, _ := follow(filepath.Join(resolved, entry.Name()))
			p.linked = append(p.linked, fold(target))
		}
	}
}

func fold(path string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(path))) }

// under is Within for clean absolute paths, and fast enough to ask for each file of a walk.
func under(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator)))
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

// Hides reports whether an absolute path without links is among agentd's own files.
// Whatever walks below a Place must skip these paths, and follow no link.
func (p *Place) Hides(path string) bool { return p.private.holds(path) }

// RefuseOwn fails for a path among agentd's own files.
func RefuseOwn(home, path string) error {
	if target, _ := follow(path); findPrivate(home).holds(target) {
		return ownFiles(path)
	}
	return nil
}

func ownFiles(path string) error {
	return daemon.Fail(daemon.CodeOutside, "%s is among Outrigger's own files, which are never reachable.", "%s 属于 Outrigger 自身的文件，始终无法访问。", path)
}

func (p private) holds(path string) bool {
	folded := fold(path)
	holds := func(own string) bool { return under(own, folded) }
	return slices.ContainsFunc(p.linked, holds) || slices.ContainsFunc(p.homes, holds) && !under(p.workspace, path)
}

// Pinned reports whether the place is, or holds, an allowed folder or agentd's own files, and so must stay where it is.
func (p *Place) Pinned() bool {
	folded := fold(p.Path)
	return slices.ContainsFunc(slices.Concat(p.private.homes, p.private.linked, p.allowed), func(kept string) bool { return under(folded, fold(kept)) })
}
