package events

import "outrigger/shared/i18n"

// ByWorkflow drives a run through a workflow's steps, once for each set of parameters.
const ByWorkflow DriverKind = "workflow"

// ByCalledWorkflow drives a thread through the steps of a workflow that a model runs.
const ByCalledWorkflow DriverKind = "calledWorkflow"

// Landmark names an element in a way that outlasts the page: what it is, what it says, and where it stands.
type Landmark struct {
	Role string `json:"role"`
	Name string `json:"name"`
	// Context is the heading or the first words of its row, card or form.
	Context string `json:"context,omitempty"`
	// Partly lets the name and the context be part of longer ones, where nothing has them whole.
	Partly bool `json:"partly,omitempty"`
	// Varies means that the context may be one record's own words. It does not count on a page that lacks them.
	Varies bool `json:"varies,omitempty"`
}

// Errand is what a call does for a workflow's step.
type Errand string

const (
	// ToAct is the step's own call.
	ToAct Errand = "act"
	// ToCheck waits for the change that the step should cause.
	ToCheck Errand = "check"
	// ToJudge reads what the page says of the step's submission.
	ToJudge Errand = "judge"
	// ToLook shows the page to the model that mends the step.
	ToLook Errand = "look"
	// ToAskSecret asks the user for the first of Secrets.
	ToAskSecret Errand = "secret"
)

// ForWorkflow ties a call to a workflow's step.
type ForWorkflow struct {
	Step   string `json:"step"`
	Errand Errand `json:"errand"`
	// Targets stand in for the refs that the arguments lack.
	Targets []Landmark `json:"targets,omitempty"`
	// Secrets are the parameters whose stand-ins the arguments hold.
	Secrets []string `json:"secrets,omitempty"`
	// Mended means that the model chose the call's target, or the text to wait for.
	Mended bool `json:"mended,omitempty"`
	// Afresh means that the call takes over the tab of the pass before.
	Afresh bool `json:"afresh,omitempty"`
}

// Pass begins one run through a workflow's steps or, with an Outcome, ends it.
type Pass struct {
	// Index is that of the pass's parameters, from 0.
	Index int `json:"index"`
	// Key is what the workflow's key gave. It comes with the Outcome, which is Skipped if the key had been submitted before.
	Key string `json:"key,omitempty"`
	// Retry begins a row of the chat's batch anew, as it failed and changed nothing.
	Retry bool `json:"retry,omitempty"`
	// Again takes up a pass that ended, keeping the steps that succeeded. With Mend, the model may mend the next.
	Again bool `json:"again,omitempty"`
	Mend  bool `json:"mend,omitempty"`
	// Name is the workflow's, and Of the number of passes. They come with the Outcome.
	Name string `json:"name,omitempty"`
	Of   int    `json:"of,omitempty"`
	// Outcome is Succeeded, Failed, Refused, or Unknown if a change may or may not have happened.
	Outcome Outcome `json:"outcome,omitempty"`
	// Problem says where and why it stopped, and Mendable that a model might get past that.
	Problem  *i18n.Problem `json:"problem,omitempty"`
	Mendable bool          `json:"mendable,omitempty"`
	// NothingSent means that surely nothing was submitted. Rejected means that something was, and that the application refused it all.
	NothingSent bool `json:"nothingSent,omitempty"`
	Rejected    bool `json:"rejected,omitempty"`
	// Mended means that it succeeded with a step that the model mended.
	Mended bool          `json:"mended,omitempty"`
	Steps  []StepOutcome `json:"steps,omitempty"`
}

// StepOutcome is how one step of a pass ended. One that did not run is Skipped, and has no Call.
type StepOutcome struct {
	ID      string  `json:"id"`
	Outcome Outcome `json:"outcome"`
	Call    string  `json:"call,omitempty"`
}
