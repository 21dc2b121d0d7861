package files

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/folders"
	"outrigger/agentd/relocate"
	"outrigger/shared/daemon"
)

// drafts is a folder with a note on each draft in progress, so that a crash leaves no litter in the user's folders.
type drafts string

func (d drafts) note(path string) string { return filepath.Join(string(d), filepath.Base(path)) }

func (d drafts) sweep() {
	notes, _ := os.ReadDir(string(d))
	for _, note := range notes {
		if path, err := os.ReadFile(d.note(note.Name())); err == nil && filepath.Base(string(path)) == note.Name() {
			_ = os.Remove(string(path))
		}
		_ = os.Remove(d.note(note.Name()))
	}
}

// draft is new content, whole and on disk beside the file that it is for.
type draft struct {
	relocate.Spot
	note   string
	size   int64
	sha256 string
}

// stage writes a draft for a place. The caller discards it, committed or not.
func (f *service) stage(place *folders.Place, content io.Reader) (*draft, error) {
	if place.Name == "." {
		return nil, notAFile(place.Path)
	}
	d := &draft{Spot: relocate.Spot{Root: place.Root, Name: atomicfile.DraftBeside(place.Name)}}
	d.note = f.drafts.note(d.Name)
	if err := place.Root.MkdirAll(filepath.Dir(place.Name), 0o777); errors.Is(err, fs.ErrExist) {
		return nil, &fs.PathError{Op: "write", Path: place.Path, Err: syscall.ENOTDIR}
	} else if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(string(f.drafts), 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(d.note, []byte(filepath.Join(place.Root.Name(), d.Name)), 0o600); err != nil {
		return nil, err
	}
	// A private file's next version is private from its first byte.
	perm := fs.FileMode(0o666)
	if old, err := place.Root.Lstat(place.Name); err == nil {
		perm &= old.Mode().Perm() | 0o600
	}
	hash := sha256.New()
	var err error
	if d.size, err = atomicfile.Create(d.Root, d.Name, io.TeeReader(content, hash), perm); err != nil {
		d.discard()
		return nil, err
	}
	d.sha256 = hex.EncodeToString(hash.Sum(nil))
	return d, nil
}

func (d *draft) discard() {
	_ = d.Root.Remove(d.Name)
	_ = os.Remove(d.note)
}

// commit puts a draft in place, once what was there is in the trash. The caller holds f.changing.
func (f *service) commit(d *draft, place *folders.Place) (daemon.WriteReply, error) {
	reply := daemon.WriteReply{Path: place.Path, Size: d.size, SHA256: d.sha256}
	old, err := place.Root.Lstat(place.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return reply, err
	case !old.Mode().IsRegular():
		return reply, notAFile(place.Path)
	case old.Mode().Perm()&0o200 == 0:
		// A rename would succeed, which is not what its owner meant.
		return reply, daemon.Fail(daemon.CodePermission, "%s is read-only. Make it writable first.", "%s 是只读文件。请先将其设为可写。", place.Path)
	default:
		kept, err := f.trash.Keep(spot(place), place.Path)
		if err != nil {
			return reply, err
		}
		reply.TrashID = kept.ID
		// Some file systems, such as FAT, have no permissions to keep.
		_ = d.Root.Chmod(d.Name, old.Mode().Perm())
	}
	return reply, d.Root.Rename(d.Name, place.Name)
}

// save stages and commits. The caller holds f.changing.
func (f *service) save(place *folders.Place, content io.Reader) (daemon.WriteReply, error) {
	d, err := f.stage(place, content)
	if err != nil {
		return daemon.WriteReply{}, err
	}
	defer d.discard()
	return f.commit(d, place)
}
