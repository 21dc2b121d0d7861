package wire

import (
	"encoding/json"

	"outrigger/shared/events"
	"outrigger/shared/reading"
	"outrigger/shared/settings"
)

// BrowserCall asks extension/tools to prepare or run a call.
type BrowserCall struct {
	// ID names this attempt, for cancelling it.
	ID string `json:"id"`
	// Chat keeps apart what each chat last saw of a page, and each chat's tab group.
	Chat string `json:"chat"`
	// Title names the chat's tab group.
	Title string `json:"title"`
	Tool  string `json:"tool"`
	// Args passed the catalog's check. An Address parameter is an absolute http(s) URL.
	Args json.RawMessage `json:"args"`
	// Tab is the tab that the gate judged. A run must fail, having done nothing, if the tab
	// has since left that origin. For a call on no tab it is the working tab, if there is one.
	Tab *events.Tab `json:"tab,omitempty"`
	// Targets are what Prepare found and the user approved. A run must fail, having done
	// nothing, if the arguments now name something else.
	Targets []events.Target `json:"targets,omitempty"`
	// Approved, if set, is the Digest of what was foreseen when the user was asked. A run must fail likewise if that has changed.
	Approved string `json:"approved,omitempty"`
	// Find, if set, names the targets in place of the arguments. Each must fit exactly one element.
	Find []events.Landmark `json:"find,omitempty"`
	// Shown are the targets that the user was asked about. They stand in for refs to a page that has been loaded again since.
	Shown []events.Landmark `json:"shown,omitempty"`
	// Confine, if set, is the only site whose pages the tab may load during the call.
	Confine string `json:"confine,omitempty"`
	// Afresh has a navigation leave the page whatever it asks, as that is only what a workflow's last pass left there.
	Afresh bool `json:"afresh,omitempty"`
	// Guarded has the page's requests held for the core, each of which ends Run with a reply that has only Held.
	Guarded bool `json:"guarded,omitempty"`
	// Submits is the form that was foreseen, for where its request cannot be held.
	Submits *Form `json:"submits,omitempty"`
	// Ruling, if set, goes on with the call of this ID that ended so.
	Ruling *Ruling `json:"ruling,omitempty"`
	// SignIns are typed in place of their stand-ins.
	SignIns []SignInEntry `json:"signIns,omitempty"`
	// File is the one that the call names. One of the workspace has no ID until the call runs.
	File *events.File `json:"file,omitempty"`
	// MaxTokens is where the core would cut the reply. A tool pages its output to stay below it.
	MaxTokens int `json:"maxTokens"`
	// ForScript asks for the reply's Value in place of its Data. Nothing is then paged.
	ForScript bool `json:"forScript,omitempty"`
	// ShowsImages is set if the reply's Image would reach a model.
	ShowsImages bool `json:"showsImages,omitempty"`
	// MaxSeconds is when the core would end the call. A tool that works through a long list stops before then.
	MaxSeconds float64 `json:"maxSeconds,omitempty"`
	// RunStartedAt is in Unix milliseconds.
	RunStartedAt int64 `json:"runStartedAt"`
	// Sites says which frames and which entries of the history a tool must leave out.
	Sites settings.SiteFilter `json:"sites,omitzero"`
}

// Prepared is what a change would act on. Preparing touches nothing.
type Prepared struct {
	// Targets has one entry for each element that the arguments name, in their order.
	Targets []events.Target `json:"targets,omitempty"`
	// Landmarks are the same elements, as a workflow would store them.
	Landmarks []events.Landmark `json:"landmarks,omitempty"`
	// Fields, if any, has an entry for each of Landmarks.
	Fields   []events.Field `json:"fields,omitempty"`
	Foreseen *Foreseen      `json:"foreseen,omitempty"`
	// Failure ends the call before it starts: no such element, several of them, a closed page.
	Failure *BrowserResult `json:"failure,omitempty"`
}

// Document is what extension/documents made of a file, with one field set.
type Document struct {
	Text string `json:"text"`
	// PictureID is a stored JPEG.
	PictureID  string `json:"pictureId"`
	Unreadable string `json:"unreadable"`
	// Gaps go with Text.
	Gaps []reading.Gap `json:"gaps,omitempty"`
}

// TableTask says what to turn a stored blob into: the JSON of its "rows", or, from JSON, the "file" that Name calls for.
// A "batch" is the JSON of a BatchSheet, for a workflow with these Parameters.
type TableTask struct {
	To    string `json:"to"`
	Name  string `json:"name"`
	Sheet string `json:"sheet,omitempty"`

	Parameters []string `json:"parameters,omitempty"`
	Encoding   string   `json:"encoding,omitempty"`
}

// Converted is the stored outcome of a TableTask, or why there is none.
type Converted struct {
	File *events.File `json:"file,omitempty"`
	Rows int          `json:"rows,omitempty"`
	// Note says what was changed or left out.
	Note string `json:"note,omitempty"`
	// Refused names the cause and the next step. It may quote a file that was read.
	Refused string `json:"refused,omitempty"`
}

// MaxDownloadBytes is the largest download that becomes a file of the chat.
const MaxDownloadBytes = 50 << 20

// Download is a file on its way to the user's Downloads folder.
type Download struct {
	Name string `json:"name"`
	// URL is where its bytes came from, after any redirects.
	URL string `json:"url"`
	// File is its stored copy, if one could be made.
	File     *events.File `json:"file,omitempty"`
	TooLarge bool         `json:"tooLarge,omitempty"`
}

// BrowserResult is a tool's reply.
type BrowserResult struct {
	Failed bool `json:"failed,omitempty"`
	// Text is in our own words. It never quotes a page.
	Text string `json:"text"`
	// Data is everything that came from a page, server or other outside source. The core marks
	// it as data, and withholds it (with Image and Card) if URL is outside the chat's scope.
	Data string `json:"data,omitempty"`
	// Value is outside data for a script: any JSON, uncut. It is withheld where Data would be.
	Value json.RawMessage `json:"value,omitempty"`
	// Made are stored files that join the chat's. Their source counts as read.
	Made []events.File `json:"made,omitempty"`
	// Downloads are those that the call set off. The core moves the ones that the chat may read to Made.
	Downloads []Download `json:"downloads,omitempty"`
	// Sources are outside text that an answer can cite. They follow Data, and are withheld with it.
	Sources []events.Source `json:"sources,omitempty"`
	// URL is the top-level address that Data came from, read after Data was.
	URL string `json:"url,omitempty"`
	// Hint follows Data, in our own words: how to get the rest.
	Hint string `json:"hint,omitempty"`
	// Partial is true when Data is only a part of what there is.
	Partial bool `json:"partial,omitempty"`
	// Gaps are what Data lacks of a file.
	Gaps []reading.Gap `json:"gaps,omitempty"`
	// WorkingTab, if set, is the tab that later calls default to.
	WorkingTab int `json:"workingTab,omitempty"`
	// OpenedTabs are the tabs that this call brought into being.
	OpenedTabs []int `json:"openedTabs,omitempty"`
	// Image is shown to the model.
	Image *events.File `json:"image,omitempty"`
	Card  *events.Card `json:"card,omitempty"`
	// Undo, if set, is a call that takes this change back, for when a plan rolls back.
	Undo *events.Undo `json:"undo,omitempty"`
	// Visit is the reply of a tool that reads for a research.
	Visit *Visit `json:"visit,omitempty"`
	// TabClosed means that the tab went before the page had settled.
	TabClosed bool `json:"tabClosed,omitempty"`
	// Held is a request that waits for a Ruling.
	Held *HeldRequest `json:"held,omitempty"`
	// Redirect holds new arguments for the same tool. The core gates them and calls again.
	Redirect json.RawMessage `json:"redirect,omitempty"`
}
