package workspace

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/hack-pad/hackpadfs"

	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/wasm/store"
)

// The top of the browser's file system. No path that a caller gives leads out of home.
const (
	home       = "workspace"
	trash      = "trash"
	formatFile = "format"
	format     = "2"
	// bytesOnlyFormat stored no file as a Blob, and is read as it is.
	bytesOnlyFormat = "1"

	maxPathBytes = 1024
	maxNameBytes = 255
)

// InBrowser is the workspace that needs no daemon. Its paths start with /workspace.
type InBrowser struct {
	open func() (hackpadfs.FS, error)
	now  func() time.Time
	// mu is held for each whole operation.
	mu    sync.Mutex
	files hackpadfs.FS
}

// NewInBrowser returns the workspace on a file system that is opened at its first use, and that writes a file whole or not at all.
func NewInBrowser(open func() (hackpadfs.FS, error)) *InBrowser {
	return &InBrowser{open: open, now: time.Now}
}

// locked runs an operation, and words the file system's errors as being about the subject.
func locked[Reply any](b *InBrowser, subject string, operate func() (Reply, error)) (reply Reply, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err = b.start(); err == nil {
		reply, err = operate()
	}
	if _, worded := errors.AsType[*i18n.Problem](err); err == nil || worded {
		return reply, err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return reply, api.Fail(api.CodeNotFound, "There is nothing at %.200s.", "%.200s 不存在。", subject)
	case errors.Is(err, hackpadfs.ErrNotDir):
		return reply, api.Fail(api.CodeWrongType, "A file stands where %.200s needs a folder.", "%.200s 需要文件夹的位置上是一个文件。", subject)
	default:
		return reply, store.Unwritable(err)
	}
}

// at runs an operation on the name in the file system that a caller's path stands for.
func at[Reply any](b *InBrowser, given string, operate func(name string) (Reply, error)) (reply Reply, _ error) {
	name, err := nameOf(given)
	if err != nil {
		return reply, err
	}
	return locked(b, shown(name), func() (Reply, error) { return operate(name) })
}

func (b *InBrowser) start() error {
	if b.files != nil {
		return nil
	}
	files, err := b.open()
	if err != nil {
		return err
	}
	switch stored, err := fs.ReadFile(files, formatFile); {
	case string(stored) == bytesOnlyFormat, len(stored) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)):
		err = errors.Join(hackpadfs.MkdirAll(files, home, folderMode), hackpadfs.MkdirAll(files, trash, folderMode))
		if err == nil {
			err = hackpadfs.WriteFullFile(files, formatFile, []byte(format), fileMode)
		}
		if err != nil {
			return err
		}
	case err != nil:
		return err
	case string(stored) != format:
		return api.Fail("newer_format", "A newer Outrigger wrote these files. Update the extension.", "这些文件由更新版本的 Outrigger 写入，请升级扩展。")
	}
	b.files = files
	// Reading the trash empties it of what is due.
	_, err = b.trashed()
	return err
}

var onDisk = lazy.Regexp(`^(~(/|$)|[A-Za-z]:/)`)

func nameOf(given string) (string, error) {
	given = strings.ReplaceAll(given, `\`, "/")
	name := path.Join(home, given)
	if path.IsAbs(given) && given != "/" {
		name = path.Clean(given)[1:]
	}
	if onDisk().MatchString(given) || !within(name, home) {
		return "", api.Fail(api.CodeOutside,
			"%.200s is outside /workspace, which is kept in the browser. Files on the computer need agentd, which is paired in settings.",
			"%.200s 不在浏览器内的 /workspace 中。访问电脑上的文件需要 agentd，可在设置中配对。", given)
	}
	valid := len(name) <= maxPathBytes && fs.ValidPath(name) && !strings.ContainsFunc(name, unicode.IsControl)
	for part := range strings.SplitSeq(name, "/") {
		valid = valid && len(part) <= maxNameBytes
	}
	if !valid {
		return "", api.Fail(api.CodeBadRequest,
			"A path may have %d bytes and a name %d, with no control characters.", "路径最长 %d 字节，名称最长 %d 字节，且不能包含控制字符。", maxPathBytes, maxNameBytes)
	}
	return name, nil
}

func within(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

func shown(name string) string { return "/" + name }

func (b *InBrowser) exists(name string) bool {
	_, err := fs.Stat(b.files, name)
	return !errors.Is(err, fs.ErrNotExist)
}
