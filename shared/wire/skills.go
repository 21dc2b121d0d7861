package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// SkillCreator is the built-in skill that turns a chat into a skill.
const SkillCreator = "skill-creator"

// SkillPlace is where an agent skill is kept. Only one in the browser can be changed from a page.
type SkillPlace string

// The places of skills.
const (
	SkillInBrowser SkillPlace = "browser"
	SkillOnDaemon  SkillPlace = "agentd"
	SkillBuiltIn   SkillPlace = "builtin"
)

// Values lists the places.
func (SkillPlace) Values() []string {
	return []string{string(SkillInBrowser), string(SkillOnDaemon), string(SkillBuiltIn)}
}

// SkillList is the agent skills as they are now.
type SkillList struct {
	Skills []SkillInfo `json:"skills"`
	// Folder is the active agentd's skills folder. Problems are why a folder could not be read.
	Folder   string          `json:"folder,omitempty"`
	Problems []*i18n.Problem `json:"problems,omitempty"`
}

// SkillInfo is an agent skill without its text.
type SkillInfo struct {
	ID          string     `json:"id"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Place       SkillPlace `json:"place"`
	// OffByDefault is set where AI Helper had it off.
	OffByDefault bool `json:"offByDefault,omitempty"`
	// Resources are the files beside its SKILL.md.
	Resources []string `json:"resources,omitempty"`
	// Problem is why it cannot be used.
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// SkillRef names a skill.
type SkillRef struct {
	ID string `json:"id"`
}

// SkillText is a SKILL.md. With no ID it is a new skill, which takes the place of one of its name only with Replace.
type SkillText struct {
	ID      string `json:"id,omitempty"`
	Text    string `json:"text"`
	Replace bool   `json:"replace,omitempty"`
	// Written and Removed change its resources. All others stay.
	Written []SkillResource `json:"written,omitempty"`
	Removed []string        `json:"removed,omitempty"`
}

// SkillResource is a resource to write. Its content is the Text or the File, or else that of the resource From,
// in the skill as it is or in an earlier Version.
type SkillResource struct {
	Name    string       `json:"name"`
	Text    *string      `json:"text,omitempty"`
	File    *events.File `json:"file,omitempty"`
	From    string       `json:"from,omitempty"`
	Version int64        `json:"version,omitempty"`
}

// ResourceRef names a resource of a skill, or of an earlier version of it.
type ResourceRef struct {
	Skill   string `json:"skill"`
	Name    string `json:"name"`
	Version int64  `json:"version,omitempty"`
}

// ResourceText is a resource for the editor.
type ResourceText struct {
	Text string `json:"text"`
}

// VersionsOf names one of the browser's skills by its ID, or else one of its workflows by its file.
type VersionsOf struct {
	Skill    string `json:"skill,omitempty"`
	Workflow string `json:"workflow,omitempty"`
}

// EarlierVersions has the newest first.
type EarlierVersions struct {
	List []EarlierVersion `json:"list"`
}

// EarlierVersion is a skill or a workflow as it was until something replaced it.
type EarlierVersion struct {
	// Until is in Unix milliseconds, and names the version.
	Until     int64    `json:"until"`
	Text      string   `json:"text"`
	Resources []string `json:"resources,omitempty"`
}

// SkillSource is a SKILL.md or a ZIP, as a file or at a URL.
type SkillSource struct {
	File    *events.File `json:"file,omitempty"`
	URL     string       `json:"url,omitempty"`
	Replace bool         `json:"replace,omitempty"`
}

// SkillNames are the skills that were saved.
type SkillNames struct {
	Names []string `json:"names"`
	// Left are the skills of an import that were not.
	Left []LeftSkill `json:"left,omitempty"`
	// Wordy are those of Names whose descriptions a model gets only the start of.
	Wordy []string `json:"wordy,omitempty"`
}

// LeftSkill is a skill that was not imported, by its path in the ZIP or its name.
type LeftSkill struct {
	Name    string        `json:"name"`
	Problem *i18n.Problem `json:"problem"`
}
