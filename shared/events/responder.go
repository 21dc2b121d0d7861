package events

// Responder runs hand the user's messages to an outside agent, which answers in place of a model.
// Their driver's Data is the Provider of the agent's ModelRef, as a JSON string.
const Responder DriverKind = "brain"

// IsOutsideAgent reports whether the run's calls come through agentd.
func (d *Driver) IsOutsideAgent() bool { return d.Is(Lent) || d.Is(Responder) }

// ByDriver opens a run for a task that an outside agent takes up after it has ended the one before.
const ByDriver Cause = "driver"

// ReportKind is what an outside agent says of its task. Each is the name of a notification.
type ReportKind string

// The kinds of report.
const (
	TaskAccepted  ReportKind = "task_accepted"
	AgentMessage  ReportKind = "agent_message"
	AgentAction   ReportKind = "agent_action"
	TaskCompleted ReportKind = "task_completed"
	TaskFailed    ReportKind = "task_failed"
)

// Report is one notification from an outside agent. The text of an AgentMessage is in the Reply that follows it.
type Report struct {
	// ID tells a report that is sent again from a new one.
	ID   string     `json:"id"`
	Kind ReportKind `json:"kind"`
	// Action, Description and Outcome are an AgentAction's. It has no Outcome when it starts.
	Action      string  `json:"action,omitempty"`
	Description string  `json:"description,omitempty"`
	Outcome     Outcome `json:"outcome,omitempty"`
	Error       string  `json:"error,omitempty"`
}

// Handed records that an outside agent was given the user's messages, up to the event numbered Through.
type Handed struct {
	Through int `json:"through"`
}
