package workspace

import (
	"context"
	"encoding/base64"
	"net/url"
	"strconv"

	api "outrigger/shared/daemon"
	"outrigger/shared/plainjson"
	"outrigger/wasm/daemon"
)

// onDaemon is the allowed folders of an agentd.
type onDaemon struct{ client *daemon.Client }

func (d onDaemon) List(ctx context.Context, path string) (api.ListReply, error) {
	return daemon.Call(ctx, d.client, api.List, api.PathRequest{Path: path})
}

func (d onDaemon) Stat(ctx context.Context, path string) (api.FileInfo, error) {
	reply, err := daemon.Call(ctx, d.client, api.Stat, api.PathRequest{Path: path})
	return reply.Info, err
}

func (d onDaemon) Read(ctx context.Context, request api.ReadRequest) (api.ReadReply, error) {
	return daemon.Call(ctx, d.client, api.Read, request)
}

func (d onDaemon) Download(ctx context.Context, paths ...string) ([]byte, error) {
	request := api.DownloadRequest{Paths: paths}
	if len(paths) == 1 {
		request = api.DownloadRequest{Path: paths[0]}
	}
	return d.client.Send(ctx, api.DownloadStream.Method, api.DownloadStream.Path, "application/json", plainjson.Of(request))
}

func (d onDaemon) Write(ctx context.Context, path, text string) (api.WriteReply, error) {
	return daemon.Call(ctx, d.client, api.Write, api.WriteRequest{Path: path, Content: text})
}

func (d onDaemon) WriteOver(ctx context.Context, path string, data []byte, hash string) (api.WriteReply, error) {
	return daemon.Call(ctx, d.client, api.Write, api.WriteRequest{Path: path, Content: base64.StdEncoding.EncodeToString(data), Encoding: api.Base64, Over: &hash})
}

func (d onDaemon) Upload(ctx context.Context, path string, data []byte, keepBoth bool) (api.WriteReply, error) {
	query := url.Values{"path": {path}, "keepBoth": {strconv.FormatBool(keepBoth)}}.Encode()
	return daemon.Decode[api.WriteReply](d.client.Send(ctx, api.UploadStream.Method, api.UploadStream.Path+"?"+query, "application/octet-stream", data))
}

func (d onDaemon) Edit(ctx context.Context, request api.EditRequest) (api.WriteReply, error) {
	return daemon.Call(ctx, d.client, api.Edit, request)
}

func (d onDaemon) Revert(ctx context.Context, request api.RevertRequest) (api.WriteReply, error) {
	return daemon.Call(ctx, d.client, api.Revert, request)
}

func (d onDaemon) Mkdir(ctx context.Context, path string) (api.PathReply, error) {
	return daemon.Call(ctx, d.client, api.Mkdir, api.PathRequest{Path: path})
}

func (d onDaemon) Rename(ctx context.Context, request api.RenameRequest) (api.MoveReply, error) {
	return daemon.Call(ctx, d.client, api.Rename, request)
}

func (d onDaemon) Move(ctx context.Context, request api.MoveRequest) (api.MoveReply, error) {
	return daemon.Call(ctx, d.client, api.Move, request)
}

func (d onDaemon) Delete(ctx context.Context, path string) (api.DeleteReply, error) {
	return daemon.Call(ctx, d.client, api.Delete, api.PathRequest{Path: path})
}

func (d onDaemon) ListTrash(ctx context.Context) (api.TrashReply, error) {
	return daemon.Call(ctx, d.client, api.ListTrash, api.None{})
}

func (d onDaemon) ReadTrash(ctx context.Context, request api.ReadTrashRequest) (api.ReadReply, error) {
	return daemon.Call(ctx, d.client, api.ReadTrash, request)
}

func (d onDaemon) PurgeTrash(ctx context.Context, ids []string) error {
	_, err := daemon.Call(ctx, d.client, api.PurgeTrash, api.PurgeRequest{TrashIDs: ids})
	return err
}

func (d onDaemon) RestoreTrash(ctx context.Context, id string) (api.RestoreReply, error) {
	return daemon.Call(ctx, d.client, api.RestoreTrash, api.TrashRequest{TrashID: id})
}

func (d onDaemon) FindFiles(ctx context.Context, query api.Search) (api.Found[api.FoundFile], error) {
	return daemon.Call(ctx, d.client, api.SearchFiles, query)
}

func (d onDaemon) FindLines(ctx context.Context, query api.Search) (api.Found[api.FoundLine], error) {
	return daemon.Call(ctx, d.client, api.SearchContent, query)
}
