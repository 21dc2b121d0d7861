package daemon

// The routes that read the skills and memory in agentd's data folder. No route writes there.
var (
	ListSkills    = Post[SkillsRequest, SkillsReply]("skill/files")
	ReadSkillFile = Post[PathRequest, BytesReply]("skill/read")
	// ReadMemory returns the file that "agentd import" took from AI Helper.
	ReadMemory = Get[BytesReply]("memory/read")
)

const (
	// MaxSkillBytes bounds a SKILL.md or a workflow, and MaxResourceBytes any other file of a skill.
	MaxSkillBytes    = 1 << 20
	MaxResourceBytes = 20 << 20
	// MaxSkillsFiles and MaxSkillsText bound the listing of one skills folder.
	MaxSkillsFiles = 20_000
	MaxSkillsText  = 32 << 20
	MaxMemoryBytes = 20 << 20
)

// SkillsRequest gives the Stamp of the listing that the caller has, if any.
type SkillsRequest struct {
	Known string `json:"known,omitempty"`
}

// SkillsReply lists the skills folder. It has no Files if Stamp is the known one.
type SkillsReply struct {
	Stamp  string      `json:"stamp"`
	Folder string      `json:"folder"`
	Files  []SkillFile `json:"files,omitempty"`
	// Disabled are the names that were switched off in AI Helper.
	Disabled []string `json:"disabled,omitempty"`
}

// SkillFile is a file in a skills folder.
type SkillFile struct {
	// Path is relative to the folder, with forward slashes.
	Path  string `json:"path"`
	Size  int64  `json:"size"`
	Mtime int64  `json:"mtime"`
	// Text is set for a workflow and for a SKILL.md, unless Unread says why not.
	Text   string `json:"text,omitempty"`
	Unread string `json:"unread,omitempty"`
}

// BytesReply is the content of a file.
type BytesReply struct {
	Data []byte `json:"data"`
}
