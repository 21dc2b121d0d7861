package skills

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/skillfiles"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// CodeExists asks the user whether to replace a skill.
const CodeExists = "skill_exists"

// Bundle is a skill that is not stored yet.
type Bundle struct {
	Name, Text string
	Resources  map[string][]byte
	// fault keeps it from being stored.
	fault error
	// wordy means that its description is over the limit.
	wordy bool
}

// stock is what a change goes by.
type stock struct {
	// skills are the browser's, and then agentd's.
	skills []Skill
	// taken has the names at the top of the browser's folder, and files counts all in it.
	taken map[string]bool
	files int
}

func stockOf(folders ...Folder) (*stock, error) {
	have := &stock{taken: map[string]bool{}, files: len(folders[0].Files)}
	for _, file := range folders[0].Files {
		top, _, _ := strings.Cut(file.Path, "/")
		have.taken[top] = true
	}
	for _, folder := range folders {
		have.skills = append(have.skills, skillsIn(folder)...)
	}
	return have, folders[0].Err
}

// own returns the browser's skill of that ID, or nil.
func (s *stock) own(id string) *Skill {
	if skill, _ := (Shelf{Skills: s.skills}).Find(id); skill != nil && skill.Place == wire.SkillInBrowser {
		return skill
	}
	return nil
}

// Save stores what the user wrote or reviewed, and returns the skill's name. readFile reads a file that the page handed over.
func (f *Folders) Save(ctx context.Context, written wire.SkillText, readFile func(id string) ([]byte, error)) (string, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	have, err := stockOf(f.List(ctx)...)
	if err != nil {
		return "", err
	}
	// One that was deleted meanwhile is saved as new.
	old, folder := have.own(written.ID), ""
	if old != nil {
		folder = old.folder
	}
	manifest, err := Parse(written.Text, folder)
	if err != nil {
		return "", err
	}
	next := Bundle{Name: manifest.Name, Text: written.Text}
	if next.Resources, err = f.contentsOf(ctx, old, written.Written, readFile); err != nil {
		return "", err
	}
	switch namesake := Named(have.skills, manifest.Name); {
	case namesake == nil || old != nil && strings.EqualFold(old.Name, manifest.Name):
	case old != nil:
		return "", invalid("Another skill is called %s. Choose a different name.", "已有名为 %s 的技能，请换一个名称。", namesake.Name)
	case !written.Replace && (namesake.Text != written.Text || len(next.Resources) > 0 || namesake.daemon != ""):
		return "", problemExists(namesake, next)
	default:
		old = namesake
	}
	return manifest.Name, f.store(ctx, have, old, next, written.Removed)
}

// problemExists says what replacing would do.
func problemExists(old *Skill, next Bundle) error {
	overwritten := slices.DeleteFunc(slices.Clone(old.Resources), func(name string) bool { _, has := next.Resources[name]; return !has })
	changed := chat.Clip(strings.Join(append([]string{skillfiles.Manifest}, overwritten...), ", "), 1000)
	way := i18n.T("The old version can be had back in its editor.", "旧版本可在其编辑器中找回。")
	if old.daemon != "" {
		way = i18n.T("The one on agentd stays on disk, and is used again if you remove the new one.", "agentd 上的技能仍保留在磁盘中，删除新技能后会重新使用它。")
	}
	return api.Fail(CodeExists, "You have a skill of this name already: %s. Replace it, or change the name. Replacing changes %s, and keeps its other resources (%d). %s",
		"已有同名技能：%s。请替换，或更改名称。替换会更改 %s，并保留其余 %d 个资源。%s", old.Name, changed, len(old.Resources)-len(overwritten), way)
}

// store adds a skill, or puts it in the place of old.
func (f *Folders) store(ctx context.Context, have *stock, old *Skill, next Bundle, removed []string) error {
	if old != nil && old.daemon != "" {
		if err := f.inherit(ctx, old, &next); err != nil {
			return err
		}
		old = nil
	}
	more := 1 + len(next.Resources)
	if old != nil {
		more = len(slices.DeleteFunc(slices.Collect(maps.Keys(next.Resources)), func(name string) bool { return slices.Contains(old.Resources, name) }))
	}
	if have.files+more > api.MaxSkillsFiles {
		return invalid("Skills may have %d files in all. Remove a skill first.", "所有技能的文件总数最多 %d 个，请先删除一个技能。", api.MaxSkillsFiles)
	}
	if have.files += more; old != nil {
		return f.replace(old, next, removed)
	}
	return f.add(next, have.taken)
}

// Install stores the sound skills of an import, and names the others. It replaces those of the same names only if told to.
func (f *Folders) Install(ctx context.Context, bundles []Bundle, replace bool) (none wire.SkillNames, _ error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	have, err := stockOf(f.List(ctx)...)
	if err != nil {
		return none, err
	}
	saved := wire.SkillNames{Names: []string{}}
	for _, bundle := range bundles {
		switch old := Named(have.skills, bundle.Name); {
		case bundle.fault != nil:
		case old != nil && !replace:
			bundle.fault = problemExists(old, bundle)
		default:
			bundle.fault = f.store(ctx, have, old, bundle, nil)
		}
		if bundle.fault != nil {
			saved.Left = append(saved.Left, wire.LeftSkill{Name: bundle.Name, Problem: i18n.AsProblem(bundle.fault)})
			continue
		}
		saved.Names = append(saved.Names, bundle.Name)
		if bundle.wordy {
			saved.Wordy = append(saved.Wordy, bundle.Name)
		}
	}
	if len(bundles) == 1 && saved.Left != nil {
		return none, saved.Left[0].Problem
	}
	return saved, nil
}

// add writes SKILL.md last, so that a skill is never seen without its resources.
func (f *Folders) add(bundle Bundle, taken map[string]bool) error {
	if err := checkNames(bundle.Resources, nil); err != nil {
		return err
	}
	base := strings.NewReplacer(".", "-", "_", "-").Replace(bundle.Name)
	folder := base
	for number := 2; taken[folder]; number++ {
		folder = fmt.Sprint(base, "-", number)
	}
	taken[folder] = true
	for name, data := range bundle.Resources {
		if err := f.Write(folder+"/"+name, data); err != nil {
			return errors.Join(err, f.Remove(folder))
		}
	}
	return f.Write(folder+"/"+skillfiles.Manifest, []byte(bundle.Text))
}

// Delete removes one of the browser's skills, if it is there, with its earlier versions.
func (f *Folders) Delete(id string) error {
	f.saving.Lock()
	defer f.saving.Unlock()
	have, err := stockOf(f.listOwn())
	skill := have.own(id)
	if skill == nil {
		return err
	}
	if err := f.Remove(skill.manifest); err != nil {
		return err
	}
	return f.Erase(skill.folder)
}
