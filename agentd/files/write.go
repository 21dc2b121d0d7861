package files

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"outrigger/agentd/folders"
	"outrigger/shared/daemon"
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
		codec := encodingOf(raw)
		text, _ := codec.NewDecoder().Bytes(raw)
		// Unless the text encodes back to the same bytes, saving it would change more than was asked.
		if again, _ := codec.NewEncoder().Bytes(text); !isText(text) || !bytes.Equal(again, raw) {
			return reply, notText(place.Path)
		}
		request.Path = place.Path
		edited, count, err := replace(string(text), request, limit)
		if err != nil {
			return reply, err
		}
		reply, err = f.save(place, transform.NewReader(strings.NewReader(edited), codec.NewEncoder()))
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

var toCRLF = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")

func replace(text string, request daemon.EditRequest, limit int64) (string, int, error) {
	before, after := request.OldText, request.NewText
	if before == "" {
		return "", 0, daemon.Fail(daemon.CodeBadRequest, "oldText is empty. Give the text to replace, or write the whole file.", "oldText 为空。请给出要替换的文本，或写入整个文件。")
	}
	// Models write \n whatever the file has.
	if windows := strings.Count(text, "\r\n"); windows > 0 && (windows == strings.Count(text, "\n") || !strings.Contains(text, before)) {
		before, after = toCRLF.Replace(before), toCRLF.Replace(after)
	}
	count := strings.Count(text, before)
	// Occurrences that overlap are ambiguous too, though Count sees one.
	repeats := strings.Index(text, before) != strings.LastIndex(text, before)
	switch {
	case count == 0:
		return "", 0, daemon.Fail(daemon.CodeNoMatch, "%s does not contain that text. Read the file and copy the text exactly, spaces included.", "%s 中没有这段文本。请读取文件并原样复制文本，包括空格。", request.Path)
	case repeats && !request.ReplaceAll:
		return "", 0, daemon.Fail(daemon.CodeAmbiguous, "That text is in %s %d times. Include the lines around it, or replace all.", "这段文本在 %s 中出现了 %d 次。请带上前后几行，或全部替换。", request.Path, max(count, 2))
	case int64(len(text))+int64(count)*int64(len(after)-len(before)) > limit:
		return "", 0, tooLarge(request.Path, limit)
	}
	return strings.ReplaceAll(text, before, after), count, nil
}
