package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// A recording takes nothing more once it is past one of these.
const (
	MaxShownInputs  = 400
	MaxShownMinutes = 60
	MaxShownBytes   = 4 << 20
)

// ShowingPortName is the port by which a page that is being recorded keeps the worker up.
const ShowingPortName = "outrigger/showing"

// TeachingMethods record a job that the user does by hand. There is one recording at a time.
type TeachingMethods struct {
	// StartTeaching does nothing while there is one.
	StartTeaching    Method[TeachingStart, None] `json:"startTeaching"`
	GetTeaching      Method[None, Teaching]      `json:"getTeaching"`
	RemoveTaughtStep Method[TaughtRef, None]     `json:"removeTaughtStep"`
	// StopTeaching waits for the pages to settle. What was shown is kept until DiscardTeaching.
	StopTeaching    Method[None, Teaching]             `json:"stopTeaching"`
	DraftTaught     Method[TaughtReview, WorkflowText] `json:"draftTaught"`
	DiscardTeaching Method[None, None]                 `json:"discardTeaching"`
}

// TeachingStart names the tab in front of the user, if that shows a page.
type TeachingStart struct {
	Tab int `json:"tab,omitempty"`
}

// TeachingState is how far a recording has got.
type TeachingState string

// A Full recording stopped by itself, at a limit.
const (
	NotTeaching TeachingState = "off"
	Recording   TeachingState = "recording"
	Stopped     TeachingState = "stopped"
	Full        TeachingState = "full"
)

// Values lists the states.
func (TeachingState) Values() []string {
	return []string{string(NotTeaching), string(Recording), string(Stopped), string(Full)}
}

// Teaching is a recording as the panel shows it.
type Teaching struct {
	State TeachingState `json:"state"`
	Steps []TaughtStep  `json:"steps"`
	// Offers are the sign-ins that were typed and are not saved. Each has its password's step as its ID.
	Offers []SignInInfo `json:"offers,omitempty"`
}

// TaughtStep is a step in plain words.
type TaughtStep struct {
	ID    string    `json:"id"`
	Label i18n.Text `json:"label"`
	Value string    `json:"value,omitempty"`
}

// TaughtRef names a step.
type TaughtRef struct {
	ID string `json:"id"`
}

// TaughtReview holds the offers that the user took, under the names that they chose.
type TaughtReview struct {
	Save []SignInInfo `json:"save,omitempty"`
}

// ShowingTerms are what the worker records by.
type ShowingTerms struct {
	Tab   int                 `json:"tab,omitempty"`
	Sites settings.SiteFilter `json:"sites,omitzero"`
	// Files is whether pages that are local files are recorded.
	Files bool `json:"files,omitempty"`
}

// Showing is all that the worker holds of a recording.
type Showing struct {
	State        TeachingState `json:"state"`
	Observations []Observation `json:"observations"`
	// Removed are the IDs of the steps that the user took out.
	Removed []string `json:"removed,omitempty"`
}

// Observation is one thing that the user or a page did, with one of its pointers set or, if it was withdrawn, none.
// It replaces an earlier one with its ID.
type Observation struct {
	ID string `json:"id"`
	// At is when it began, in Unix milliseconds.
	At  float64 `json:"at"`
	Tab int     `json:"tab"`
	// Page is the tab's address, and Frame the origin of the document in it.
	Page  string `json:"page"`
	Frame string `json:"frame,omitempty"`
	// Target and Field are as they were before the input.
	Target *events.Landmark `json:"target,omitempty"`
	Field  *events.Field    `json:"field,omitempty"`

	Press   *ShownPress   `json:"press,omitempty"`
	Fill    *ShownFill    `json:"fill,omitempty"`
	Dialog  *ShownDialog  `json:"dialog,omitempty"`
	Copy    *ShownCopy    `json:"copy,omitempty"`
	Arrival *ShownArrival `json:"arrival,omitempty"`
	Request *ShownRequest `json:"request,omitempty"`
	Sight   *ShownSight   `json:"sight,omitempty"`
}

// ShownPress is a click or, with Key, a key that types nothing.
type ShownPress struct {
	Key string `json:"key,omitempty"`
	// Action and Modifiers are interact_element's.
	Action    string `json:"action,omitempty"`
	Modifiers string `json:"modifiers,omitempty"`
	// Of is the ID that a field's fill has, or would have, if the press is on that field or in what it opened.
	Of string `json:"of,omitempty"`
	// OnField means that it is on the field itself.
	OnField bool `json:"onField,omitempty"`
	// Plain means that the page lists no control there, and Blank that it is not on any words either.
	Plain bool `json:"plain,omitempty"`
	Blank bool `json:"blank,omitempty"`
}

// ShownFill is the value that a field came to have.
type ShownFill struct {
	// Element is equal for two fills of one field in one document. Since is when that field was first there.
	Element string  `json:"element"`
	Since   float64 `json:"since"`
	Value   string  `json:"value"`
	HTML    bool    `json:"html,omitempty"`
	// File means that Value is the name of one.
	File  bool `json:"file,omitempty"`
	Typed bool `json:"typed,omitempty"`
	// Beside means that the user only pressed something next to the field.
	Beside bool `json:"beside,omitempty"`
	// Masked, Boxes and Hints tell a secret: the field hides its text, or has a box for each character, and what its markup calls it.
	Masked bool   `json:"masked,omitempty"`
	Boxes  bool   `json:"boxes,omitempty"`
	Hints  string `json:"hints,omitempty"`
}

// ShownDialog is the user's answer to an alert, a confirm or a prompt.
type ShownDialog struct {
	Accepted bool   `json:"accepted"`
	Text     string `json:"text,omitempty"`
}

// ShownCopy is text that was selected or copied, and all the text of its page.
type ShownCopy struct {
	Text   string `json:"text"`
	Around string `json:"around"`
}

// ShownArrival says that the tab came to show its Page.
type ShownArrival struct {
	// Typed is the address that the user gave the browser. History is Back or Forward.
	Typed   string `json:"typed,omitempty"`
	History bool   `json:"history,omitempty"`
	// Opener is the tab whose page opened this one.
	Opener int `json:"opener,omitempty"`
}

// ShownRequest is a request that a page made. Status is 0 until it is answered.
type ShownRequest struct {
	Sent   HeldRequest `json:"sent"`
	Status int         `json:"status,omitempty"`
}

// ShownSight is what changed in a document or, with Whole, what a new one shows.
type ShownSight struct {
	Whole bool        `json:"whole,omitempty"`
	Title string      `json:"title,omitempty"`
	Lines []ShownLine `json:"lines"`
}

// ShownLine is a line of an action's report. Change is new, changed, moved or gone.
type ShownLine struct {
	Change  string `json:"change"`
	Text    string `json:"text"`
	Name    string `json:"name"`
	Control bool   `json:"control,omitempty"`
}
