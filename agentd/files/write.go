package files

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"

	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

func (f *service) write(ctx context.Context, request daemon.WriteRequest) (daemon.WriteReply, error) {
	content := []byte(request.Content)
	binary, err := isBase64(request.Encoding)
	if err != nil {
		return daemon.WriteReply{}, err
	}
	if binary {
		if content, err = base64.StdEncoding.DecodeString(request.Content); err != nil {
			return daemon.WriteReply{}, daemon.Fail(daemon.CodeBadRequest, "The content is not base64: %v", "内容不是 base64：%v", err)
		}
	}
	f.changing.Lock()
	defer f.changing.Unlock()
	return at(ctx, f, "write", request.Path, f.Folders.Resolve, func(place *folders.Place) (daemon.WriteReply, error) {
		if limit := f.Config.Get().FileMaxSize; int64(len(content)) > limit {
			return daemon.WriteReply{}, tooLarge(place.Path, limit)
		}
		if request.Over != nil {
			if err := unchanged(place, *request.Over); err != nil {
				return daemon.WriteReply{}, err
			}
		}
		return f.save(place, bytes.NewReader(content))
	})
}

func (f *service) edit(ctx context.Context, request daemon.EditRequest) (daemon.WriteReply, error) {
	f.changing.Lock()
	defer f.changing.Unlock()
	return at(ctx, f, "edit", request.Path, f.Folders.Resolve, func(place *folders.Place) (reply daemon.WriteReply, err error) {
		limit := f.Config.Get().FileMaxSize
		raw, err := readWhole(place, limit)
		if err != nil {
			return reply, err
		}
		text, encode, ok := textfile.ForEditing(raw)
		if !ok {
			return reply, notText(place.Path)
		}
		edited, count, err := request.Apply(text)
		if err != nil {
			return reply, err
		}
		if int64(len(edited)) > limit {
			return reply, tooLarge(place.Path, limit)
		}
		reply, err = f.save(place, bytes.NewReader(encode(edited)))
		reply.Replacements = count
		return reply, err
	})
}

func readWhole(place *folders.Place, limit int64) ([]byte, error) {
	file, info, err := openFile(spot(place), place.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info.Size() > limit {
		return nil, tooLarge(place.Path, limit)
	}
	return io.ReadAll(file)
}
