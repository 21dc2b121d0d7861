package skills

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	api "outrigger/shared/daemon"
	"outrigger/shared/skillfiles"
	"outrigger/shared/wire"
)

// ResourceText returns a resource that can be edited as text and saved with nothing else changed.
func (f *Folders) ResourceText(ctx context.Context, ref wire.ResourceRef) (none wire.ResourceText, _ error) {
	skill, err := f.Shelf(ctx).Find(ref.Skill)
	if err != nil {
		return none, err
	}
	data, err := f.resourceIn(ctx, skill, ref.Name, ref.Version)
	if err == nil && (len(data) > api.MaxSkillBytes || !utf8.Valid(data) || slices.Contains(data, 0)) {
		return none, invalid("Only UTF-8 text of up to %d MB opens here. To change it, add a file of the same name.", "这里只能打开不超过 %d MB 的 UTF-8 文本。如需更改，请添加同名文件。", api.MaxSkillBytes>>20)
	}
	return wire.ResourceText{Text: string(data)}, err
}

func (f *Folders) resourceIn(ctx context.Context, skill *Skill, name string, version int64) ([]byte, error) {
	switch {
	case skill != nil && version != 0:
		return f.earlier().Read(versionPath(skill.folder, version) + "/" + name)
	case skill != nil && slices.Contains(skill.Resources, name):
		return f.Resource(ctx, skill, name)
	}
	return nil, invalid("The resource %.200s is no longer there. Remove it from the list.", "资源 %.200s 已不存在，请将其从列表中移除。", name)
}

// contentsOf reads what is to be written before anything is, so that two resources can swap names.
func (f *Folders) contentsOf(ctx context.Context, skill *Skill, written []wire.SkillResource, readFile func(id string) ([]byte, error)) (map[string][]byte, error) {
	contents, total := map[string][]byte{}, 0
	for _, each := range written {
		var data []byte
		var err error
		switch _, twice := contents[each.Name]; {
		case twice:
			err = problemResourceClash(each.Name)
		case each.Text != nil:
			data = []byte(*each.Text)
		case each.File == nil:
			data, err = f.resourceIn(ctx, skill, each.From, each.Version)
		case each.File.Size <= api.MaxResourceBytes:
			data, err = readFile(each.File.ID)
		}
		if err != nil {
			return nil, err
		}
		if total += len(data); len(data) > api.MaxResourceBytes || each.File != nil && each.File.Size > api.MaxResourceBytes || total > maxUnpackedBytes {
			return nil, invalid("A resource may have %d MB, and one save %d MB. Leave out %.200s.", "单个资源最大 %d MB，一次保存最多 %d MB。请去掉 %.200s。", api.MaxResourceBytes>>20, maxUnpackedBytes>>20, each.Name)
		}
		contents[each.Name] = data
	}
	return contents, nil
}

func problemResourceClash(name string) error {
	return invalid("%.200s is the name of two resources, or of a resource and a folder. Rename one.", "%.200s 同时是两个资源（或一个资源和一个文件夹）的名称，请重命名其中一个。", name)
}

// checkNames holds new resources to names that a ZIP of the skill could have, beside those that stay.
func checkNames(written map[string][]byte, staying []string) error {
	names := map[string]bool{skillfiles.Manifest: true}
	for _, name := range staying {
		names[name] = true
	}
	for name := range written {
		if !fs.ValidPath(name) || len(name) > maxPathBytes || strings.EqualFold(name, skillfiles.Manifest) || strings.Contains(name, `\`) ||
			strings.ContainsFunc(name, unicode.IsControl) || slices.ContainsFunc(strings.Split(name, "/"), skillfiles.IsClutter) {
			return invalid("%.200q cannot be a resource's name. Use one such as references/limits.md, not hidden and not SKILL.md.",
				"%.200q 不能作为资源名称。请使用类似 references/limits.md 的名称，不能是隐藏文件或 SKILL.md。", name)
		}
		names[name] = true
	}
	for name := range names {
		if folder := outermost(names, name); folder != "" {
			return problemResourceClash(folder)
		}
	}
	return nil
}

// replace changes a skill of the browser in place, having kept it as an earlier version. Resources that are not named stay.
func (f *Folders) replace(old *Skill, next Bundle, removed []string) error {
	staying := slices.DeleteFunc(slices.Clone(old.Resources), func(name string) bool { return slices.Contains(removed, name) })
	if old.Text == next.Text && len(next.Resources) == 0 && len(staying) == len(old.Resources) {
		return nil
	}
	if err := checkNames(next.Resources, staying); err != nil {
		return err
	}
	var paths []string
	for _, name := range old.Resources {
		paths = append(paths, path.Join(old.folder, name))
	}
	if err := f.keepVersion(old.folder, append(paths, old.manifest)...); err != nil {
		return err
	}
	// A new name may be that of a folder which the removals leave empty.
	for _, name := range slices.AppendSeq(slices.Clone(old.Resources), maps.Keys(next.Resources)) {
		if !slices.Contains(staying, name) {
			if err := f.Remove(path.Join(old.folder, name)); err != nil {
				return err
			}
		}
	}
	for name, data := range next.Resources {
		if err := f.Write(path.Join(old.folder, name), data); err != nil {
			return err
		}
	}
	return f.Write(old.manifest, []byte(next.Text))
}

// inherit gives a bundle the resources of the agentd's skill that it will be used in place of. That one stays on disk.
func (f *Folders) inherit(ctx context.Context, old *Skill, next *Bundle) error {
	var lacking []wire.SkillResource
	for _, name := range old.Resources {
		if _, has := next.Resources[name]; !has {
			lacking = append(lacking, wire.SkillResource{Name: name, From: name})
		}
	}
	contents, err := f.contentsOf(ctx, old, lacking, nil)
	if err == nil {
		maps.Copy(contents, next.Resources)
		next.Resources = contents
	}
	return err
}
