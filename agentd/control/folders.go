package control

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"outrigger/agentd/config"
	"outrigger/agentd/folders"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

func registerFolders(s *server.Server) {
	reply := func(err error) (daemon.FoldersReply, error) {
		settings := s.Config.Get()
		return daemon.FoldersReply{Workdir: settings.Workdir, AllowedPaths: settings.Folders()}, err
	}
	server.Handle(s, daemon.SetWorkdir, func(ctx context.Context, request daemon.WorkdirRequest) (daemon.FoldersReply, error) {
		return reply(SetWorkdir(ctx, s, request.Workdir))
	})
	server.Handle(s, daemon.AddAllowedPath, func(ctx context.Context, request daemon.PathRequest) (daemon.FoldersReply, error) {
		return reply(Allow(ctx, s, request.Path))
	})
	server.Handle(s, daemon.RemoveAllowedPath, func(ctx context.Context, request daemon.PathRequest) (daemon.FoldersReply, error) {
		return reply(Disallow(ctx, s, request.Path))
	})
}

// SetWorkdir moves where relative paths start. The folder before stays allowed.
func SetWorkdir(ctx context.Context, s *server.Server, path string) error {
	return changeFolders(ctx, s, "workdir", path, func(settings *config.Config, folder string) error {
		settings.AllowedPaths, settings.Workdir = settings.Folders(), folder
		return usable(s, folder)
	})
}

func Allow(ctx context.Context, s *server.Server, path string) error {
	return changeFolders(ctx, s, "allow", path, func(settings *config.Config, folder string) error {
		if !slices.Contains(settings.Folders(), folder) {
			settings.AllowedPaths = append(settings.AllowedPaths, folder)
		}
		return usable(s, folder)
	})
}

func Disallow(ctx context.Context, s *server.Server, path string) error {
	return changeFolders(ctx, s, "disallow", path, func(settings *config.Config, folder string) error {
		if folder == settings.Workdir {
			return daemon.Fail(daemon.CodeBadRequest, "%s is the working folder. Choose another working folder first.", "%s 是工作文件夹。请先选择另一个工作文件夹。", folder)
		}
		if !slices.Contains(settings.AllowedPaths, folder) {
			return daemon.Fail(daemon.CodeNotFound, "%s is not in the list of allowed folders.", "%s 不在允许的文件夹列表中。", folder)
		}
		settings.AllowedPaths = slices.DeleteFunc(settings.AllowedPaths, func(allowed string) bool { return allowed == folder })
		return nil
	})
}

func changeFolders(ctx context.Context, s *server.Server, action, path string, edit func(*config.Config, string) error) error {
	// Windows' "Copy as path" adds the quotes.
	folder := filepath.Clean(config.ExpandHome(strings.Trim(strings.TrimSpace(path), `"`)))
	if !filepath.IsAbs(folder) {
		return daemon.Fail(daemon.CodeBadRequest, "%q is not a full path. Write it like ~/Documents.", "%q 不是完整路径。请写成 ~/Documents 的形式。", path)
	}
	err := s.Config.Change(func(settings *config.Config) error { return edit(settings, folder) })
	if err == nil {
		s.Audit.Info(ctx, daemon.LogSystem, action, "path", folder)
	}
	return err
}

func usable(s *server.Server, folder string) error {
	info, err := os.Stat(folder)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return daemon.Fail(daemon.CodeWrongType, "%s is a file. Choose a folder.", "%s 是文件。请选择文件夹。", folder)
	}
	return folders.RefuseOwn(s.Config.Home, folder)
}
