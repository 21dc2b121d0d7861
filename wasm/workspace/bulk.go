package workspace

import (
	"io/fs"
	"path"
	"strings"

	"github.com/hack-pad/hackpadfs"
)

// BulkFS is a file system that works on many files in one step. In IndexedDB, a step for each takes seconds for a thousand.
type BulkFS interface {
	// ReadFolder returns the names in a folder, with the text of the files that have the ending.
	ReadFolder(folder, ending string) (map[string]string, error)
	// TreeSize returns the bytes of a file, or of all in a folder.
	TreeSize(name string) (int64, error)
	// RemoveTrees removes those of the files and folders that exist.
	RemoveTrees(names []string) error
}

func bulk(files hackpadfs.FS) BulkFS {
	if able, ok := files.(BulkFS); ok {
		return able
	}
	return oneByOne{files}
}

type oneByOne struct{ files hackpadfs.FS }

func (o oneByOne) ReadFolder(folder, ending string) (map[string]string, error) {
	entries, err := fs.ReadDir(o.files, folder)
	texts := map[string]string{}
	for _, entry := range entries {
		var data []byte
		if err == nil && strings.HasSuffix(entry.Name(), ending) {
			data, err = fs.ReadFile(o.files, path.Join(folder, entry.Name()))
		}
		texts[entry.Name()] = string(data)
	}
	return texts, err
}

func (o oneByOne) TreeSize(name string) (size int64, _ error) {
	err := fs.WalkDir(o.files, name, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += entryOf(info).Size
		}
		return err
	})
	return size, err
}

func (o oneByOne) RemoveTrees(names []string) error {
	for _, name := range names {
		if err := hackpadfs.RemoveAll(o.files, name); err != nil {
			return err
		}
	}
	return nil
}
