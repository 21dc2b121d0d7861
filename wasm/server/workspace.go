package server

import (
	"context"
	"path"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/workspace"
)

// fileTime bounds one change. Moving a large folder to the trash may be a copy across file systems.
const fileTime = 10 * time.Minute

// workspaceMethods serves each of wire.WorkspaceMethods.
func (s *Server) workspaceMethods() methods {
	all := s.engine.Workspaces
	return methods{
		"statFile": inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PathRequest) (any, error) {
			return w.Stat(ctx, r.Path)
		}),
		"makeFolder": inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PathRequest) (any, error) {
			return w.Mkdir(ctx, r.Path)
		}),
		"renameFile": inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.RenameRequest) (any, error) {
			return w.Rename(ctx, r)
		}),
		"moveFile": inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.MoveRequest) (any, error) {
			return w.Move(ctx, r)
		}),
		"trashFile": inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PathRequest) (any, error) {
			return w.Delete(ctx, r.Path)
		}),
		"restoreFile": inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.TrashRequest) (any, error) {
			return w.RestoreTrash(ctx, r.TrashID)
		}),
		"listFolder": inFileTime(func(ctx context.Context, r api.PathRequest) (any, error) {
			return all.Browser.List(ctx, r.Path)
		}),
		"readFile": inFileTime(func(ctx context.Context, r api.PathRequest) (any, error) {
			return s.readFile(ctx, r.Path)
		}),
		"uploadFile": inFileTime(func(ctx context.Context, upload wire.FileUpload) (any, error) {
			return s.uploadFile(ctx, upload)
		}),
	}
}

func inFileTime[Params any](serve func(context.Context, Params) (any, error)) method {
	return query(func(params Params) (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), fileTime)
		defer cancel()
		return serve(ctx, params)
	})
}

func inWorkspace[Request any](all workspace.Workspaces, serve func(context.Context, workspace.Workspace, Request) (any, error)) method {
	return inFileTime(func(ctx context.Context, params wire.InWorkspace[Request]) (any, error) {
		addressed, err := all.At(params.Daemon)
		if err != nil {
			return nil, err
		}
		return serve(ctx, addressed, params.Request)
	})
}

func (s *Server) readFile(ctx context.Context, name string) (events.File, error) {
	data, err := s.engine.Workspaces.Browser.Download(ctx, name)
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile(path.Base(name), "", data)
}

func (s *Server) uploadFile(ctx context.Context, upload wire.FileUpload) (api.WriteReply, error) {
	data, err := s.files.ReadFile(upload.File.ID)
	if err != nil {
		return api.WriteReply{}, err
	}
	return s.engine.Workspaces.Browser.Upload(ctx, upload.Path, data, true)
}

// announceFiles tells the pages when a run may have changed files. What its commands did is unknown, so its end counts too.
// The caller holds the server's lock.
func (s *Server) announceFiles(added []events.Event) {
	for _, event := range added {
		if event.Ended != nil || event.Reverted != nil || event.Result != nil && event.Result.File != nil {
			for page := range s.pages {
				page.push(wire.Push{FilesChanged: true})
			}
			return
		}
	}
}
