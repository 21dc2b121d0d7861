package daemon

import "outrigger/shared/events"

const (
	// AgentSocketPath is where an outside agent connects, to answer in the panel in place of a model.
	AgentSocketPath = "/agent-ws"
	// Notification starts the method of each notification.
	Notification = "notifications/"
	// UserTask and TaskCancelled go to the agent.
	UserTask      = Notification + "user_task"
	TaskCancelled = Notification + "task_cancelled"
	// OncePrefix starts the ID of a report that is to count once, however often it is sent.
	OncePrefix = "once:"
	// RPCTryAgain is the JSON-RPC error of a report that no browser has confirmed.
	RPCTryAgain = -32000
	// MaxReportBytes bounds the text of one report.
	MaxReportBytes = 1 << 20
	// TokenVariable holds the token of a program that the relay starts.
	TokenVariable = "OUTRIGGER_TOKEN"
)

// The routes by which a browser gives an outside agent a task, and takes it back.
var (
	GiveTask     = Post[Task, None]("agent/task")
	WithdrawTask = Post[TaskRef, None]("agent/withdraw")
)

// TaskRef names the run that an agent works for.
type TaskRef struct {
	// Agent is the ID of its token.
	Agent string `json:"agent"`
	Chat  string `json:"chat"`
	Run   int64  `json:"run"`
}

// Task is a message of the user's. One that is given again is not delivered again.
type Task struct {
	TaskRef
	Seq int `json:"seq"`
	TaskParams
}

// TaskParams are those of UserTask.
type TaskParams struct {
	Task   string `json:"task"`
	TabURL string `json:"tab_url"`
}

// AgentReport is a notification on its way to the browser.
type AgentReport struct {
	events.Report
	Text string `json:"text,omitempty"`
}

// Roster lists the agents that hold a socket, each by the ID of its token.
type Roster struct {
	Agents []Agent `json:"agents"`
}

// AuthFrame opens an agent's socket, and answers that.
type AuthFrame struct {
	Type  string `json:"type"`
	Token string `json:"token,omitempty"`
	// Name is what the user picks the agent by.
	Name    string `json:"name,omitempty"`
	Success bool   `json:"success"`
	Error   string `json:"error,omitempty"`
}

// The types of AuthFrame.
const (
	AgentAuth  = "agent_auth"
	AuthResult = "auth_result"
)
