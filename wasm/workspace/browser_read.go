package workspace

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"mime"
	"path"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/filesearch"
	"outrigger/shared/textfile"
)

func entryOf(info fs.FileInfo) api.FileEntry {
	entry := api.FileEntry{Name: info.Name(), Type: api.TypeFile, Size: info.Size(), Mtime: info.ModTime().UnixMilli()}
	if info.IsDir() {
		entry.Type, entry.Size = api.TypeDirectory, 0
	}
	return entry
}

// List implements Workspace.
func (b *InBrowser) List(_ context.Context, given string) (api.ListReply, error) {
	return at(b, given, func(name string) (api.ListReply, error) {
		reply := api.ListReply{Path: shown(name), Entries: []api.FileEntry{}}
		entries, err := fs.ReadDir(b.files, name)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil {
				reply.Entries = append(reply.Entries, entryOf(info))
			}
		}
		return reply, err
	})
}

// Stat implements Workspace. A file in the browser has no owner and no permissions, and only one time.
func (b *InBrowser) Stat(_ context.Context, given string) (api.FileInfo, error) {
	return at(b, given, func(name string) (api.FileInfo, error) {
		info, err := fs.Stat(b.files, name)
		if err != nil {
			return api.FileInfo{}, err
		}
		entry := entryOf(info)
		return api.FileInfo{
			Name: entry.Name, Path: shown(name), Type: entry.Type, Size: entry.Size, Mtime: entry.Mtime,
			MimeType: mime.TypeByExtension(path.Ext(name)), IsFile: !info.IsDir(), IsDirectory: info.IsDir(),
		}, nil
	})
}

func (b *InBrowser) content(name string) ([]byte, error) {
	if info, err := fs.Stat(b.files, name); err == nil && info.IsDir() {
		return nil, api.Fail(api.CodeWrongType, "%s is a folder, not a file.", "%s 是文件夹，不是文件。", shown(name))
	}
	return fs.ReadFile(b.files, name)
}

// Read implements Workspace.
func (b *InBrowser) Read(_ context.Context, request api.ReadRequest) (api.ReadReply, error) {
	return at(b, request.Path, func(name string) (api.ReadReply, error) {
		data, err := b.content(name)
		if err != nil {
			return api.ReadReply{}, err
		}
		request.Path = shown(name)
		return ReadFrom(data, request)
	})
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func problemNotText(path string) error {
	return api.Fail(api.CodeNotText, "%s is not UTF-8 or UTF-16 text.", "%s 不是 UTF-8 或 UTF-16 文本。", path)
}

// ReadFrom answers a request from a file's content.
func ReadFrom(data []byte, request api.ReadRequest) (api.ReadReply, error) {
	reply := api.ReadReply{Path: request.Path, Size: int64(len(data)), SHA256: hashOf(data), StartLine: max(request.StartLine, 1)}
	if request.Encoding != api.Base64 {
		data = textfile.Decode(data)
	}
	var kept []byte
	for line := range bytes.Lines(data) {
		if reply.TotalLines++; reply.TotalLines >= reply.StartLine && reply.TotalLines <= cmp.Or(request.EndLine, reply.TotalLines) {
			kept, reply.EndLine = append(kept, line...), reply.TotalLines
		}
	}
	if request.Encoding == api.Base64 {
		reply.Content = base64.StdEncoding.EncodeToString(kept)
		return reply, nil
	}
	if !textfile.IsText(data) {
		return reply, problemNotText(request.Path)
	}
	reply.Content = string(kept)
	return reply, nil
}

// Download implements Workspace.
func (b *InBrowser) Download(ctx context.Context, paths ...string) ([]byte, error) {
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	for _, given := range paths {
		info, err := b.Stat(ctx, given)
		if err == nil && info.IsFile && len(paths) == 1 {
			return at(b, given, b.content)
		}
		if _, err := at(b, given, func(name string) (api.None, error) { return api.None{}, b.pack(packer, name) }); err != nil {
			return nil, err
		}
	}
	err := packer.Close()
	return archive.Bytes(), err
}

func (b *InBrowser) pack(packer *zip.Writer, top string) error {
	return fs.WalkDir(b.files, top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: path.Base(top) + strings.TrimPrefix(name, top), Modified: info.ModTime(), Method: zip.Deflate}
		if entry.IsDir() {
			header.Name += "/"
			_, err = packer.CreateHeader(header)
			return err
		}
		data, err := b.content(name)
		if err != nil {
			return err
		}
		into, err := packer.CreateHeader(header)
		if err == nil {
			_, err = into.Write(data)
		}
		return err
	})
}

// FindFiles implements Workspace.
func (b *InBrowser) FindFiles(ctx context.Context, query api.Search) (api.Found[api.FoundFile], error) {
	return at(b, query.Path, func(name string) (api.Found[api.FoundFile], error) {
		query.Path = name
		found, err := filesearch.Tree{FS: b.files}.Names(ctx, query)
		for i, file := range found.Results {
			found.Results[i].Path = shown(file.Path)
		}
		return found, err
	})
}

// FindLines implements Workspace.
func (b *InBrowser) FindLines(ctx context.Context, query api.Search) (api.Found[api.FoundLine], error) {
	return at(b, query.Path, func(name string) (api.Found[api.FoundLine], error) {
		query.Path = name
		found, err := filesearch.Tree{FS: b.files}.Content(ctx, query)
		for i, line := range found.Results {
			found.Results[i].File = shown(line.File)
		}
		return found, err
	})
}
