package workspace

import (
	"errors"
	"io/fs"
	"path"

	"github.com/hack-pad/hackpadfs"
)

// Kept is a folder of the browser's file system that lies beside the workspace, where no file tool reaches.
type Kept struct {
	b      *InBrowser
	folder string
}

// Kept returns the folder of that name.
func (b *InBrowser) Kept(folder string) Kept { return Kept{b, folder} }

func (k Kept) at(given string, operate func(name string) error) error {
	_, err := locked(k.b, given, func() (none struct{}, _ error) {
		if !fs.ValidPath(given) {
			return none, fs.ErrNotExist
		}
		return none, operate(path.Join(k.folder, given))
	})
	return err
}

// Look calls look with the folder, in which nothing changes meanwhile.
func (k Kept) Look(look func(fs.FS) error) error {
	return k.at(".", func(name string) error {
		folder, err := fs.Sub(k.b.files, name)
		if err != nil {
			return err
		}
		return look(folder)
	})
}

// Read returns a file's bytes.
func (k Kept) Read(given string) (data []byte, err error) {
	err = k.at(given, func(name string) (err error) {
		data, err = fs.ReadFile(k.b.files, name)
		return err
	})
	return data, err
}

// Write makes a file appear whole.
func (k Kept) Write(given string, data []byte) error {
	return k.at(given, func(name string) error { return k.b.put(name, data) })
}

// Remove deletes a file or folder, if it is there.
func (k Kept) Remove(given string) error {
	return k.at(given, func(name string) error {
		if err := hackpadfs.RemoveAll(k.b.files, name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	})
}
