package filesearch

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"outrigger/shared/daemon"
)

type walker struct {
	Tree
	recursive bool
	visit     func(name string, entry fs.DirEntry) error
}

// walk visits the plain files and folders under the query's path. That path is searched even if it is ignored.
func (t Tree) walk(ctx context.Context, query daemon.Search, visit func(string, fs.DirEntry) error) error {
	start := path.Clean(query.Path)
	info, err := fs.Stat(t.FS, start)
	switch {
	case err != nil:
	case info.IsDir():
		w := walker{t, query.Recursive == nil || *query.Recursive, visit}
		err = w.folder(ctx, start, t.rulesAbove(start))
	case info.Mode().IsRegular():
		err = visit(start, fs.FileInfoToDirEntry(info))
	}
	if errors.Is(err, fs.SkipAll) {
		return nil
	}
	return err
}

func (t Tree) rulesAbove(folder string) ignoreRules {
	if folder == "." {
		return nil
	}
	parent := path.Dir(folder)
	return t.rulesAbove(parent).with(t.FS, parent)
}

func (w walker) folder(ctx context.Context, folder string, rules ignoreRules) error {
	entries, _ := fs.ReadDir(w.FS, folder) // one unreadable folder does not end a search
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ignoreFile }) {
		rules = rules.with(w.FS, folder)
	}
	for _, entry := range entries {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		name, isPlain := path.Join(folder, entry.Name()), entry.IsDir() || entry.Type().IsRegular()
		if !isPlain || entry.Name() == ".git" || w.Skip != nil && w.Skip(name) || rules.ignore(name, entry.IsDir()) {
			continue
		}
		err := w.visit(name, entry)
		if err == nil && entry.IsDir() && w.recursive {
			err = w.folder(ctx, name, rules)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
