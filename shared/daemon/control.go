package daemon

// The routes that pair with the daemon, describe it and control it.
var (
	Pair         = Post[PairRequest, PairReply]("pair").For(Public)
	Status       = Get[StatusReply]("status").For(Public)
	StatusDetail = Get[DetailReply]("status/detail")
	Heartbeat    = Get[HeartbeatReply]("heartbeat")

	ListTokens  = Get[TokensReply]("tokens/list")
	RevokeToken = Post[RevokeRequest, None]("tokens/revoke")

	// SetWorkdir also allows the folder. The one before stays allowed.
	SetWorkdir        = Post[WorkdirRequest, FoldersReply]("config/workdir")
	AddAllowedPath    = Post[PathRequest, FoldersReply]("config/allowed-paths/add")
	RemoveAllowedPath = Post[PathRequest, FoldersReply]("config/allowed-paths/remove")

	QueryLogs = Post[LogsRequest, LogsReply]("logs/query")

	Shutdown = Post[None, MessageReply]("shutdown")
	// Restart replies first. It is over when Status gives another StartedAt.
	Restart = Post[None, MessageReply]("agent/restart")
	// Update replies once the new version is in place, within UpdateTimeout, and then restarts.
	Update = Post[None, UpdateReply]("agent/update")
)

type PairRequest struct {
	// Code is read without regard to letter case, spaces and hyphens.
	Code        string `json:"code"`
	ExtensionID string `json:"extensionId"`
	// Name labels the token in lists, such as "Chrome on macOS".
	Name string `json:"name,omitempty"`
}

type PairReply struct {
	Token   string `json:"token"`
	TokenID string `json:"tokenId"`
}

type StatusReply struct {
	Version  string `json:"version"`
	Protocol int    `json:"protocol"`
	Running  bool   `json:"running"`
	// Platform is linux, darwin or win32, and PlatformName is Linux, macOS or Windows.
	Platform     string      `json:"platform"`
	PlatformName string      `json:"platformName"`
	Arch         string      `json:"arch"`
	SearchTools  SearchTools `json:"searchTools"`
	StartedAt    int64       `json:"startedAt"`
}

// SearchTools says which programs a search uses. agentd never uses fd.
type SearchTools struct {
	Fd bool `json:"fd"`
	Rg bool `json:"rg"`
}

type DetailReply struct {
	Version      string      `json:"version"`
	Platform     string      `json:"platform"`
	PlatformName string      `json:"platformName"`
	Arch         string      `json:"arch"`
	SearchTools  SearchTools `json:"searchTools"`
	StartedAt    int64       `json:"startedAt"`
	PID          int         `json:"pid"`
	Hostname     string      `json:"hostname"`
	Shell        string      `json:"shell"`
	HomeDir      string      `json:"homeDir"`
	Workdir      string      `json:"workdir"`
	// AllowedPaths starts with Workdir.
	AllowedPaths []string `json:"allowedPaths"`
	// PairCodeTTL is in seconds, CommandTimeout in milliseconds.
	PairCodeTTL      int           `json:"pairCodeTTL"`
	CommandTimeout   int           `json:"commandTimeout"`
	FileMaxSize      int64         `json:"fileMaxSize"`
	UploadMaxSize    int64         `json:"uploadMaxSize"`
	RunningProcesses int           `json:"runningProcesses"`
	ResourceUsage    ResourceUsage `json:"resourceUsage"`
	// CanUpdate is true when a release URL and its key are configured.
	CanUpdate bool `json:"canUpdate"`
}

type ResourceUsage struct {
	// MemoryBytes is what the Go runtime holds.
	MemoryBytes   uint64 `json:"memoryBytes"`
	UptimeSeconds int64  `json:"uptimeSeconds"`
}

type HeartbeatReply struct {
	Time int64 `json:"time"`
}

// TokenKind decides which routes a token reaches.
type TokenKind string

const (
	BrowserToken TokenKind = "browser"
	// TerminalToken lasts for one run of agentd's command line.
	TerminalToken TokenKind = "terminal"
	// AgentToken is an outside agent's. It reaches no Owner route.
	AgentToken TokenKind = "agent"
)

func (TokenKind) Values() []string {
	return []string{string(BrowserToken), string(TerminalToken), string(AgentToken)}
}

// TokenInfo describes a token without giving it away.
type TokenInfo struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Kind        TokenKind `json:"kind"`
	ExtensionID string    `json:"extensionId,omitempty"`
	CreatedAt   int64     `json:"createdAt"`
}

type TokensReply struct {
	Tokens []TokenInfo `json:"tokens"`
	// Current is the ID of the caller's own token.
	Current string `json:"current"`
}

type RevokeRequest struct {
	ID string `json:"id"`
}

type WorkdirRequest struct {
	Workdir string `json:"workdir"`
}

type FoldersReply struct {
	Workdir      string   `json:"workdir"`
	AllowedPaths []string `json:"allowedPaths"`
}

// The categories of the audit log. Outside agents' calls are under LogBrowser, and every refusal under LogSecurity.
const (
	LogAuth     = "auth"
	LogFiles    = "fs"
	LogExec     = "exec"
	LogMCP      = "mcp"
	LogBrowser  = "browser"
	LogSecurity = "security"
	LogSystem   = "system"
)

// LogCategories are those that a query may name.
var LogCategories = []string{LogAuth, LogFiles, LogExec, LogMCP, LogBrowser, LogSecurity, LogSystem}

type LogsRequest struct {
	// Limit is 100 when absent, and at most MaxLogEntries.
	Limit    int    `json:"limit,omitempty"`
	Category string `json:"category,omitempty"`
	// Date, as 2026-01-31, picks a day. Without it the newest day is read.
	Date string `json:"date,omitempty"`
}

// LogEntry has timestamp (ISO 8601), level, category and action, mostly caller, and the action's own details.
type LogEntry map[string]any

type LogsReply struct {
	// Entries and Dates come newest first. Total counts the day's matches.
	Entries []LogEntry `json:"entries"`
	Total   int        `json:"total"`
	Dates   []string   `json:"dates"`
}

type MessageReply struct {
	Message string `json:"message"`
}

type UpdateReply struct {
	Message string `json:"message"`
	// Updated is false when Version was already running, and then nothing restarts.
	Updated bool   `json:"updated"`
	Version string `json:"version"`
}
