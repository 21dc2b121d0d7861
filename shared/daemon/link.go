package daemon

import (
	"encoding/json"
	"time"

	"outrigger/shared/events"
)

// The link is a WebSocket that a paired browser keeps open to agentd, so that outside agents can reach it.
// Each message is a LinkFrame as JSON.
const (
	// LinkPath takes ?token= and ?session=, which names the browser process and outlives its worker.
	// Each ?lacks= is a tool that the extension's build or policy rules out.
	LinkPath = "/ws/link"
	// LinkBeat is how often agentd sends an empty frame and the browser returns it. Chrome stops a worker after 30 s of silence.
	LinkBeat = 20 * time.Second
	// LinkPatience is how long agentd waits for a browser to come back. Chrome wakes a stopped worker within 30 s.
	LinkPatience = 40 * time.Second
	// UserPatience is how long an agent's call waits for the user before the agent is told so. MCP clients commonly give up at 60 s.
	UserPatience = 25 * time.Second
	// MaxFrameBytes leaves room for a screenshot.
	MaxFrameBytes = 32 << 20
)

// LinkFrame has at most one field set. Each side passes over fields that it does not know, so more can be added.
type LinkFrame struct {
	// Call goes to the browser, and again after each reconnection until it has its Result.
	// The browser journals a call under its ID, so a repeat is answered and not run.
	Call *AgentCall `json:"call,omitempty"`
	// Cancel is the ID of a Call whose caller has stopped waiting.
	Cancel string       `json:"cancel,omitempty"`
	Result *AgentResult `json:"result,omitempty"`
	// Lacks answers each beat, as a policy can change while the link is open. It replaces ?lacks=.
	Lacks []string `json:"lacks,omitzero"`
	// Roster goes to the browser when it links, and whenever it changes.
	Roster *Roster `json:"roster,omitempty"`
}

// Agent is one outside client. Each has a chat and a tab group of its own.
type Agent struct {
	// ID starts with its token's, so that no client can pass for one with another token.
	ID   string `json:"id"`
	Name string `json:"name"`
}

// AgentCall is an outside agent's use of a tool.
type AgentCall struct {
	ID    string          `json:"id"`
	Agent Agent           `json:"agent"`
	Tool  string          `json:"tool"`
	Args  json.RawMessage `json:"args,omitempty"`
	// Chat is set if the call is part of a task that the agent was given there.
	Chat string `json:"chat,omitempty"`
	// Report, if set, takes the place of Tool.
	Report *AgentReport `json:"report,omitempty"`
	// Run, if set, comes from `agentd run`, and takes the place of all but ID.
	Run *RunRequest `json:"run,omitempty"`
	// WaitedMillis is how long the agent had waited when this was sent.
	WaitedMillis int64 `json:"waitedMillis,omitempty"`
}

// Waiting is the outcome of a call that waits for the user, and whose result the agent is to pick up.
const Waiting events.Outcome = "waiting"

// AgentResult answers the AgentCall with the same ID.
type AgentResult struct {
	ID      string         `json:"id"`
	Outcome events.Outcome `json:"outcome"`
	Text    string         `json:"text"`
	// Image is in the format that ImageType names.
	Image     []byte `json:"image,omitempty"`
	ImageType string `json:"imageType,omitempty"`
	// TaskOpen answers a Report: the agent still has work in that chat.
	TaskOpen bool `json:"taskOpen,omitempty"`
	// Run answers the call's.
	Run *RunReply `json:"run,omitempty"`
}
