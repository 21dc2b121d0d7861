package server

import (
	"context"
	"encoding/json"
	"fmt"
	"path"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/workspace"
)

// fileTime bounds one change. Moving a large folder to the trash may be a copy across file systems.
const fileTime = 10 * time.Minute

// dispatchWorkspace serves each of wire.WorkspaceMethods.
func (s *Server) dispatchWorkspace(request wire.Request) (any, error) {
	ctx, cancel := context.WithTimeout(context.Background(), fileTime)
	defer cancel()
	all, params := s.engine.Workspaces, request.Params
	switch request.Method {
	case "statFile":
		return inWorkspace(all, params, func(w workspace.Workspace, r api.PathRequest) (any, error) { return w.Stat(ctx, r.Path) })
	case "makeFolder":
		return inWorkspace(all, params, func(w workspace.Workspace, r api.PathRequest) (any, error) { return w.Mkdir(ctx, r.Path) })
	case "renameFile":
		return inWorkspace(all, params, func(w workspace.Workspace, r api.RenameRequest) (any, error) { return w.Rename(ctx, r) })
	case "moveFile":
		return inWorkspace(all, params, func(w workspace.Workspace, r api.MoveRequest) (any, error) { return w.Move(ctx, r) })
	case "trashFile":
		return inWorkspace(all, params, func(w workspace.Workspace, r api.PathRequest) (any, error) { return w.Delete(ctx, r.Path) })
	case "restoreFile":
		return inWorkspace(all, params, func(w workspace.Workspace, r api.TrashRequest) (any, error) { return w.RestoreTrash(ctx, r.TrashID) })
	case "listFolder":
		return query(params, func(r api.PathRequest) (any, error) { return all.Browser.List(ctx, r.Path) })
	case "readFile":
		return query(params, func(r api.PathRequest) (any, error) { return s.readFile(ctx, r.Path) })
	case "uploadFile":
		return query(params, func(upload wire.FileUpload) (any, error) { return s.uploadFile(ctx, upload) })
	default:
		return nil, fmt.Errorf("there is no method %q", request.Method)
	}
}

func inWorkspace[Request any](all workspace.Workspaces, raw json.RawMessage, serve func(workspace.Workspace, Request) (any, error)) (any, error) {
	return query(raw, func(params wire.InWorkspace[Request]) (any, error) {
		addressed, err := all.At(params.Daemon)
		if err != nil {
			return nil, err
		}
		return serve(addressed, params.Request)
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
