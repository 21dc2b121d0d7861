// Package folders decides which paths may be used. A path is judged by where its links lead, and is then
// opened through os.Root, so a link that appears in between still cannot lead out of the allowed folder.
package folders

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"outrigger/agentd/config"
	"outrigger/shared/daemon"
)

const maxPathBytes = 4096

type Folders struct{ config *config.Store }

func New(store *config.Store) *Folders { return &Folders{store} }

// Place is an allowed path, which need not exist. Use it as Root.Open(Name), and close it.
type Place struct {
	// Root is the outermost allowed folder that holds the path.
	Root *os.Root
	// Name is relative to Root, and "." for the folder itself.
	Name string
	// Path is absolute, with links resolved.
	Path string

	private private
	allowed []string
}

func (p *Place) Close() { _ = p.Root.Close() }

// Exists reports whether anything has the name, even a link that leads nowhere.
func (p *Place) Exists() bool {
	_, err := p.Root.Lstat(p.Name)
	return err == nil
}

// Resolve finds what a path leads to. A relative path starts in the workdir, and "" is the workdir.
func (f *Folders) Resolve(path string) (*Place, error) { return f.resolve(path, follow) }

// ResolveEntry is Resolve, except that a link at the end of the path stands for itself.
func (f *Folders) ResolveEntry(path string) (*Place, error) {
	return f.resolve(path, func(full string) (string, error) {
		parent, err := follow(filepath.Dir(full))
		return filepath.Join(parent, filepath.Base(full)), err
	})
}

func (f *Folders) resolve(path string, locate func(string) (string, error)) (*Place, error) {
	if len(path) > maxPathBytes || strings.ContainsRune(path, 0) {
		return nil, daemon.Fail(daemon.CodeBadRequest, "A path has at most %d bytes and no NUL character.", "路径最长 %d 字节，且不能包含 NUL 字符。", maxPathBytes)
	}
	settings := f.config.Get()
	full := config.ExpandHome(path)
	if !filepath.IsAbs(full) {
		full = filepath.Join(settings.Workdir, full)
	}
	// A failure is reported only for an allowed path, since it says something about what is there.
	target, failure := locate(filepath.Clean(full))
	place := &Place{Path: target, private: findPrivate(f.config.Home)}
	root := ""
	for _, named := range settings.Folders() {
		folder, _ := follow(named)
		place.allowed = append(place.allowed, named, folder)
		if name, ok := Within(folder, target); ok && (root == "" || len(folder) < len(root)) {
			root, place.Name = folder, name
		}
	}
	if root == "" {
		return nil, daemon.Fail(daemon.CodeOutside,
			"%s is outside the allowed folders (%s). Allow its folder in Outrigger's options, or with `agentd config allow FOLDER`.",
			"%s 不在允许的文件夹（%s）内。请在 Outrigger 的设置中允许该文件夹，或运行 `agentd config allow 文件夹`。",
			path, strings.Join(settings.Folders(), ", "))
	}
	if place.Hides(target) {
		return nil, ownFiles(path)
	}
	if failure != nil {
		return nil, failure
	}
	if root == place.private.workspace {
		// The user may have cleared it by deleting it.
		_ = os.MkdirAll(root, 0o700)
	}
	var err error
	if place.Root, err = os.OpenRoot(root); err != nil {
		return nil, err
	}
	return place, nil
}

// Within returns path relative to folder, if it is that folder or inside it.
func Within(folder, path string) (string, bool) {
	name, err := filepath.Rel(folder, path)
	return name, err == nil && filepath.IsLocal(name)
}

// follow resolves the links in as much of path as exists. It returns a path even with an error.
func follow(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved, nil
	}
	if filepath.Dir(path) == path {
		return path, err
	}
	parent, parentErr := follow(filepath.Dir(path))
	resolved = filepath.Join(parent, filepath.Base(path))
	if parentErr != nil {
		return resolved, parentErr
	}
	if info, statErr := os.Lstat(resolved); statErr == nil && info.Mode()&fs.ModeSymlink != 0 {
		return resolved, daemon.Fail(daemon.CodeNotFound, "%s is a link that leads nowhere.", "%s 是一个失效的链接。", resolved)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return resolved, nil
	}
	return resolved, err
}
