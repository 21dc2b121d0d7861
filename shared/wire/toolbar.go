package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// ToolbarPortName is the runtime port of the selection toolbar. It runs in a web page's
// process, so this port carries only the messages of this file.
const ToolbarPortName = "outrigger-toolbar/1"

// The most that one request of the toolbar may hold.
const (
	MaxSelectionBytes = 200 << 10
	MaxQuestionBytes  = 20 << 10
)

// ToolbarSender is where a toolbar runs, as Chrome tells the worker. The toolbar has no say in it.
type ToolbarSender struct {
	Tab      int    `json:"tab"`
	Document string `json:"document"`
	// URL is the address of the toolbar's frame, and TabURL that of the page around it.
	URL    string `json:"url"`
	TabURL string `json:"tabUrl"`
	Title  string `json:"title"`
	// Locale is the browser's language.
	Locale string `json:"locale"`
}

// ToolbarVerb is what a toolbar can ask for.
type ToolbarVerb string

// The verbs. Each is safe to send again, except for a search.
const (
	LookVerb     ToolbarVerb = "look"
	BlockVerb    ToolbarVerb = "block"
	SearchVerb   ToolbarVerb = "search"
	AskVerb      ToolbarVerb = "ask"
	FollowVerb   ToolbarVerb = "follow"
	StopVerb     ToolbarVerb = "stop"
	ContinueVerb ToolbarVerb = "continue"
)

// Values lists the verbs.
func (ToolbarVerb) Values() []string {
	return []string{string(LookVerb), string(BlockVerb), string(SearchVerb), string(AskVerb), string(FollowVerb), string(StopVerb), string(ContinueVerb)}
}

// ToolbarRequest is a message from a toolbar. It is answered by a ToolbarPush with Done set.
type ToolbarRequest struct {
	Verb ToolbarVerb `json:"verb"`
	// Card tells a document's cards apart. The core derives the chat's ID from it and the sender.
	Card string `json:"card,omitempty"`
	// ID is the message's, as in Send.
	ID string `json:"id,omitempty"`
	// Action and Selection count in a card's first message only.
	Action    string `json:"action,omitempty"`
	Selection string `json:"selection,omitempty"`
	Question  string `json:"question,omitempty"`
	// Again asks the card's latest message once more, in its place.
	Again bool `json:"again,omitempty"`
}

// ToolbarPush is a message to a toolbar.
type ToolbarPush struct {
	Done    ToolbarVerb   `json:"done,omitempty"`
	Problem *i18n.Problem `json:"problem,omitempty"`
	Look    *ToolbarLook  `json:"look,omitempty"`
	Card    *CardUpdate   `json:"card,omitempty"`
	Draft   *Draft        `json:"draft,omitempty"`
	// Search and ShowChat are for the worker, which has Chrome search for a text, or the panel show a chat.
	Search   string `json:"search,omitempty"`
	ShowChat string `json:"showChat,omitempty"`
}

// ToolbarLook is all that a toolbar learns of the settings.
type ToolbarLook struct {
	// Appears is false where the bar is switched off or blocked. The context menu works even so.
	Appears   bool              `json:"appears"`
	IconsOnly bool              `json:"iconsOnly"`
	Shown     int               `json:"shown"`
	Actions   []ToolbarAction   `json:"actions"`
	Language  settings.Language `json:"language"`
	Theme     settings.Theme    `json:"theme"`
}

// ToolbarAction is a button. Its prompt stays in the core.
type ToolbarAction struct {
	ID    string    `json:"id"`
	Label i18n.Text `json:"label"`
}

// CardUpdate changes a result card. An entry replaces the one with its ID, or else goes last.
type CardUpdate struct {
	Reset   bool        `json:"reset,omitempty"`
	Entries []CardEntry `json:"entries,omitempty"`
	Running bool        `json:"running,omitempty"`
	// Waiting means that the gate asks, which only the panel can answer.
	Waiting bool `json:"waiting,omitempty"`
	// Left means that the chat has gone on in the panel. Nothing more of it is sent.
	Left bool `json:"left,omitempty"`
	// Deleted says that this is why it has left.
	Deleted bool `json:"deleted,omitempty"`
}

// CardEntry is a question, an answer, a notice or a problem.
type CardEntry struct {
	ID       string `json:"id"`
	Question string `json:"question,omitempty"`
	// Text is an answer's Markdown.
	Text      string          `json:"text,omitempty"`
	HTML      string          `json:"html,omitempty"`
	Citations []Citation      `json:"citations,omitempty"`
	Sources   []events.Source `json:"sources,omitempty"`
	FollowUps []string        `json:"followUps,omitempty"`
	Notice    *i18n.Text      `json:"notice,omitempty"`
	Problem   *i18n.Problem   `json:"problem,omitempty"`
}
