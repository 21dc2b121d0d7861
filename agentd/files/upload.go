package files

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"path/filepath"

	"outrigger/agentd/folders"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

func (f *service) uploadStream(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	reply, err := f.receive(r, query.Get("path"), r.Body, query.Get("keepBoth") == "true")
	if err != nil {
		return err
	}
	return server.Respond(w, reply)
}

func (f *service) uploadForm(w http.ResponseWriter, r *http.Request) error {
	form, err := r.MultipartReader()
	for err == nil {
		var part *multipart.Part
		if part, err = form.NextPart(); err != nil || part.FileName() == "" {
			continue
		}
		if err := checkName(part.FileName()); err != nil {
			return err
		}
		// The dot keeps a file called "~" in the workdir.
		saved, err := f.receive(r, "./"+part.FileName(), part, true)
		if err != nil {
			return err
		}
		return server.Respond(w, daemon.UploadReply{Path: saved.Path, Name: filepath.Base(saved.Path), Size: saved.Size})
	}
	return daemon.Fail(daemon.CodeBadRequest, "Send one file as multipart/form-data.", "请以 multipart/form-data 发送一个文件。")
}

// receive streams a body to disk. Other changes wait only while it is put in place.
func (f *service) receive(r *http.Request, path string, body io.Reader, keepBoth bool) (daemon.WriteReply, error) {
	overLimit := daemon.Fail(daemon.CodeTooLarge, "An upload is at most %d GB. Copy the file into the folder yourself, or split it.",
		"单次上传最大 %d GB。请自行将文件复制到该文件夹，或拆分后上传。", daemon.MaxUploadBytes>>30)
	if r.ContentLength > daemon.MaxUploadBytes {
		return daemon.WriteReply{}, overLimit
	}
	resolve := f.Folders.Resolve
	if keepBoth {
		resolve = f.freePlace
	}
	return at(r.Context(), f, "upload", path, resolve, func(place *folders.Place) (daemon.WriteReply, error) {
		d, err := f.stage(place, io.LimitReader(body, daemon.MaxUploadBytes+1))
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return daemon.WriteReply{}, daemon.Fail(daemon.CodeBadRequest, "The upload of %s was cut short, and nothing was saved.", "%s 的上传已中断，未保存任何内容。", place.Path)
		} else if err != nil {
			return daemon.WriteReply{}, err
		}
		defer d.discard()
		if d.size > daemon.MaxUploadBytes {
			return daemon.WriteReply{}, overLimit
		}
		f.changing.Lock()
		defer f.changing.Unlock()
		if keepBoth && place.Exists() {
			// Another upload took the name meanwhile.
			free, err := f.freePlace(path)
			if err != nil {
				return daemon.WriteReply{}, err
			}
			defer free.Close()
			place.Name, place.Path = free.Name, free.Path
		}
		return f.commit(d, place)
	})
}
