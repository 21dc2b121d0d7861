package skills

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/skillfiles"
	"outrigger/shared/textfile"
	"outrigger/shared/wire"
	"outrigger/wasm/workspace"
)

// The limits on the earlier versions of one skill or workflow. The newest stays whatever its size.
const (
	maxVersions     = 10
	maxVersionBytes = 100 << 20
)

// A version is kept in <top>/<time>/, where top is the skill's folder or the workflow's file.
func (f *Folders) earlier() workspace.Kept { return f.Workspaces.Browser.Kept("earlier") }

type version struct {
	wire.EarlierVersion
	// definition is its SKILL.md or workflow. It is copied last, so a version without one was cut short.
	definition string
	bytes      int64
}

func versionPath(top string, until int64) string { return fmt.Sprintf("%s/%d", top, until) }

// versions returns the newest first, without their texts.
func (f *Folders) versions(top string) (all []version, err error) {
	var files []api.SkillFile
	err = f.earlier().Look(func(folder fs.FS) (err error) {
		if folder, err = fs.Sub(folder, top); err == nil {
			files, err = skillfiles.List(folder)
		}
		return err
	})
	for _, file := range files {
		stamp, name, _ := strings.Cut(file.Path, "/")
		if until, _ := strconv.ParseInt(stamp, 10, 64); len(all) == 0 || all[len(all)-1].Until != until {
			all = append(all, version{EarlierVersion: wire.EarlierVersion{Until: until}})
		}
		last := &all[len(all)-1]
		if last.bytes += file.Size; skillfiles.IsManifest(file.Path) || name == top && skillfiles.IsWorkflow(top) {
			last.definition = top + "/" + file.Path
		} else {
			last.Resources = append(last.Resources, name)
		}
	}
	slices.Reverse(all)
	return all, err
}

// EarlierVersions lists what a skill or a workflow of the browser was before each change.
func (f *Folders) EarlierVersions(of wire.VersionsOf) (wire.EarlierVersions, error) {
	top := of.Workflow
	if folder, own := strings.CutPrefix(of.Skill, string(wire.SkillInBrowser)+"/"); own {
		top = folder
	}
	listed := wire.EarlierVersions{List: []wire.EarlierVersion{}}
	if top == "" {
		return listed, nil
	}
	all, err := f.versions(top)
	for _, each := range all {
		if each.definition != "" && err == nil {
			var text []byte
			text, err = f.earlier().Read(each.definition)
			each.Text = string(textfile.Decode(text))
			listed.List = append(listed.List, each.EarlierVersion)
		}
	}
	return listed, err
}

// keepVersion copies files of the skills folder, the definition last, and lets the oldest versions go.
func (f *Folders) keepVersion(top string, paths ...string) error {
	all, err := f.versions(top)
	if err != nil {
		return err
	}
	until, total, count := time.Now().UnixMilli(), int64(0), 1
	if len(all) > 0 {
		until = max(until, all[0].Until+1)
	}
	for _, path := range paths {
		data, err := f.kept().Read(path)
		if total += int64(len(data)); err == nil {
			err = f.earlier().Write(versionPath(top, until)+"/"+strings.TrimPrefix(path, top+"/"), data)
		}
		if err != nil {
			return errors.Join(err, f.earlier().Remove(versionPath(top, until)))
		}
	}
	for _, each := range all {
		if each.definition != "" {
			total, count = total+each.bytes, count+1
		}
		if each.definition == "" || count > maxVersions || total > maxVersionBytes {
			err = errors.Join(err, f.earlier().Remove(versionPath(top, each.Until)))
		}
	}
	return err
}

// Overwrite writes a workflow's file, having kept what it held as an earlier version.
func (f *Folders) Overwrite(file string, data []byte) error {
	f.saving.Lock()
	defer f.saving.Unlock()
	if old, err := f.kept().Read(file); err == nil && !slices.Equal(old, data) {
		if err := f.keepVersion(file, file); err != nil {
			return err
		}
	}
	return f.Write(file, data)
}

// Erase deletes a workflow's file or a skill's folder, with its earlier versions.
func (f *Folders) Erase(top string) error {
	if err := f.earlier().Remove(top); err != nil {
		return err
	}
	return f.Remove(top)
}
