package files

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strconv"

	"outrigger/agentd/folders"
	"outrigger/agentd/relocate"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

// parcel is what a download sends: one file as it is, or anything else as a ZIP.
type parcel struct {
	places []*folders.Place
	name   string
	zipped bool
	size   int64
}

// pack checks every path before a byte is sent. The caller closes the parcel, even with an error.
func (f *service) pack(ctx context.Context, request daemon.DownloadRequest) (*parcel, error) {
	paths := request.Paths
	if len(paths) == 0 && request.Path == "" {
		return &parcel{}, daemon.Fail(daemon.CodeBadRequest, "Give the path, or the paths, to download.", "请给出要下载的路径。")
	} else if len(paths) == 0 {
		paths = []string{request.Path}
	}
	p := &parcel{name: "files.zip", zipped: true}
	roots := map[string]*os.Root{}
	for _, path := range paths {
		place, err := f.Folders.Resolve(path)
		if err != nil {
			return p, err
		}
		// Thousands of selected files must not take a descriptor each.
		if root, open := roots[place.Root.Name()]; open {
			place.Close()
			place.Root = root
		}
		roots[place.Root.Name()] = place.Root
		p.places = append(p.places, place)
		info, err := place.Root.Stat(place.Name)
		if err != nil {
			return p, withFullPath(err, place)
		}
		if !info.IsDir() && !info.Mode().IsRegular() {
			return p, notAFile(place.Path)
		}
		if len(paths) == 1 {
			p.name, p.zipped, p.size = filepath.Base(place.Path), info.IsDir() || request.Zip, info.Size()
			if p.zipped {
				p.name += ".zip"
			}
		}
		f.Audit.Info(ctx, daemon.LogFiles, "download", "path", place.Path)
	}
	return p, nil
}

func (p *parcel) close() {
	for _, place := range p.places {
		place.Close()
	}
}

func (p *parcel) send(w io.Writer) error {
	if !p.zipped {
		return sendFile(w, spot(p.places[0]), p.size)
	}
	archive := zip.NewWriter(w)
	// Loopback is faster than any better compression.
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	taken := map[string]bool{}
	for _, place := range p.places {
		name := filepath.Base(place.Path)
		for n := 2; taken[name]; n++ {
			name = daemon.Numbered(filepath.Base(place.Path), n)
		}
		taken[name] = true
		if err := addTree(archive, place, name); err != nil {
			return err
		}
	}
	return archive.Close()
}

// addTree stores a link as a link, and leaves out sockets, pipes and devices.
func addTree(archive *zip.Writer, place *folders.Place, top string) error {
	return relocate.Walk(spot(place), func(at relocate.Spot, info fs.FileInfo) error {
		if unlisted(place, filepath.Join(at.Root.Name(), at.Name)) || info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 {
			return fs.SkipDir
		}
		below, _ := folders.Within(place.Name, at.Name)
		header := &zip.FileHeader{Name: filepath.ToSlash(filepath.Join(top, below)), Method: zip.Deflate, Modified: info.ModTime()}
		header.SetMode(info.Mode())
		if info.IsDir() {
			header.Name += "/"
		}
		entry, err := archive.CreateHeader(header)
		if err != nil || info.IsDir() {
			return err
		}
		if info.Mode().IsRegular() {
			return sendFile(entry, at, info.Size())
		}
		target, err := at.Root.Readlink(at.Name)
		if err == nil {
			_, err = io.WriteString(entry, target)
		}
		return err
	})
}

// sendFile stops at size, so a log that keeps growing has an end.
func sendFile(w io.Writer, from relocate.Spot, size int64) error {
	file, err := from.Root.Open(from.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyN(w, file, size)
	return err
}

func (f *service) downloadStream(w http.ResponseWriter, r *http.Request) error {
	var request daemon.DownloadRequest
	if err := server.Decode(w, r, &request); err != nil {
		return err
	}
	p, err := f.pack(r.Context(), request)
	defer p.close()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", mimeType(p.name))
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": p.name}))
	if !p.zipped {
		w.Header().Set("Content-Length", strconv.FormatInt(p.size, 10))
	}
	if err := p.send(w); err != nil {
		f.Audit.Warn(r.Context(), daemon.LogFiles, "download_failed", "name", p.name, "reason", err)
		// Only a broken connection tells the browser that the file is not whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}

func (f *service) download(ctx context.Context, request daemon.DownloadRequest) (daemon.DownloadReply, error) {
	p, err := f.pack(ctx, request)
	defer p.close()
	if err != nil {
		return daemon.DownloadReply{}, err
	}
	content := cappedBuffer{limit: f.Config.Get().FileMaxSize}
	if err := p.send(&content); errors.Is(err, bytes.ErrTooLarge) {
		return daemon.DownloadReply{}, tooLarge(p.name, content.limit)
	} else if err != nil {
		return daemon.DownloadReply{}, err
	}
	reply := daemon.DownloadReply{
		Type: daemon.TypeFile, Name: p.name, Size: int64(len(content.bytes)), MimeType: mimeType(p.name),
		Content: base64.StdEncoding.EncodeToString(content.bytes),
	}
	if p.zipped {
		reply.Type = daemon.TypeDirectory
	}
	return reply, nil
}

type cappedBuffer struct {
	bytes []byte
	limit int64
}

func (b *cappedBuffer) Write(more []byte) (int, error) {
	if int64(len(b.bytes)+len(more)) > b.limit {
		return 0, bytes.ErrTooLarge
	}
	b.bytes = append(b.bytes, more...)
	return len(more), nil
}
