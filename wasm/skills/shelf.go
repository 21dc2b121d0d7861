package skills

import (
	"context"
	_ "embed" // for the built-in skill
	"fmt"
	"slices"
	"strings"

	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/skillfiles"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

//go:embed creator.md
var creatorBody string

// creator is the built-in skill. It is not parsed, as each first request would wait for the YAML reader to be compiled.
func creator() Skill {
	const description = "Turn what was done in this chat into a skill that can be used again."
	info := wire.SkillInfo{ID: string(wire.SkillBuiltIn) + "/" + wire.SkillCreator, Name: wire.SkillCreator, Description: description, Place: wire.SkillBuiltIn}
	return Skill{
		SkillInfo: info, Body: strings.TrimSpace(creatorBody), folder: info.Name, manifest: info.Name + "/" + skillfiles.Manifest,
		Text: "---\nname: " + info.Name + "\ndescription: " + description + "\n---\n" + creatorBody,
	}
}

// Skill is an agent skill: a folder with a SKILL.md.
type Skill struct {
	wire.SkillInfo
	// Text is the whole SKILL.md, and Body its instructions.
	Text, Body string

	daemon, folder, manifest string
}

// Shelf is the agent skills of every place. Of two with one name, the earlier is used.
type Shelf struct {
	Skills []Skill
	// Folder is the active agentd's, and Problems are why a folder could not be read.
	Folder   string
	Problems []*i18n.Problem
}

// Shelf returns the agent skills as they are now: the browser's, agentd's, then the built-in one.
func (f *Folders) Shelf(ctx context.Context) Shelf { return shelfOf(f.List(ctx)...) }

func shelfOf(folders ...Folder) (shelf Shelf) {
	for _, folder := range folders {
		if shelf.Folder = folder.Folder; folder.Err != nil {
			shelf.Problems = append(shelf.Problems, i18n.AsProblem(folder.Err))
		}
		shelf.Skills = append(shelf.Skills, skillsIn(folder)...)
	}
	shelf.Skills = append(shelf.Skills, creator())
	taken := map[string]bool{}
	for i := range shelf.Skills {
		skill := &shelf.Skills[i]
		if name := strings.ToLower(skill.Name); skill.Problem == nil && taken[name] {
			skill.Problem = i18n.AsProblem(invalid("An earlier skill has this name and is used instead. Rename one of them.", "已有同名技能，将使用前者。请重命名其中一个。"))
		} else if skill.Problem == nil {
			taken[name] = true
		}
	}
	return shelf
}

func skillsIn(folder Folder) (found []Skill) {
	place, resources := wire.SkillInBrowser, map[string][]string{}
	if folder.Daemon != "" {
		place = wire.SkillOnDaemon
	}
	for _, file := range folder.Files {
		top, rest, nested := strings.Cut(file.Path, "/")
		// What could not be read at the top may be a link to a skill, and the user should learn why it is missing.
		if skillfiles.IsManifest(file.Path) || !nested && file.Unread != "" && !skillfiles.IsWorkflow(file.Path) {
			found = append(found, skillOf(place, file))
		} else if nested && file.Unread == "" {
			resources[top] = append(resources[top], rest)
		}
	}
	for i := range found {
		skill := &found[i]
		skill.daemon, skill.Resources = folder.Daemon, resources[skill.folder]
		skill.OffByDefault = skill.OffByDefault || slices.Contains(folder.Disabled, skill.Name)
	}
	return found
}

func skillOf(place wire.SkillPlace, file api.SkillFile) Skill {
	folder, _, _ := strings.Cut(file.Path, "/")
	skill := Skill{SkillInfo: wire.SkillInfo{ID: string(place) + "/" + folder, Name: folder, Place: place}, Text: file.Text, folder: folder, manifest: file.Path}
	manifest, err := Parse(file.Text, folder)
	if file.Unread != "" {
		err = invalid("It was not read: %s.", "未能读取：%s。", file.Unread)
	}
	if err != nil {
		skill.Problem = i18n.AsProblem(err)
		return skill
	}
	skill.Name, skill.Description, skill.Body, skill.OffByDefault = manifest.Name, manifest.Description, manifest.Body, !manifest.Enabled
	return skill
}

// Usable returns the skills that are sound and switched on.
func (s Shelf) Usable(switches settings.Skills) []Skill {
	return slices.DeleteFunc(slices.Clone(s.Skills), func(skill Skill) bool {
		on, switched := switches.Switched[skill.Name]
		return !switches.Enabled || skill.Problem != nil || switched && !on || !switched && skill.OffByDefault
	})
}

// Find returns the skill of that ID.
func (s Shelf) Find(id string) (*Skill, error) {
	if at := slices.IndexFunc(s.Skills, func(skill Skill) bool { return skill.ID == id }); at >= 0 {
		return &s.Skills[at], nil
	}
	return nil, api.Fail(api.CodeNotFound, "That skill is no longer there.", "该技能已不存在。")
}

// Named returns the first skill of that name in any letter case, or nil.
func Named(skills []Skill, name string) *Skill {
	if at := slices.IndexFunc(skills, func(skill Skill) bool { return strings.EqualFold(skill.Name, strings.TrimSpace(name)) }); at >= 0 {
		return &skills[at]
	}
	return nil
}

// Resource returns one of a skill's Resources.
func (f *Folders) Resource(ctx context.Context, skill *Skill, name string) ([]byte, error) {
	return f.Read(ctx, skill.daemon, skill.folder+"/"+name)
}

// Lines lists names and descriptions.
func Lines(skills []Skill) string { return lines(skills, maxDescription) }

func lines(skills []Skill, runes int) string {
	list := make([]string, len(skills))
	for i, skill := range skills {
		list[i] = "- " + skill.Name + ": " + chat.Clip(skill.Description, runes)
	}
	return strings.Join(list, "\n")
}

// Brief lists the user's own skills within so many bytes: with shorter descriptions if need be, and then fewer skills.
func Brief(skills []Skill, room int) string {
	skills = slices.DeleteFunc(slices.Clone(skills), func(skill Skill) bool { return skill.Place == wire.SkillBuiltIn })
	var list string
	for _, runes := range []int{maxDescription, 400, 200, 100} {
		if list = lines(skills, runes); len(list) <= room {
			return list
		}
	}
	const more = "%d more are shown by the action list."
	list = list[:strings.LastIndexByte(list[:max(room-len(more)-3, 0)], '\n')+1]
	return list + fmt.Sprintf(more, len(skills)-strings.Count(list, "\n"))
}
