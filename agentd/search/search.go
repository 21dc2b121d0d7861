// Package search serves the routes that search the allowed folders.
package search

import (
	"context"
	"os/exec"
	"path/filepath"
	"time"

	"outrigger/agentd/folders"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	"outrigger/shared/filesearch"
)

const timeLimit = 30 * time.Second

// Register adds the routes.
func Register(s *server.Server) {
	serve(s, daemon.SearchFiles, "search_files", func(ctx context.Context, in *area, query daemon.Search) (daemon.Found[daemon.FoundFile], error) {
		found, err := in.tree(nil).Names(ctx, query)
		for i := range found.Results {
			found.Results[i].Path = in.absolute(found.Results[i].Path)
		}
		return found, err
	})
	serve(s, daemon.SearchContent, "search_content", content)
}

func serve[Reply any](s *server.Server, route daemon.Route[daemon.Search, Reply], action string, search func(context.Context, *area, daemon.Search) (Reply, error)) {
	server.Handle(s, route, func(ctx context.Context, query daemon.Search) (none Reply, err error) {
		place, err := s.Folders.Resolve(query.Path)
		if err != nil {
			return none, err
		}
		defer place.Close()
		// The pattern stays out of the log: people search for their secrets.
		s.Audit.Info(ctx, daemon.LogFiles, action, "path", place.Path)
		ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, daemon.Fail(daemon.CodeTooLarge,
			"The search took over %v. Search a smaller folder.", "搜索超过了 %v。请缩小搜索的文件夹范围。", timeLimit))
		defer cancel()
		query.Path = filepath.ToSlash(place.Name)
		return search(ctx, &area{place}, query)
	})
}

// area is where a search starts.
type area struct{ *folders.Place }

func (a *area) absolute(name string) string { return filepath.Join(a.Root.Name(), name) }

// tree leaves out agentd's own files and, if there are candidates, all else.
func (a *area) tree(candidates map[string]bool) filesearch.Tree {
	return filesearch.Tree{FS: a.Root.FS(), Skip: func(name string) bool {
		return candidates != nil && !candidates[name] || a.Hides(a.absolute(name))
	}}
}

// content lets ripgrep say which files are worth reading. The lines are always read here, through
// the root: so both engines give the same reply, and nothing that ripgrep prints is passed on.
func content(ctx context.Context, in *area, query daemon.Search) (daemon.Found[daemon.FoundLine], error) {
	var candidates map[string]bool
	if program, err := exec.LookPath("rg"); err == nil {
		candidates = ripgrep(ctx, program, in.Path, query)
	}
	found, err := in.tree(candidates).Content(ctx, query)
	if candidates != nil {
		found.Engine = "rg"
	}
	for i := range found.Results {
		found.Results[i].File = in.absolute(found.Results[i].File)
	}
	return found, err
}
