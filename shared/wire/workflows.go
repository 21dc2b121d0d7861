package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

const (
	// MaxWorkflowBytes bounds a workflow's file.
	MaxWorkflowBytes = 1 << 20
	// MaxPasses bounds the sets of parameters in one run.
	MaxPasses = 10_000
)

// WorkflowRef names a workflow's file in the skills folder of the daemon at an address, or with none, of the browser.
type WorkflowRef struct {
	File   string `json:"file"`
	Daemon string `json:"daemon,omitempty"`
}

// Workflows are sorted by name. Problem says why agentd's are missing.
type Workflows struct {
	List    []WorkflowInfo `json:"list"`
	Problem *i18n.Problem  `json:"problem,omitempty"`
}

// WorkflowInfo is a workflow's line in the list. One with a Problem can be edited but not run.
type WorkflowInfo struct {
	Ref         WorkflowRef `json:"ref"`
	Name        string      `json:"name"`
	Description string      `json:"description,omitempty"`
	Parameters  []Parameter `json:"parameters,omitempty"`
	// Sites are those that a run may use without asking.
	Sites []string `json:"sites,omitempty"`
	// Key is the template that tells one job from another, if the file names one.
	Key     string        `json:"key,omitempty"`
	Format  int           `json:"format,omitempty"`
	Steps   int           `json:"steps"`
	Off     bool          `json:"off,omitempty"`
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// Parameter is a value that a workflow takes. Every value travels as text, an object or a list as JSON.
type Parameter struct {
	Name string `json:"name"`
	// Type is a JSON Schema type, or date.
	Type        string   `json:"type"`
	Description string   `json:"description,omitempty"`
	Default     string   `json:"default,omitempty"`
	Choices     []string `json:"choices,omitempty"`
	Required    bool     `json:"required,omitempty"`
	Secret      bool     `json:"secret,omitempty"`
	// Example is the value that was recorded. It is a hint, and is never sent in place of an empty one.
	Example string `json:"example,omitempty"`
}

// WorkflowText is a workflow as JSON or YAML. Saved with no Ref, it is a new one.
type WorkflowText struct {
	Ref  *WorkflowRef `json:"ref,omitempty"`
	Text string       `json:"text"`
	// Notes are what the recorder was not sure of. They are not saved.
	Notes []i18n.Text `json:"notes,omitempty"`
}

// WorkflowReview is a workflow in words.
type WorkflowReview struct {
	Parameters []Parameter  `json:"parameters,omitempty"`
	Steps      []StepReview `json:"steps"`
}

// StepReview is one step, with the signs that count as its success. Details hold templates.
type StepReview struct {
	ID      string      `json:"id"`
	Label   i18n.Text   `json:"label"`
	Details []string    `json:"details,omitempty"`
	Success []i18n.Text `json:"success,omitempty"`
}

// PageOutcome is what a page says after a submission.
type PageOutcome struct {
	// Shows and Arrived mean that the expected text and path are there, or that none is expected.
	Shows   bool `json:"shows"`
	Arrived bool `json:"arrived,omitempty"`
	// Praises means that a new message is marked as a success.
	Praises bool `json:"praises,omitempty"`
	// Errors are new messages that are marked as such. Standing are older ones, and the browser's own.
	Errors   []string `json:"errors,omitempty"`
	Standing []string `json:"standing,omitempty"`
	// Doubts are new texts that only read or look like a refusal.
	Doubts []string `json:"doubts,omitempty"`
}

// RunWorkflow runs a workflow once for each of Passes, in turn.
type RunWorkflow struct {
	// Chat, ID and Tab are as in Send.
	Chat     string              `json:"chat"`
	ID       string              `json:"id"`
	Tab      int                 `json:"tab,omitempty"`
	Workflow WorkflowRef         `json:"workflow"`
	Passes   []map[string]string `json:"passes"`
	// Secrets serve every pass, and stay in memory. One that is missing is asked for in the chat.
	Secrets map[string]string `json:"secrets,omitempty"`
	Source  *BatchSource      `json:"source,omitempty"`
	// Key is a key's template, or "" for none, for a workflow whose file names none. It is kept for later runs.
	Key *string `json:"key,omitempty"`
	// Again sends the keys that were sent before.
	Again bool `json:"again,omitempty"`
}

// RunRef names the run that the event numbered Seq belongs to.
type RunRef struct {
	Chat string `json:"chat"`
	Seq  int    `json:"seq"`
}

// PassItem is the end of one pass through a workflow.
type PassItem struct {
	Name string `json:"name"`
	// Index counts from 0, up to Of.
	Index    int            `json:"index"`
	Of       int            `json:"of"`
	Outcome  events.Outcome `json:"outcome"`
	Problem  *i18n.Problem  `json:"problem,omitempty"`
	Mendable bool           `json:"mendable,omitempty"`
	Mended   bool           `json:"mended,omitempty"`
	Steps    []StepResult   `json:"steps"`
}

// StepResult is how a workflow's step ended, with the start of its output.
type StepResult struct {
	ID      string         `json:"id"`
	Label   i18n.Text      `json:"label"`
	Outcome events.Outcome `json:"outcome"`
	Output  string         `json:"output,omitempty"`
}
