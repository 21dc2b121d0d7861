// Package workspace is where files are kept: on a paired agentd's computer, or else in the browser.
// Both answer in agentd's own types and error codes, so callers need not know which they have.
package workspace

import (
	"context"

	api "outrigger/shared/daemon"
	"outrigger/wasm/daemon"
)

// Workspace is a set of folders with a trash. A relative path starts in the working folder, and replies
// give absolute paths. Each method does what the route of its name in shared/daemon does.
type Workspace interface {
	List(ctx context.Context, path string) (api.ListReply, error)
	Stat(ctx context.Context, path string) (api.FileInfo, error)
	Read(ctx context.Context, request api.ReadRequest) (api.ReadReply, error)
	// Download returns the bytes of one file, or a ZIP of a folder or of several paths.
	Download(ctx context.Context, paths ...string) ([]byte, error)

	Write(ctx context.Context, path, text string) (api.WriteReply, error)
	// WriteOver writes only over a file with that hash or, with no hash, where nothing is.
	WriteOver(ctx context.Context, path string, data []byte, hash string) (api.WriteReply, error)
	// Upload writes any bytes. With keepBoth, a name that is taken gets a number.
	Upload(ctx context.Context, path string, data []byte, keepBoth bool) (api.WriteReply, error)
	Edit(ctx context.Context, request api.EditRequest) (api.WriteReply, error)
	Revert(ctx context.Context, request api.RevertRequest) (api.WriteReply, error)
	Mkdir(ctx context.Context, path string) (api.PathReply, error)
	Rename(ctx context.Context, request api.RenameRequest) (api.MoveReply, error)
	Move(ctx context.Context, request api.MoveRequest) (api.MoveReply, error)

	Delete(ctx context.Context, path string) (api.DeleteReply, error)
	ListTrash(ctx context.Context) (api.TrashReply, error)
	ReadTrash(ctx context.Context, request api.ReadTrashRequest) (api.ReadReply, error)
	RestoreTrash(ctx context.Context, id string) (api.RestoreReply, error)
	PurgeTrash(ctx context.Context, ids []string) error

	FindFiles(ctx context.Context, query api.Search) (api.Found[api.FoundFile], error)
	FindLines(ctx context.Context, query api.Search) (api.Found[api.FoundLine], error)
}

// Workspaces finds the workspace of an address. One never stands in for another that does not answer.
type Workspaces struct {
	Link    *daemon.Link
	Browser *InBrowser
}

// At returns the workspace of the daemon at the address, or for the empty address the browser's own.
// The active one is at Settings.ActiveDaemon.
func (w Workspaces) At(address string) (Workspace, error) {
	if address == "" {
		return w.Browser, nil
	}
	client, err := w.Link.Client(address)
	if err != nil {
		return nil, err
	}
	return onDaemon{client}, nil
}

// Reach is At, having made sure that a daemon answers.
func (w Workspaces) Reach(ctx context.Context, address string) (Workspace, error) {
	files, err := w.At(address)
	if remote, ok := files.(onDaemon); ok {
		err = remote.client.Ping(ctx)
	}
	return files, err
}
