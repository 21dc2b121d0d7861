package skills

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/skillfiles"
	"outrigger/shared/wire"
)

// CodeExists asks the user whether to replace a skill.
const CodeExists = "skill_exists"

// Bundle is a skill that is not stored yet.
type Bundle struct {
	Name, Text string
	Resources  map[string][]byte
}

// ownSkills returns the browser's skills, and the names at the top of its folder.
func (f *Folders) ownSkills() (skills []Skill, taken map[string]bool, err error) {
	folder, taken := f.listOwn(), map[string]bool{}
	for _, file := range folder.Files {
		top, _, _ := strings.Cut(file.Path, "/")
		taken[top] = true
	}
	return skillsIn(folder), taken, folder.Err
}

// Save stores what the user wrote or reviewed, and returns the skill's name. Its resources stay.
func (f *Folders) Save(written wire.SkillText) (string, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	own, taken, err := f.ownSkills()
	if err != nil {
		return "", err
	}
	// One that was deleted meanwhile is saved as new.
	edited, _ := Shelf{Skills: own}.Find(written.ID)
	folder := ""
	if edited != nil {
		folder = edited.folder
	}
	manifest, err := Parse(written.Text, folder)
	if err != nil {
		return "", err
	}
	namesake := Named(slices.DeleteFunc(slices.Clone(own), func(skill Skill) bool { return skill.ID == written.ID }), manifest.Name)
	switch {
	case namesake != nil && edited != nil:
		return "", invalid("Another skill is called %s. Choose a different name.", "已有名为 %s 的技能，请换一个名称。", namesake.Name)
	case namesake != nil && !written.Replace && namesake.Text != written.Text:
		return "", problemExists(namesake.Name)
	case namesake != nil:
		edited = namesake
	case edited == nil:
		return manifest.Name, f.add(Bundle{Name: manifest.Name, Text: written.Text}, taken)
	}
	return manifest.Name, f.Write(edited.manifest, []byte(written.Text))
}

func problemExists(names string) error {
	return api.Fail(CodeExists, "You have a skill of this name already: %s. Replace it, or change the name.", "已有同名技能：%s。请替换，或更改名称。", names)
}

// Install stores skills that the user imported. It replaces those of the same names only if told to.
func (f *Folders) Install(bundles []Bundle, replace bool) (names []string, err error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	own, taken, err := f.ownSkills()
	if err != nil {
		return nil, err
	}
	var clashes []string
	files := len(f.listOwn().Files)
	for _, bundle := range bundles {
		if files += 1 + len(bundle.Resources); files > api.MaxSkillsFiles {
			return nil, invalid("Skills may have %d files in all. Remove a skill first.", "所有技能的文件总数最多 %d 个，请先删除一个技能。", api.MaxSkillsFiles)
		}
		if names = append(names, bundle.Name); Named(own, bundle.Name) != nil {
			clashes = append(clashes, bundle.Name)
		}
	}
	if clashes != nil && !replace {
		return nil, problemExists(strings.Join(clashes, ", "))
	}
	for _, bundle := range bundles {
		// The old one goes only once the new one is whole.
		err := f.add(bundle, taken)
		if old := Named(own, bundle.Name); err == nil && old != nil {
			err = f.remove(old)
		}
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

// add writes SKILL.md last, so that a skill is never seen without its resources.
func (f *Folders) add(bundle Bundle, taken map[string]bool) error {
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

func (f *Folders) remove(skill *Skill) error {
	if err := f.Remove(skill.manifest); err != nil {
		return err
	}
	return f.Remove(skill.folder)
}

// Delete removes one of the browser's skills, if it is there.
func (f *Folders) Delete(id string) error {
	f.saving.Lock()
	defer f.saving.Unlock()
	own, _, err := f.ownSkills()
	if skill, _ := (Shelf{Skills: own}).Find(id); skill != nil {
		return f.remove(skill)
	}
	return err
}
