//go:build js && wasm

package host

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/keyvalue"
	"github.com/hack-pad/hackpadfs/keyvalue/blob"

	"outrigger/shared/plainjson"
	"outrigger/wasm/workspace"
)

// OpenFiles opens the file system that is kept in the browser.
func (h *Host) OpenFiles() (hackpadfs.FS, error) {
	files, err := keyvalue.NewFS(fileRecords{h})
	return wholeFiles{files, h}, newerDatabase(err)
}

// fileRecords is the keyvalue.Store that extension/worker/workspace.ts keeps.
type fileRecords struct{ host *Host }

type fileInfo struct {
	ModTime float64
	Mode    hackpadfs.FileMode
	Size    int64
}

func (f fileRecords) Get(_ context.Context, name string) (keyvalue.FileRecord, error) {
	info, err := decoded[*fileInfo](f.host.call("statWorkspacePath", name))
	if err != nil {
		return nil, err
	} else if info == nil {
		return nil, hackpadfs.ErrNotExist
	}
	modified := time.Unix(0, int64(info.ModTime))
	if info.Mode.IsDir() {
		return keyvalue.NewBaseFileRecord(info.Size, modified, info.Mode, nil, nil, func() ([]string, error) {
			// No name has this ending, so no file is read.
			inside, err := wholeFiles{host: f.host}.ReadFolder(name, "/")
			return slices.Sorted(maps.Keys(inside)), err
		}), nil
	}
	return keyvalue.NewBaseFileRecord(info.Size, modified, info.Mode, nil, func() (blob.Blob, error) {
		data, err := f.host.readBytes("readWorkspaceFile", name)
		return blob.NewBytes(data), err
	}, nil), nil
}

func (f fileRecords) Set(_ context.Context, name string, record keyvalue.FileRecord) error {
	files := wholeFiles{host: f.host}
	switch {
	case record == nil:
		return files.RemoveTrees([]string{name})
	case record.Mode().IsDir():
		_, err := f.host.call("writeWorkspacePath", name, uint32(record.Mode()), nil)
		return err
	}
	data, err := record.Data()
	if err != nil {
		return err
	}
	return files.WriteFile(name, data.Bytes(), record.Mode())
}

// wholeFiles writes each file in one transaction, so that a crash leaves the old content or the new.
type wholeFiles struct {
	*keyvalue.FS
	host *Host
}

// WriteFile implements hackpadfs.WriteFileFS.
func (w wholeFiles) WriteFile(name string, data []byte, mode hackpadfs.FileMode) error {
	_, err := w.host.call("writeWorkspacePath", name, uint32(mode), jsBytes(data))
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
