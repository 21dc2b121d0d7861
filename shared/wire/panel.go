// Package wire declares the messages that cross a language boundary: between a
// page of the extension and the core, and between the core and the browser tools.
package wire

import (
	"encoding/json"

	"outrigger/shared/catalog"
	"outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// PortName is the runtime port that extension pages open. It carries the protocol's version.
const PortName = "outrigger/1"

// Request calls one of Methods.
type Request struct {
	ID     int             `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// Push is a message from the core, with one field set. A new connection is sent
// Settings, Chats, Grants and Agents at once, and each of them again when it changes.
type Push struct {
	Response *Response          `json:"response,omitempty"`
	Settings *settings.Settings `json:"settings,omitempty"`
	// Chats holds every chat at first, then only those that changed.
	Chats  *Chats      `json:"chats,omitempty"`
	Grants *Grants     `json:"grants,omitempty"`
	Chat   *ChatUpdate `json:"chat,omitempty"`
	Draft  *Draft      `json:"draft,omitempty"`
	Found  *Found      `json:"found,omitempty"`
	// Importing goes to the page that imports a file.
	Importing *ImportProgress `json:"importing,omitempty"`
	Agents    *Agents         `json:"agents,omitempty"`
	// Inbox comes with a new connection, and whenever the inbox has changed.
	Inbox *InboxCount `json:"inbox,omitempty"`
	// Refusal is why the core will not start. The worker sends it, and nothing follows.
	Refusal *i18n.Problem `json:"refusal,omitempty"`
	// FilesChanged says that a workspace on show should be read again.
	FilesChanged bool `json:"filesChanged,omitempty"`
	// These tell a page that shows the list to ask for it again.
	MemoryChanged    bool `json:"memoryChanged,omitempty"`
	SkillsChanged    bool `json:"skillsChanged,omitempty"`
	SchedulesChanged bool `json:"schedulesChanged,omitempty"`
	WatchesChanged   bool `json:"watchesChanged,omitempty"`
	KnowledgeChanged bool `json:"knowledgeChanged,omitempty"`
	SignInsChanged   bool `json:"signInsChanged,omitempty"`
}

// Response answers the Request with the same ID.
type Response struct {
	ID      int             `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Problem *i18n.Problem   `json:"problem,omitempty"`
}

// Method serves a request. caller is the core's own value for the page that sent it.
type Method[Params, Result any] func(caller any, params Params) (Result, error)

// None stands for no parameters or no result.
type None struct{}

// Methods lists what a page can ask. Each is safe to send again after a lost connection.
type Methods struct {
	WorkspaceMethods
	BatchMethods
	ScheduleMethods
	KnowledgeMethods
	AuditMethods
	TransferMethods
	InboxMethods
	WatchMethods
	ProposalMethods
	CitationMethods
	SignInMethods
	TeachingMethods
	DeletingMethods

	SaveSettings Method[settings.Settings, None] `json:"saveSettings"`
	// TestModel sends one small request.
	TestModel  Method[settings.Endpoint, ModelTest]  `json:"testModel"`
	ListModels Method[settings.Provider, ModelNames] `json:"listModels"`
	// FindLocalServers looks for Ollama, LM Studio and llama.cpp at their usual ports on this computer.
	FindLocalServers Method[None, LocalServers] `json:"findLocalServers"`
	// WatchChat replaces the chat that this connection follows. The chat need not exist yet.
	WatchChat   Method[Window, None]      `json:"watchChat"`
	Send        Method[Send, None]        `json:"send"`
	Stop        Method[ChatRef, None]     `json:"stop"`
	Resume      Method[Send, None]        `json:"resume"`
	Answer      Method[Answer, None]      `json:"answer"`
	RevokeGrant Method[events.Need, None] `json:"revokeGrant"`
	// FindPasswords and HideInCopies mask the secrets in a backup.
	FindPasswords Method[ChatIDs, Passwords] `json:"findPasswords"`
	HideInCopies  Method[Copies, []string]   `json:"hideInCopies"`
	// PreviewLook takes a message that is still being written, and stores nothing.
	PreviewLook Method[Send, LookPreview] `json:"previewLook"`
	// PreviewFiles does likewise for its attachments.
	PreviewFiles Method[Send, FilesPreview] `json:"previewFiles"`
	// ConfigureChat replaces a chat's options, from its next request on. The chat need not exist yet.
	ConfigureChat Method[Configure, None] `json:"configureChat"`
	// TakeOver pauses a run, so that the user can work in its tab; HandBack lets it go on.
	TakeOver  Method[ChatRef, None]     `json:"takeOver"`
	HandBack  Method[ChatRef, None]     `json:"handBack"`
	ListTools Method[None, ToolList]    `json:"listTools"`
	GetUsage  Method[None, UsageReport] `json:"getUsage"`

	RenameChat Method[Rename, None]     `json:"renameChat"`
	ShelveChat Method[Shelve, None]     `json:"shelveChat"`
	ForkChat   Method[Fork, None]       `json:"forkChat"`
	Pin        Method[Pin, None]        `json:"pin"`
	Redo       Method[Redo, None]       `json:"redo"`
	ShowWindow Method[Window, None]     `json:"showWindow"`
	Search     Method[Search, Searched] `json:"search"`

	ListMemory Method[None, MemoryList] `json:"listMemory"`
	// SaveMemory keeps an entry under its ID, which the page makes up for a new one.
	SaveMemory        Method[events.Memory, MemoryOutcome] `json:"saveMemory"`
	DeleteMemory      Method[MemoryRef, MemoryOutcome]     `json:"deleteMemory"`
	PreviewCompaction Method[None, MemoryOutcome]          `json:"previewCompaction"`
	// CompactMemory is given the preview, and refuses to do anything else.
	CompactMemory Method[MemoryOutcome, MemoryOutcome] `json:"compactMemory"`
	RevertMemory  Method[MemoryOutcome, None]          `json:"revertMemory"`
	ExportMemory  Method[None, events.File]            `json:"exportMemory"`
	ImportMemory  Method[MemorySource, MemoryOutcome]  `json:"importMemory"`
	UndoMemory    Method[ItemRef, None]                `json:"undoMemory"`

	ListSkills  Method[None, SkillList]         `json:"listSkills"`
	ReadSkill   Method[SkillRef, SkillText]     `json:"readSkill"`
	SaveSkill   Method[SkillText, SkillNames]   `json:"saveSkill"`
	DeleteSkill Method[SkillRef, None]          `json:"deleteSkill"`
	ExportSkill Method[SkillRef, events.File]   `json:"exportSkill"`
	ImportSkill Method[SkillSource, SkillNames] `json:"importSkill"`

	ReadSkillResource   Method[ResourceRef, ResourceText]   `json:"readSkillResource"`
	ListEarlierVersions Method[VersionsOf, EarlierVersions] `json:"listEarlierVersions"`

	// PairDaemon and SwitchDaemon make a daemon the active one. To SwitchDaemon, no address means the browser's own files.
	PairDaemon   Method[Pairing, None]   `json:"pairDaemon"`
	SwitchDaemon Method[DaemonRef, None] `json:"switchDaemon"`
	UnpairDaemon Method[Unpairing, None] `json:"unpairDaemon"`
	// DescribeDaemon succeeds only after a round trip with the token. RestartDaemon and UpdateDaemon wait for the new process.
	DescribeDaemon Method[DaemonRef, daemon.DetailReply]                        `json:"describeDaemon"`
	RestartDaemon  Method[DaemonRef, None]                                      `json:"restartDaemon"`
	UpdateDaemon   Method[DaemonRef, daemon.UpdateReply]                        `json:"updateDaemon"`
	SetWorkdir     Method[OnDaemon[daemon.WorkdirRequest], daemon.FoldersReply] `json:"setWorkdir"`
	AllowFolder    Method[OnDaemon[daemon.PathRequest], daemon.FoldersReply]    `json:"allowFolder"`
	DisallowFolder Method[OnDaemon[daemon.PathRequest], daemon.FoldersReply]    `json:"disallowFolder"`
	ListTokens     Method[DaemonRef, daemon.TokensReply]                        `json:"listTokens"`
	RevokeToken    Method[OnDaemon[daemon.RevokeRequest], daemon.None]          `json:"revokeToken"`
	NewToken       Method[OnDaemon[daemon.TokenRequest], daemon.PairReply]      `json:"newToken"`
	DescribeLaunch Method[DaemonRef, daemon.LaunchReply]                        `json:"describeLaunch"`
	QueryAuditLog  Method[OnDaemon[daemon.LogsRequest], daemon.LogsReply]       `json:"queryAuditLog"`

	ListMcpServers      Method[DaemonRef, daemon.MCPServersReply]                  `json:"listMcpServers"`
	SaveMcpServer       Method[OnDaemon[daemon.MCPServer], daemon.MCPServersReply] `json:"saveMcpServer"`
	RemoveMcpServer     Method[OnDaemon[daemon.MCPRef], daemon.MCPServersReply]    `json:"removeMcpServer"`
	ConnectMcpServer    Method[OnDaemon[daemon.MCPRef], daemon.MCPServersReply]    `json:"connectMcpServer"`
	DisconnectMcpServer Method[OnDaemon[daemon.MCPRef], daemon.MCPServersReply]    `json:"disconnectMcpServer"`
	ToggleMcpServer     Method[OnDaemon[daemon.MCPToggle], daemon.MCPServersReply] `json:"toggleMcpServer"`
	SignInMcpServer     Method[OnDaemon[daemon.MCPRef], daemon.MCPSignInPage]      `json:"signInMcpServer"`
	SignOutMcpServer    Method[OnDaemon[daemon.MCPRef], daemon.MCPServersReply]    `json:"signOutMcpServer"`
	ReadMcpConfig       Method[OnDaemon[daemon.MCPConfig], daemon.MCPFound]        `json:"readMcpConfig"`

	ListWorkflows  Method[None, Workflows]            `json:"listWorkflows"`
	ReadWorkflow   Method[WorkflowRef, WorkflowText]  `json:"readWorkflow"`
	SaveWorkflow   Method[WorkflowText, WorkflowInfo] `json:"saveWorkflow"`
	DeleteWorkflow Method[WorkflowRef, None]          `json:"deleteWorkflow"`
	RunWorkflow    Method[RunWorkflow, None]          `json:"runWorkflow"`
	// MendWorkflow resumes a workflow that stopped, and lets the model mend that step.
	MendWorkflow Method[ChatRef, None] `json:"mendWorkflow"`
	// DraftWorkflow makes a workflow of a run, or gives a workflow's own run as it was mended. It saves nothing.
	DraftWorkflow Method[RunRef, WorkflowText] `json:"draftWorkflow"`
	// ReviewWorkflow checks a text without saving it.
	ReviewWorkflow Method[WorkflowText, WorkflowReview] `json:"reviewWorkflow"`
	// BatchResults lists the passes of a workflow's run, with their values and outcomes.
	BatchResults Method[BatchQuery, BatchResults] `json:"batchResults"`

	CompareFile Method[RunFiles, Versions] `json:"compareFile"`
	UndoFiles   Method[RunFiles, None]     `json:"undoFiles"`
}

// Configure sets a chat's options.
type Configure struct {
	Chat    string               `json:"chat"`
	Options settings.ChatOptions `json:"options"`
}

// ToolList is the catalog, for the tool picker.
type ToolList struct {
	Tools []ToolInfo `json:"tools"`
	// Groups are the categories beyond the built-in ones: one for each MCP server, and one for pages' tools.
	Groups []catalog.Category `json:"groups"`
}

// ToolInfo is a tool as the user sees it.
type ToolInfo struct {
	Name        string    `json:"name"`
	Category    string    `json:"category"`
	Label       i18n.Text `json:"label"`
	Description string    `json:"description"`
}

// UsageReport covers the last 7 days.
type UsageReport struct {
	// Days ends with today, and has no gaps.
	Days []DayUsage `json:"days"`
	// Chats is what each chat used in those days, most tokens first.
	Chats []ChatUsage `json:"chats"`
}

// DayUsage is the usage of one local date, written as 2006-01-02.
type DayUsage struct {
	Day   string       `json:"day"`
	Usage events.Usage `json:"usage"`
}

// ChatUsage is the usage of one chat.
type ChatUsage struct {
	Chat  string       `json:"chat"`
	Usage events.Usage `json:"usage"`
}

// ModelTest reports a connection that worked.
type ModelTest struct {
	Millis int64 `json:"millis"`
	// ContextWindow is the window that the budget will assume.
	ContextWindow int `json:"contextWindow"`
}

// ModelNames is a server's list of models.
type ModelNames struct {
	Names []string `json:"names"`
}

// LocalServers are the model servers that run on this computer.
type LocalServers struct {
	Servers []LocalServer `json:"servers"`
}

// LocalServer is one that answered at its preset's address, with the models that can be chatted with.
type LocalServer struct {
	Preset string   `json:"preset"`
	Models []string `json:"models"`
}

// ChatRef names a chat.
type ChatRef struct {
	Chat string `json:"chat"`
}

// MaxMessageBytes bounds the text of one message.
const MaxMessageBytes = 1 << 20

// Send is a message from the user. To Resume, Text is optional.
type Send struct {
	// Chat and ID are UUIDs made by the page. An unknown Chat is created; a known ID is ignored.
	Chat string `json:"chat"`
	ID   string `json:"id"`
	Text string `json:"text"`
	// Tab is the ID of the tab that the user is looking at.
	Tab int `json:"tab,omitempty"`
	// Summarise has the core read Tab and ask for a summary, in the language of Text.
	Summarise   bool          `json:"summarise,omitempty"`
	Attachments []events.File `json:"attachments,omitempty"`
	// Tabs are the IDs of tabs whose content the core attaches.
	Tabs []int `json:"tabs,omitempty"`
	// Servers are the IDs of MCP servers whose tools are offered, and may be used without asking for access.
	Servers []string `json:"servers,omitempty"`
	// Starter has the core run its tool on Tab for the message.
	Starter Starter `json:"starter,omitempty"`
	// Research starts deep research, with Text as its question.
	Research bool `json:"research,omitempty"`
	// Skill is the name of one that the core loads for the message.
	Skill string `json:"skill,omitempty"`
	// Look, if set, overrides the ranker on whether the outline of Tab goes with the message.
	Look events.Look `json:"look,omitempty"`
}

// ReadsPage reports whether the message asks for the whole page to be read.
func (s Send) ReadsPage() bool { return s.Summarise || s.Starter != "" }

// LookPreview says what Send would do about the page in view.
type LookPreview struct {
	// Possible is false where even the user cannot have its outline sent.
	Possible bool `json:"possible"`
	// Suggested means that it goes unless the user says otherwise.
	Suggested bool `json:"suggested"`
}

// FilesPreview is how a message's attachments would reach the chat's model, by their IDs.
type FilesPreview struct {
	Lacks map[string]Lack `json:"lacks"`
}

// Answer settles an approval or a question. The first answer wins.
type Answer struct {
	Chat string `json:"chat"`
	// Approval is the ID of the approval's Item.
	Approval string `json:"approval"`
	// Answer is AllowOnce to answer a question with Text, and Deny to pass it over.
	Answer events.Answer `json:"answer"`
	Text   string        `json:"text,omitempty"`
}

// Grants are the permissions given with "Always allow".
type Grants struct {
	List []Grant `json:"list"`
}

// Grant is one remembered permission.
type Grant struct {
	Need  events.Need `json:"need"`
	Label i18n.Text   `json:"label"`
	At    int64       `json:"at"`
}
