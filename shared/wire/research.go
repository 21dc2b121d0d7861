package wire

import "outrigger/shared/events"

// MaxTopics bounds a research's plan.
const MaxTopics = 12

// ResearchItem is the progress of a research.
type ResearchItem struct {
	Phase  events.ResearchPhase `json:"phase"`
	Topics []events.Topic       `json:"topics,omitempty"`
	// Sources have no text.
	Sources []events.Source      `json:"sources,omitempty"`
	Skipped []events.SkippedPage `json:"skipped,omitempty"`
	Cut     events.ResearchCut   `json:"cut,omitempty"`
	Tokens  int                  `json:"tokens"`
	// Running is false once its run has ended, finished or not.
	Running bool `json:"running,omitempty"`
}

// SteerAction is what the user wants of a research that waits.
type SteerAction string

// The actions.
const (
	Continue    SteerAction = "continue"
	Redirect    SteerAction = "redirect"
	AddQuestion SteerAction = "add"
	FinishNow   SteerAction = "finish"
)

// Values lists the actions.
func (SteerAction) Values() []string {
	return []string{string(Continue), string(Redirect), string(AddQuestion), string(FinishNow)}
}

// Steering answers a research's question, as JSON. Any other text redirects.
type Steering struct {
	Action SteerAction `json:"action"`
	Text   string      `json:"text,omitempty"`
	// Topics, if set, replace the open ones.
	Topics []string `json:"topics,omitempty"`
}

// Visit is what the browser found at an address. The core decides what to make of it.
type Visit struct {
	// Status is 0 if no answer came. IP is the address that answered, which may be a proxy's.
	Status int    `json:"status"`
	IP     string `json:"ip,omitempty"`
	// Private means that nothing was sent, as the name led to a private address.
	Private bool   `json:"private,omitempty"`
	Title   string `json:"title,omitempty"`
	// Text is empty for a file that cannot be read.
	Text string `json:"text,omitempty"`
	// These say that the page has a password field, a CAPTCHA's markup, and scripts or a refresh.
	Password bool   `json:"password,omitempty"`
	Captcha  bool   `json:"captcha,omitempty"`
	Scripted bool   `json:"scripted,omitempty"`
	Links    []Link `json:"links,omitempty"`
}

// Link is one of a results page.
type Link struct {
	URL string `json:"url"`
	// Headed means that it is in a heading, or holds one.
	Headed bool `json:"headed,omitempty"`
	// Snippet is the text that the page shows with it.
	Title   string `json:"title,omitempty"`
	Snippet string `json:"snippet,omitempty"`
}
