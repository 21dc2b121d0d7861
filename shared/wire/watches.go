package wire

import "outrigger/shared/i18n"

// WatchMethods keep the list of watched pages.
type WatchMethods struct {
	ListWatches Method[None, Watches] `json:"listWatches"`
	// AddWatch does nothing if there is one with that ID. The first check follows at once.
	AddWatch Method[NewWatch, None] `json:"addWatch"`
	// EditWatch starts from a new baseline if the address, the part or the condition changes.
	EditWatch   Method[NewWatch, None]   `json:"editWatch"`
	PauseWatch  Method[WatchPause, None] `json:"pauseWatch"`
	DeleteWatch Method[WatchRef, None]   `json:"deleteWatch"`
	// CheckWatch answers when the check is over, and leaves the watch's times as they are.
	CheckWatch   Method[WatchRef, Watch]        `json:"checkWatch"`
	WatchHistory Method[WatchRef, WatchHistory] `json:"watchHistory"`
}

// ConditionKind says when a watch alerts.
type ConditionKind string

// The kinds of condition. Only WhenJudged, which is in plain words, needs a model.
const (
	WhenChanged  ConditionKind = "changes"
	WhenContains ConditionKind = "contains"
	WhenLacks    ConditionKind = "lacks"
	WhenAbove    ConditionKind = "above"
	WhenBelow    ConditionKind = "below"
	WhenJudged   ConditionKind = "words"
)

// Values lists the kinds.
func (ConditionKind) Values() []string {
	return []string{string(WhenChanged), string(WhenContains), string(WhenLacks), string(WhenAbove), string(WhenBelow), string(WhenJudged)}
}

// WatchCondition is what the user waits for.
type WatchCondition struct {
	Kind ConditionKind `json:"kind"`
	// Text is the words to look for, or the condition itself. For a number, it is the words before it, if any.
	Text   string  `json:"text,omitempty"`
	Number float64 `json:"number,omitempty"`
}

// WatchedPart is an element that the user picked.
type WatchedPart struct {
	// Selectors has one for the document, then one for each shadow root on the way.
	Selectors []string `json:"selectors"`
	// Row is the words by which its row is known among others like it, so that it is followed when they move.
	Row string `json:"row,omitempty"`
	// Sample is the start of its text when it was picked.
	Sample string `json:"sample"`
}

// NewWatch is what the user filled in. The page makes up the ID.
type NewWatch struct {
	ID string `json:"id"`
	// Name is the site's, if it is empty.
	Name string `json:"name"`
	URL  string `json:"url"`
	// Part is nil for the page's main content.
	Part      *WatchedPart   `json:"part,omitempty"`
	Condition WatchCondition `json:"condition"`
	Timing    Timing         `json:"timing"`
}

// Watch is a stored format: fields are only ever added.
type Watch struct {
	Given  NewWatch `json:"given"`
	Paused bool     `json:"paused,omitempty"`
	// Next, Checked and Alerted are in Unix milliseconds, and 0 for never.
	Next    int64 `json:"next,omitempty"`
	Checked int64 `json:"checked,omitempty"`
	Alerted int64 `json:"alerted,omitempty"`
	// Met is whether the condition held when it was last judged.
	Met bool `json:"met,omitempty"`
	// Problem is why the last check could not tell.
	Problem *i18n.Problem `json:"problem,omitempty"`
	// Requests and Tokens count what its condition has cost.
	Requests int `json:"requests,omitempty"`
	Tokens   int `json:"tokens,omitempty"`
}

// Watches are in the order in which they were added.
type Watches struct {
	List []Watch `json:"list"`
}

// WatchRef names a watch.
type WatchRef struct {
	ID string `json:"id"`
}

// WatchPause pauses a watch, or lets it go on.
type WatchPause struct {
	ID     string `json:"id"`
	Paused bool   `json:"paused"`
}

// WatchHistory has the newest first.
type WatchHistory struct {
	Entries []WatchEntry `json:"entries"`
}

// WatchEntry is a check that found something. It is a stored format.
type WatchEntry struct {
	At      int64     `json:"at"`
	Message i18n.Text `json:"message"`
	// Alert is set if the user was told, and Failed if the check could not tell.
	Alert  bool `json:"alert,omitempty"`
	Failed bool `json:"failed,omitempty"`
	// Diff has lines that start with "-", "+" or a space. More counts those left out.
	Diff []string `json:"diff,omitempty"`
	More int      `json:"more,omitempty"`
}

// PageRequest asks the browser to load a watched page.
type PageRequest struct {
	URL  string       `json:"url"`
	Part *WatchedPart `json:"part,omitempty"`
	// Expected is how many lines it had, and Patient has it wait longer for late content.
	Expected int  `json:"expected"`
	Patient  bool `json:"patient"`
}

// PageReading is what one load of a watched page showed.
type PageReading struct {
	// URL is where it ended up.
	URL    string `json:"url"`
	Status int    `json:"status"`
	// Error is the browser's, if the page did not load.
	Error string `json:"error,omitempty"`
	// Lines mark each stretch that the markup calls a time or a timer with ⟦ and ⟧.
	Lines []string `json:"lines"`
	// Password, Captcha and SignInLink say what the page shows, and Missing that the part is not on it.
	Password   bool `json:"password,omitempty"`
	Captcha    bool `json:"captcha,omitempty"`
	SignInLink bool `json:"signInLink,omitempty"`
	Missing    bool `json:"missing,omitempty"`
	// At is in Unix milliseconds, and Offset is the local time's, in minutes east of UTC.
	At     int64 `json:"at"`
	Offset int   `json:"offset"`
}
