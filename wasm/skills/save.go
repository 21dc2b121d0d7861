package skills

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/skillfiles"
	"outrigger/shared/wire"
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

// Install stores the sound skills of an import, and names the others. It replaces those of the same names only if told to.
func (f *Folders) Install(bundles []Bundle, replace bool) (none wire.SkillNames, _ error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	own, taken, err := f.ownSkills()
	if err != nil {
		return none, err
	}
	saved, files := wire.SkillNames{Names: []string{}}, len(f.listOwn().Files)
	var clashes []string
	for _, bundle := range bundles {
		old := Named(own, bundle.Name)
		switch {
		case bundle.fault != nil:
		case old != nil && !replace:
			clashes, bundle.fault = append(clashes, bundle.Name), problemExists(bundle.Name)
		case files+1+len(bundle.Resources) > api.MaxSkillsFiles:
			bundle.fault = invalid("Skills may have %d files in all. Remove a skill first.", "所有技能的文件总数最多 %d 个，请先删除一个技能。", api.MaxSkillsFiles)
		default:
			// The old one goes only once the new one is whole.
			if bundle.fault = f.add(bundle, taken); bundle.fault == nil && old != nil {
				bundle.fault = f.remove(old)
			}
		}
		if bundle.fault != nil {
			saved.Left = append(saved.Left, wire.LeftSkill{Name: bundle.Name, Problem: i18n.AsProblem(bundle.fault)})
			continue
		}
		saved.Names, files = append(saved.Names, bundle.Name), files+1+len(bundle.Resources)
		if bundle.wordy {
			saved.Wordy = append(saved.Wordy, bundle.Name)
		}
	}
	switch {
	case len(clashes) == len(bundles):
		return none, problemExists(strings.Join(clashes, ", "))
	case len(bundles) == 1 && saved.Left != nil:
		return none, saved.Left[0].Problem
	}
	return saved, nil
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
