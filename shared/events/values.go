package events

import (
	"encoding/json"

	"outrigger/shared/reading"
)

// Call is a request to run a tool.
type Call struct {
	// ID is unique in its chat.
	ID   string `json:"id"`
	Tool string `json:"tool"`
	// Args is the text that the caller sent, which may not be valid JSON.
	Args string `json:"args"`
	// CutOff means that the model ran out of output tokens while it wrote Args. Such a call never runs.
	CutOff bool `json:"cutOff,omitempty"`
	// Workflow is set if a workflow made the call.
	Workflow *ForWorkflow `json:"workflow,omitempty"`
	// ByScript is set if a script made it, and gets data in place of text.
	ByScript bool `json:"byScript,omitempty"`
	// ContentID is a stored file that only this call needs.
	ContentID string `json:"contentId,omitempty"`
}

// Native is a reply in its provider's own form. Reasoning and signatures must go back unchanged.
type Native struct {
	// Source identifies the protocol and model that can read Data.
	Source string          `json:"source"`
	Data   json.RawMessage `json:"data"`
	// Masked means that the model had seen only masked text.
	Masked bool `json:"masked,omitempty"`
}

// Usage counts tokens. Cached and CacheWrite are parts of Input.
type Usage struct {
	Input  int `json:"input"`
	Cached int `json:"cached"`
	Output int `json:"output"`
	// CacheWrite is what the provider put in its cache, which some charge more for.
	CacheWrite int `json:"cacheWrite,omitempty"`
	// Estimated is true when a provider reported nothing and we counted.
	Estimated bool `json:"estimated,omitempty"`
	Requests  int  `json:"requests,omitempty"`
	// Cost covers the requests to models that have prices.
	Cost float64 `json:"cost,omitempty"`
}

// Plus returns the sum of both.
func (u Usage) Plus(other Usage) Usage {
	return Usage{
		Input: u.Input + other.Input, Cached: u.Cached + other.Cached, CacheWrite: u.CacheWrite + other.CacheWrite, Output: u.Output + other.Output,
		Estimated: u.Estimated || other.Estimated, Requests: u.Requests + other.Requests, Cost: u.Cost + other.Cost,
	}
}

// File points to an attachment or a screenshot in the browser's file store.
type File struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
	Size int    `json:"size"`
	// TextID is the stored text of an attachment, as TextSize bytes of UTF-8.
	TextID   string `json:"textId,omitempty"`
	TextSize int    `json:"textSize,omitempty"`
	// PictureID is the stored JPEG in which a model sees an attached image.
	PictureID string `json:"pictureId,omitempty"`
	// Unreadable is the readers' code for why an attachment has no text, and Gaps are what its text lacks.
	Unreadable string        `json:"unreadable,omitempty"`
	Gaps       []reading.Gap `json:"gaps,omitempty"`
	// SavedAs is the path of an attachment's copy in agentd's workspace.
	SavedAs string `json:"savedAs,omitempty"`
}

// Tab is a browser tab as it was at one moment.
type Tab struct {
	ID     int    `json:"id"`
	URL    string `json:"url"`
	Title  string `json:"title"`
	Active bool   `json:"active,omitempty"`
}

// Target is an element that a call acts on, as a person would name it.
type Target struct {
	Role string `json:"role"`
	Name string `json:"name"`
	// Secret marks a password field, whose value is never displayed.
	Secret bool `json:"secret,omitempty"`
	// Frame is the origin of the frame that holds it, unless that is the page itself.
	Frame string `json:"frame,omitempty"`
}

// Card is structured data that the panel draws beside a step. The model never sees it.
type Card struct {
	Kind string          `json:"kind"`
	Data json.RawMessage `json:"data"`
}

// NeedKind is a reason why the gate asks.
type NeedKind string

const (
	// NeedScope is a site or resource outside the chat's scope.
	NeedScope NeedKind = "scope"
	// NeedFlow is model-written text going to one site after a private read of another.
	NeedFlow NeedKind = "flow"
	// NeedChange is any change in Ask mode.
	NeedChange NeedKind = "change"
	// NeedSensitive is a sensitive call.
	NeedSensitive NeedKind = "sensitive"
	// NeedConsequence is an action that cannot simply be taken back.
	NeedConsequence NeedKind = "consequence"
	// NeedRisky is a command that asks whatever the settings say.
	NeedRisky NeedKind = "risky"
	// NeedRepeat is a change that may already have happened.
	NeedRepeat NeedKind = "repeat"
	// NeedMend is a workflow's change on a target that the model chose.
	NeedMend NeedKind = "mend"
	// NeedHint is the word of a server or a page, in Scope, that its tool in From only reads.
	NeedHint NeedKind = "hint"
	// NeedImage is an image that would reach a model while masking is on.
	NeedImage NeedKind = "image"
)

// Values lists the reasons.
func (NeedKind) Values() []string {
	return []string{string(NeedScope), string(NeedFlow), string(NeedChange), string(NeedSensitive), string(NeedConsequence), string(NeedRisky), string(NeedRepeat), string(NeedMend), string(NeedHint), string(NeedImage)}
}

// Need is one permission that a call lacks. A remembered Need is a grant.
type Need struct {
	Kind NeedKind `json:"kind"`
	// Scope is a site (host and port, without "www.") or "@" and a resource.
	Scope string `json:"scope,omitempty"`
	// From is the scope that a flow starts in.
	From string `json:"from,omitempty"`
	// Consequence and Likeness say which actions a NeedConsequence is for.
	Consequence Consequence `json:"consequence,omitempty"`
	Likeness    string      `json:"likeness,omitempty"`
}

// Lasting reports whether the need can be granted beyond one call.
func (n Need) Lasting() bool { return n.Kind == NeedScope || n.Kind == NeedHint || n.Kind == NeedFlow }

// Answer is the outcome of an approval.
type Answer string

// The user gives the first five. AllowAlike covers the like actions until the run ends or the user writes again.
const (
	AllowOnce   Answer = "once"
	AllowAlike  Answer = "alike"
	AllowChat   Answer = "chat"
	AllowAlways Answer = "always"
	Deny        Answer = "deny"
	NoAnswer    Answer = "timeout"
)

// Withdrawn closes an approval whose run ended or restarted. To the user it went unanswered.
const Withdrawn = NoAnswer

// Allows reports whether the answer lets the call run.
func (a Answer) Allows() bool {
	return a == AllowOnce || a == AllowAlike || a == AllowChat || a == AllowAlways
}

// Values lists the answers.
func (Answer) Values() []string {
	return []string{string(AllowOnce), string(AllowAlike), string(AllowChat), string(AllowAlways), string(Deny), string(NoAnswer)}
}

// Outcome is how a call ended.
type Outcome string

const (
	// Succeeded means that the call did what it says.
	Succeeded Outcome = "ok"
	// Failed means that the call reported an error.
	Failed Outcome = "failed"
	// Refused means that the gate or the user said no.
	Refused Outcome = "refused"
	// Skipped means that the call never started.
	Skipped Outcome = "skipped"
	// Unknown means that a change started and its result was lost.
	Unknown Outcome = "unknown"
)

// Values lists the outcomes.
func (Outcome) Values() []string {
	return []string{string(Succeeded), string(Failed), string(Refused), string(Skipped), string(Unknown)}
}

// Status is the state of a chat's latest run.
type Status string

// A chat is Waiting while an approval or a question is open, Paused while the user has
// taken over, and Interrupted when the browser closed in mid-run.
const (
	Idle        Status = "idle"
	Running     Status = "running"
	Waiting     Status = "waiting"
	Paused      Status = "paused"
	Done        Status = "done"
	Stopped     Status = "stopped"
	Errored     Status = "failed"
	Interrupted Status = "interrupted"
)

// Values lists the states.
func (Status) Values() []string {
	return []string{string(Idle), string(Running), string(Waiting), string(Paused), string(Done), string(Stopped), string(Errored), string(Interrupted)}
}
