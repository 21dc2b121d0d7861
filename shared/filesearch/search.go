// Package filesearch finds files by name and lines by content, for agentd's folders and for
// the workspace in the browser. It leaves out what .gitignore files name, and follows no link.
package filesearch

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

const (
	defaultResults = 100
	maxResults     = 2000
	maxPattern     = 1000
)

// Tree is what can be searched. The Path of a search and of its results are names in FS.
type Tree struct {
	FS fs.FS
	// Skip, if set, leaves out a file, or a folder with all that it holds.
	Skip func(name string) bool
}

// Names finds files and folders by name.
func (t Tree) Names(ctx context.Context, query daemon.Search) (daemon.Found[daemon.FoundFile], error) {
	found := newResults[daemon.FoundFile](query)
	matches, err := namePattern(query.Pattern, query)
	if err != nil {
		return found.Found, err
	}
	err = t.walk(ctx, query, func(name string, entry fs.DirEntry) error {
		if !matches(name) {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			file := daemon.FoundFile{Path: name, Name: entry.Name(), Type: daemon.TypeFile, Size: info.Size(), Mtime: info.ModTime().UnixMilli()}
			if entry.IsDir() {
				file.Type, file.Size = daemon.TypeDirectory, 0
			}
			return found.add(file)
		}
		return nil
	})
	return found.Found, err
}

// namePattern reads a glob, or else a part of a name. One with a slash goes by the path from where the search starts.
func namePattern(pattern string, query daemon.Search) (func(name string) bool, error) {
	fold := strings.ToLower
	if query.CaseSensitive {
		fold = strings.Clone
	}
	wanted := strings.TrimPrefix(fold(pattern), "./")
	isGlob, isPath := strings.ContainsAny(wanted, "*?[{"), strings.Contains(wanted, "/")
	// Braces multiply the work of matching.
	if len(pattern) > maxPattern || strings.Count(pattern, "{") > 4 {
		return nil, badPattern("it is too long")
	}
	folder := path.Clean(query.Path) + "/"
	return func(name string) bool {
		if isPath {
			name = fold(strings.TrimPrefix(name, folder))
		} else {
			name = fold(path.Base(name))
		}
		// Names such as [id].tsx are found as they are typed.
		return strings.Contains(name, wanted) || isGlob && doublestar.MatchUnvalidated(wanted, name)
	}, nil
}

func badPattern(detail string) error {
	return &i18n.Problem{Code: "bad_pattern", Detail: detail, Message: i18n.T(
		`The search pattern is not valid. Correct it; put \ before a sign such as ( or [ to look for the sign itself.`,
		`搜索模式无效，请修改。如需查找 ( 或 [ 等符号本身，请在前面加 \。`)}
}

type results[T daemon.FoundFile | daemon.FoundLine] struct {
	daemon.Found[T]
	limit int
}

func newResults[T daemon.FoundFile | daemon.FoundLine](query daemon.Search) *results[T] {
	return &results[T]{daemon.Found[T]{Results: []T{}, Engine: "go"}, min(cmp.Or(max(query.MaxResults, 0), defaultResults), maxResults)}
}

// add ends the walk at the first result that there is no room for.
func (r *results[T]) add(more ...T) error {
	for _, result := range more {
		if r.Total == r.limit {
			r.Truncated = true
			return fs.SkipAll
		}
		r.Results, r.Total = append(r.Results, result), r.Total+1
	}
	return nil
}
