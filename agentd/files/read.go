package files

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"io"
	"strings"

	"outrigger/agentd/folders"
	"outrigger/agentd/relocate"
	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

func (f *service) read(ctx context.Context, request daemon.ReadRequest) (daemon.ReadReply, error) {
	return at(ctx, f, "read", request.Path, f.Folders.Resolve, func(place *folders.Place) (daemon.ReadReply, error) {
		request.Path = place.Path
		return f.readFile(spot(place), request)
	})
}

func (f *service) readFile(from relocate.Spot, request daemon.ReadRequest) (daemon.ReadReply, error) {
	reply := daemon.ReadReply{Path: request.Path, StartLine: max(request.StartLine, 1)}
	binary, err := isBase64(request.Encoding)
	if err != nil {
		return reply, err
	}
	if request.StartLine < 0 || request.EndLine != 0 && request.EndLine < reply.StartLine {
		return reply, daemon.Fail(daemon.CodeBadRequest, "Lines count from 1, and endLine may not come before startLine.", "行号从 1 开始，且 endLine 不能小于 startLine。")
	}
	file, info, err := openFile(from, request.Path)
	if err != nil {
		return reply, err
	}
	defer file.Close()
	limit := f.Config.Get().FileMaxSize
	if request.StartLine == 0 && request.EndLine == 0 && info.Size() > limit {
		return reply, tooLarge(request.Path, limit)
	}

	hash := sha256.New()
	source := io.TeeReader(file, hash)
	if !binary {
		source = textfile.NewReader(source)
	}
	content, total, err := lines(source, reply.StartLine, request.EndLine, limit)
	switch {
	case err != nil:
		return reply, err
	case int64(len(content)) > limit:
		return reply, tooLarge(request.Path, limit)
	case reply.StartLine > max(total, 1):
		return reply, daemon.Fail(daemon.CodeBadRequest, "%s has only %d lines.", "%s 只有 %d 行。", request.Path, total)
	case binary:
		reply.Content = base64.StdEncoding.EncodeToString(content)
	case !textfile.IsText(content):
		return reply, notText(request.Path)
	default:
		reply.Content = string(content)
	}
	reply.Size, reply.SHA256 = info.Size(), hex.EncodeToString(hash.Sum(nil))
	reply.TotalLines, reply.EndLine = total, min(cmp.Or(request.EndLine, total), total)
	return reply, nil
}

// lines returns lines first to last (0 for the end) and counts them all. It stops once it has more than limit bytes.
func lines(source io.Reader, first, last int, limit int64) (content []byte, total int, err error) {
	reader := bufio.NewReaderSize(source, 64<<10)
	for startsLine := true; int64(len(content)) <= limit; {
		piece, err := reader.ReadSlice('\n')
		if startsLine && len(piece) > 0 {
			total++
		}
		if total >= first && (last == 0 || total <= last) {
			content = append(content, piece...)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if startsLine = err == nil; err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, 0, err
		}
	}
	return content, total, nil
}

func isBase64(name string) (bool, error) {
	switch strings.ToLower(name) {
	case "", "utf8", "utf-8":
		return false, nil
	case daemon.Base64:
		return true, nil
	}
	return false, daemon.Fail(daemon.CodeBadRequest, "The encoding is utf-8 or base64, not %q.", "编码只能是 utf-8 或 base64，不能是 %q。", name)
}

func notText(path string) error {
	return daemon.Fail(daemon.CodeNotText, "%s is not UTF-8 or UTF-16 text. Download it, or save it as UTF-8 first.", "%s 不是 UTF-8 或 UTF-16 文本。请下载它，或先另存为 UTF-8。", path)
}

func tooLarge(path string, limit int64) error {
	return daemon.Fail(daemon.CodeTooLarge,
		"%s is over %.3g MB, the most that is handled at once. Read a range of lines, or use a streamed upload or download.",
		"%s 超过了单次处理的上限 %.3g MB。请按行范围读取，或使用流式上传、下载。", path, float64(limit)/(1<<20))
}
