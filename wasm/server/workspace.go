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

// serveWorkspace fills in each of wire.WorkspaceMethods.
func (s *Server) serveWorkspace(m *wire.Methods) {
	all := s.engine.Workspaces
	m.StatFile = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PathRequest) (api.FileInfo, error) {
		return w.Stat(ctx, r.Path)
	})
	m.MakeFolder = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PathRequest) (api.PathReply, error) {
		return w.Mkdir(ctx, r.Path)
	})
	m.RenameFile = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.RenameRequest) (api.MoveReply, error) {
		return w.Rename(ctx, r)
	})
	m.MoveFile = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.MoveRequest) (api.MoveReply, error) {
		return w.Move(ctx, r)
	})
	m.TrashFile = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PathRequest) (api.DeleteReply, error) {
		return w.Delete(ctx, r.Path)
	})
	m.RestoreFile = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.TrashRequest) (api.RestoreReply, error) {
		return w.RestoreTrash(ctx, r.TrashID)
	})
	m.PurgeTrash = inWorkspace(all, func(ctx context.Context, w workspace.Workspace, r api.PurgeRequest) (api.None, error) {
		return api.None{}, w.PurgeTrash(ctx, r.TrashIDs)
	})
	m.ListTrash = inFileTime(func(ctx context.Context, _ api.None) (api.TrashReply, error) {
		return all.Browser.ListTrash(ctx)
	})
	m.ListFolder = inFileTime(func(ctx context.Context, r api.PathRequest) (api.ListReply, error) {
		return all.Browser.List(ctx, r.Path)
	})
	m.ReadFile = inFileTime(func(ctx context.Context, r api.PathRequest) (events.File, error) {
		return s.readFile(ctx, r.Path)
	})
	m.UploadFile = inFileTime(func(ctx context.Context, upload wire.FileUpload) (api.WriteReply, error) {
		return s.uploadFile(ctx, upload)
	})
}

func inFileTime[Params, Result any](serve func(context.Context, Params) (Result, error)) wire.Method[Params, Result] {
	return query(func(params Params) (Result, error) {
		ctx, cancel := context.WithTimeout(context.Background(), fileTime)
		defer cancel()
		return serve(ctx, params)
	})
}

func inWorkspace[Request, Result any](
	all workspace.Workspaces, serve func(context.Context, workspace.Workspace, Request) (Result, error),
) wire.Method[wire.InWorkspace[Request], Result] {
	return inFileTime(func(ctx context.Context, params wire.InWorkspace[Request]) (none Result, _ error) {
		addressed, err := all.At(params.Daemon)
		if err != nil {
			return none, err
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
