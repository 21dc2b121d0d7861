//go:build js && wasm

package host

import (
	"context"
	"net/http"
	"path"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/indexeddb"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/workspace"
)

// OpenFiles opens the file system that is kept in the browser.
func (h *Host) OpenFiles() (hackpadfs.FS, error) {
	files, err := indexeddb.NewFS(context.Background(), "outrigger-files", indexeddb.Options{TransactionDurability: idb.DurabilityStrict})
	return wholeFiles{files, h}, newerDatabase(err)
}

// wholeFiles writes each file in one transaction, so that a crash leaves the old content or the new.
type wholeFiles struct {
	*indexeddb.FS
	host *Host
}

// WriteFile implements hackpadfs.WriteFileFS.
func (w wholeFiles) WriteFile(name string, data []byte, mode hackpadfs.FileMode) error {
	_, err := w.host.call("writeWorkspaceFile", name, path.Dir(name), uint32(mode), jsBytes(data))
	return err
}

// Rename implements hackpadfs.RenameFS. A folder moves whole or not at all.
func (w wholeFiles) Rename(from, to string) error {
	_, err := w.host.call("moveWorkspaceTree", from, to)
	return err
}

var _ workspace.BulkFS = wholeFiles{}

func (w wholeFiles) ReadFolder(folder, ending string) (map[string]string, error) {
	return decoded[map[string]string](w.host.call("readWorkspaceFolder", folder, ending))
}

func (w wholeFiles) TreeSize(name string) (int64, error) {
	return decoded[int64](w.host.call("measureWorkspaceTree", name))
}

func (w wholeFiles) RemoveTrees(names []string) error {
	_, err := w.host.call("removeWorkspaceTrees", string(plainjson.Of(names)))
	return err
}

// ExtensionID returns the ID that Chrome gave the extension.
func ExtensionID() string { return js.Global().Get("chrome").Get("runtime").Get("id").String() }

// DaemonClient returns an HTTP client for agentd. It keeps the Origin header, which agentd checks, and follows no redirect.
func DaemonClient() *http.Client { return &http.Client{Transport: daemonTransport{}} }

type daemonTransport struct{}

func (daemonTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("js.fetch:redirect", "error")
	return fetch(request)
}

// ReadDocument implements app.Browser.
func (h *Host) ReadDocument(name, mediaType string, data []byte) (wire.Document, error) {
	return decoded[wire.Document](h.call("readDocument", name, jsBytes(data), mediaType))
}

// ReadStored implements app.Browser.
func (h *Host) ReadStored(file events.File) (wire.Document, error) {
	return decoded[wire.Document](h.call("readStored", file.ID, file.Name, file.Type))
}

// DrawPage implements app.Browser.
func (h *Host) DrawPage(id string, page int) (wire.DrawnPage, error) {
	return decoded[wire.DrawnPage](h.call("drawPage", id, page))
}

// ConvertTable implements app.Browser.
func (h *Host) ConvertTable(id string, task wire.TableTask) (wire.Converted, error) {
	return decoded[wire.Converted](h.call("convertTable", id, string(plainjson.Of(task))))
}

// SaveDownload implements app.Browser.
func (h *Host) SaveDownload(name string, data []byte) (string, error) {
	path, err := h.call("saveDownload", name, jsBytes(data))
	return path.String(), err
}
