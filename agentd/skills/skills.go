// Package skills serves the skills folder and the imported memory file, which the file routes cannot reach.
package skills

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"outrigger/agentd/server"
	"outrigger/shared/daemon"
	"outrigger/shared/plainjson"
	"outrigger/shared/skillfiles"
)

// Register adds the routes.
func Register(s *server.Server) {
	home := s.Config.Home
	folder := filepath.Join(home, "skills")
	logged := func(ctx context.Context, folder, name string, limit int64) (daemon.BytesReply, error) {
		reply, err := read(folder, name, limit)
		if err == nil {
			s.Audit.Info(ctx, daemon.LogFiles, "read", "path", filepath.Join(folder, name))
		}
		return reply, err
	}
	server.Handle(s, daemon.ListSkills, func(_ context.Context, request daemon.SkillsRequest) (daemon.SkillsReply, error) {
		return list(folder, disabled(home), request.Known)
	})
	server.Handle(s, daemon.ReadSkillFile, func(ctx context.Context, request daemon.PathRequest) (daemon.BytesReply, error) {
		return logged(ctx, folder, request.Path, daemon.MaxResourceBytes)
	})
	server.Handle(s, daemon.ReadMemory, func(ctx context.Context, _ daemon.None) (daemon.BytesReply, error) {
		return logged(ctx, filepath.Join(home, "memory"), "global-memory.json", daemon.MaxMemoryBytes)
	})
}

// list looks at the disk each time, so a change counts from the next request and nothing need be watched.
func list(folder string, off []string, known string) (daemon.SkillsReply, error) {
	reply := daemon.SkillsReply{Folder: folder, Disabled: off}
	root, err := os.OpenRoot(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return reply, nil
	} else if err != nil {
		return reply, err
	}
	defer root.Close()
	files, err := skillfiles.List(root.FS())
	if reply.Stamp = fmt.Sprintf("%.16x", sha256.Sum256(plainjson.Of(files))); err == nil && reply.Stamp != known {
		skillfiles.ReadDefinitions(root.FS(), files)
		reply.Files = files
	}
	return reply, err
}

func disabled(home string) []string {
	var file struct{ Disabled []string }
	if stored, err := read(home, "disabled_skills.json", daemon.MaxSkillBytes); err == nil {
		_ = json.Unmarshal(stored.Data, &file) // AI Helper ignores a broken one too
	}
	return file.Disabled
}

func read(folder, name string, limit int64) (reply daemon.BytesReply, _ error) {
	missing := daemon.Fail(daemon.CodeNotFound, "%s has no file %.200s.", "%s 中没有文件 %.200s。", folder, name)
	root, err := os.OpenRoot(folder)
	if err != nil {
		return reply, missing
	}
	defer root.Close()
	switch info, err := root.Stat(name); {
	case err != nil || !info.Mode().IsRegular():
		return reply, missing
	case info.Size() > limit:
		return reply, daemon.Fail(daemon.CodeTooLarge, "%s is over %d MB.", "%s 超过 %d MB。", name, limit>>20)
	}
	reply.Data, err = root.ReadFile(name)
	return reply, err
}
