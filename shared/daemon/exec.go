package daemon

import "outrigger/shared/i18n"

// The routes of commands.
var (
	Classify = Post[Exec, Class]("exec/classify")
	Run      = Post[Exec, Started]("exec")
	// StopExec replies once the command and all that it started have ended.
	StopExec = Post[ExecRef, ExecRef]("exec/stop")
)

// ExecSocket, with an ExecID after it, is the socket that gives a command's output from its start.
const ExecSocket = "/ws/exec/"

// Level is the class of a command.
type Level string

// The classes of commands.
const (
	LevelAllow   Level = "allow"
	LevelConfirm Level = "confirm"
	LevelDeny    Level = "deny"
)

const (
	// MaxCommandBytes fits the command line of every system.
	MaxCommandBytes  = 30_000
	MaxCommandMillis = 86_400_000
)

// Exec is the request of exec, and of exec/classify, which reads only Command and Cwd.
type Exec struct {
	Command string `json:"command"`
	Cwd     string `json:"cwd,omitempty"`
	// Wait holds the reply until the command ends.
	Wait bool `json:"wait,omitempty"`
	// Force says that the user approved this command. It never lets a denied one run.
	Force bool `json:"force,omitempty"`
	// TimeoutMs is the config's commandTimeout when absent.
	TimeoutMs int `json:"timeoutMs,omitempty"`
	// ExecID, if the client picks one, lets it ask about a command whose reply it lost. No ID runs twice.
	ExecID string `json:"execId,omitempty"`
}

// Class is the reply of exec/classify.
type Class struct {
	Level Level `json:"level"`
	// Reason is the English of Why, which an ordinary command lacks.
	Reason string     `json:"reason,omitempty"`
	Why    *i18n.Text `json:"why,omitempty"`
	// Cwd is the full path of the folder that the command runs in.
	Cwd string `json:"cwd"`
}

// Started is the reply of exec. It has no ExecID if the command awaits confirmation, and no Exit without Wait.
type Started struct {
	Class
	ExecID string `json:"execId,omitempty"`
	WsURL  string `json:"wsUrl,omitempty"`
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	*Exit
}

// Exit is how a command ended.
type Exit struct {
	// ExitCode is -1 if a signal ended the command.
	ExitCode int `json:"exitCode"`
	// Killed is true if agentd ended it, and TimedOut if that was for its time.
	Killed   bool `json:"killed"`
	TimedOut bool `json:"timedOut,omitempty"`
}

// ExecRef names a command, for exec/stop.
type ExecRef struct {
	ExecID string `json:"execId"`
}

// The types of frames.
const (
	FrameStdout = "stdout"
	FrameStderr = "stderr"
	FrameExit   = "exit"
	// FrameTruncated follows the name of the stream that lost output.
	FrameTruncated = "_truncated"
)

// ExecFrame is a message of the socket /ws/exec/<id>.
type ExecFrame struct {
	Type    string `json:"type"`
	ExecID  string `json:"execId"`
	Data    string `json:"data,omitempty"`
	Message string `json:"message,omitempty"`
	*Exit
}
