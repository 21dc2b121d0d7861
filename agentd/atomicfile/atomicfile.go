// Package atomicfile writes files so that a crash leaves the old content or the new, never a mix.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"outrigger/shared/textfile"
)

const draftPrefix = ".outrigger-draft-"

// ErrNewer is part of the error for a file in a format that this build does not know.
var ErrNewer = errors.New("written by a newer agentd")

// DraftBeside returns a free name in the folder of name, for content that is not complete yet.
func DraftBeside(name string) string {
	return filepath.Join(filepath.Dir(name), draftPrefix+rand.Text())
}

// IsDraft reports whether a file name came from DraftBeside.
func IsDraft(name string) bool { return strings.HasPrefix(name, draftPrefix) }

// Create writes a new file through to the disk. On failure it leaves none.
func Create(root *os.Root, name string, content io.Reader, perm fs.FileMode) (int64, error) {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return 0, err
	}
	size, err := io.Copy(file, content)
	if err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = root.Remove(name)
	}
	return size, err
}

// WriteJSON replaces one of agentd's own files, which only its user may read.
func WriteJSON(path string, value any) error {
	encoded, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer root.Close()
	name := filepath.Base(path)
	draft := DraftBeside(name)
	if _, err := Create(root, draft, strings.NewReader(string(encoded)+"\n"), 0o600); err != nil {
		return err
	}
	return root.Rename(draft, name)
}

// ReadJSON reads a file that may have been saved by hand, and refuses one whose "version" is above newest.
func ReadJSON(path string, newest int, value any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	content = textfile.Decode(content)
	var header struct{ Version int }
	if json.Unmarshal(content, &header) == nil && header.Version > newest {
		return fmt.Errorf("%s was %w (format %d); update agentd to use it", path, ErrNewer, header.Version)
	}
	if err := json.Unmarshal(content, value); err != nil {
		if syntax, located := errors.AsType[*json.SyntaxError](err); located {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(content[:syntax.Offset], []byte("\n")), err)
		}
		return fmt.Errorf("%s is not valid (%w); correct it or remove it", path, err)
	}
	return nil
}

// RefuseNewer returns ReadJSON's refusal of the first file below dir that matches pattern and is too new.
func RefuseNewer(dir, pattern string, newest int) error {
	names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are our own
	for _, name := range names {
		if err := ReadJSON(filepath.Join(dir, name), newest, &struct{}{}); errors.Is(err, ErrNewer) {
			return err
		}
	}
	return nil
}
