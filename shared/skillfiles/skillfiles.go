// Package skillfiles reads a skills folder, the same way in agentd and in the browser.
package skillfiles

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
)

// Manifest is the file that makes a folder an agent skill.
const Manifest = "SKILL.md"

// IsWorkflow reports whether the path is that of a JSON or YAML file at the top of the folder.
func IsWorkflow(name string) bool {
	return !strings.Contains(name, "/") && slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// IsManifest reports whether the path is that of an agent skill's SKILL.md.
func IsManifest(name string) bool {
	_, rest, _ := strings.Cut(name, "/")
	return strings.EqualFold(rest, Manifest)
}

// IsClutter reports whether a file or folder of that name is no part of a skill.
func IsClutter(base string) bool {
	return strings.HasPrefix(base, ".") || slices.Contains([]string{"__MACOSX", "node_modules", "__pycache__"}, base)
}

// List returns the folder's files in the order of their paths, without their text. It follows no link.
func List(folder fs.FS) (files []daemon.SkillFile, err error) {
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil:
			files = append(files, daemon.SkillFile{Path: name, Unread: err.Error()})
		case IsClutter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case IsClutter(entry.Name()) || entry.IsDir():
		case len(files) >= daemon.MaxSkillsFiles:
			return daemon.Fail(daemon.CodeTooLarge, "The skills folder holds over %d files. Move some out.", "技能文件夹中的文件超过 %d 个，请移走一部分。", daemon.MaxSkillsFiles)
		case !entry.Type().IsRegular():
			files = append(files, daemon.SkillFile{Path: name, Unread: "it is a link, not a file or folder"})
		default:
			if info, err := entry.Info(); err == nil { // otherwise it has just gone
				files = append(files, daemon.SkillFile{Path: name, Size: info.Size(), Mtime: info.ModTime().UnixMilli()})
			}
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return files, err
}

// ReadDefinitions fills in the text of each workflow and SKILL.md.
func ReadDefinitions(folder fs.FS, files []daemon.SkillFile) {
	var total int64
	for i := range files {
		file := &files[i]
		switch {
		case file.Unread != "" || !IsWorkflow(file.Path) && !IsManifest(file.Path):
		case file.Size > daemon.MaxSkillBytes:
			file.Unread = fmt.Sprintf("it is over %d MB", daemon.MaxSkillBytes>>20)
		case total+file.Size > daemon.MaxSkillsText:
			file.Unread = fmt.Sprintf("the folder's skills are over %d MB together", daemon.MaxSkillsText>>20)
		default:
			data, err := fs.ReadFile(folder, file.Path)
			if file.Text, total = string(textfile.Decode(data)), total+file.Size; err != nil {
				file.Unread = err.Error()
			}
		}
	}
}
