// Package events declares the journal's entries. It is a stored format: add
// fields and kinds, and never rename or reuse one.
package events

import (
	"encoding/json"
	"slices"

	"outrigger/shared/i18n"
	"outrigger/shared/reading"
	"outrigger/shared/settings"
)

// Format is the version of the events that this build writes.
const Format = 1

// Event is one entry of a chat's journal, with exactly one of its pointers set. Each pointer has a [Kind].
type Event struct {
	// Seq counts from 1 with no gaps.
	Seq int `json:"seq"`
	// At is in Unix milliseconds.
	At int64 `json:"at"`
	// Thread is the conversation with a model that the event belongs to; "" is the user's own.
	Thread string `json:"thread,omitempty"`

	Created   *Created   `json:"created,omitempty"`
	Message   *Message   `json:"message,omitempty"`
	Started   *Started   `json:"started,omitempty"`
	Delivered *Mark      `json:"delivered,omitempty"`
	Offered   *Offered   `json:"offered,omitempty"`
	Note      *Note      `json:"note,omitempty"`
	Reply     *Reply     `json:"reply,omitempty"`
	Asked     *Asked     `json:"asked,omitempty"`
	Answered  *Answered  `json:"answered,omitempty"`
	Intent    *Intent    `json:"intent,omitempty"`
	Result    *Result    `json:"result,omitempty"`
	Counted   *Counted   `json:"counted,omitempty"`
	Compacted *Compacted `json:"compacted,omitempty"`
	StopAsked *Mark      `json:"stopAsked,omitempty"`
	Ended     *Ended     `json:"ended,omitempty"`

	Configured *settings.ChatOptions `json:"configured,omitempty"`
	Helped     *Helped               `json:"helped,omitempty"`
	Reviewed   *Review               `json:"reviewed,omitempty"`
	Spawned    *Spawned              `json:"spawned,omitempty"`
	Finished   *Finished             `json:"finished,omitempty"`
	TakenOver  *Mark                 `json:"takenOver,omitempty"`
	HandedBack *Mark                 `json:"handedBack,omitempty"`

	Titled  *Titled  `json:"titled,omitempty"`
	Shelved *Shelved `json:"shelved,omitempty"`
	Pinned  *Pinned  `json:"pinned,omitempty"`
	Rewound *Rewound `json:"rewound,omitempty"`
	Copied  *Copied  `json:"copied,omitempty"`

	Reverted *Reverted `json:"reverted,omitempty"`

	Handed   *Handed `json:"handed,omitempty"`
	Reported *Report `json:"reported,omitempty"`

	Pass *Pass `json:"pass,omitempty"`

	Research *Research `json:"research,omitempty"`

	Briefed      *Briefing     `json:"briefed,omitempty"`
	Remembered   *Remembered   `json:"remembered,omitempty"`
	Unremembered *Unremembered `json:"unremembered,omitempty"`
	Receipt      *Receipt      `json:"receipt,omitempty"`
	Confirmed    *Confirmed    `json:"confirmed,omitempty"`
}

// NeedsNewerBuild reports whether the event announces a format that this build cannot read.
func (e Event) NeedsNewerBuild() bool { return e.Created != nil && e.Created.Format > Format }

// Mark is an event that carries nothing but its time.
type Mark struct{}

// Created opens every journal. A build of a later format adds another before it appends.
type Created struct {
	Format int `json:"format"`
}

// Message is what the user sent. It waits in an inbox until Started, Delivered or
// Ended, so that it never lands between a request and its reply.
type Message struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	// Context follows Text to the model: the date, the page and the attachments.
	Context     string `json:"context,omitempty"`
	Tab         *Tab   `json:"tab,omitempty"`
	Attachments []File `json:"attachments,omitempty"`
	// Scopes join the chat's scope.
	Scopes []string `json:"scopes,omitempty"`
	// Reads are made by the core, and their results join the message.
	Reads []Call `json:"reads,omitempty"`
	// Look is set if the user chose whether the page's outline goes with it. If one does, it is the first of Reads.
	Look Look `json:"look,omitempty"`
	// Tabs are those that the user attached.
	Tabs []Tab `json:"tabs,omitempty"`
	// Servers are the IDs of the MCP servers that the user picked.
	Servers []string `json:"servers,omitempty"`
	// Skill is the one that the user picked.
	Skill string `json:"skill,omitempty"`
	// Research marks a question for deep research.
	Research bool `json:"research,omitempty"`
	// Aside marks a message from the selection toolbar, which is answered without tools.
	Aside bool `json:"aside,omitempty"`
	// Selection is the page's text that it is about. The model gets it in Context, as data.
	Selection string `json:"selection,omitempty"`
	// Page is the address of the page that the selection is from.
	Page string `json:"page,omitempty"`
}

// Cause is why a run started.
type Cause string

const (
	// ByMessage starts a new task.
	ByMessage Cause = "message"
	// ByResume takes up the last task at the user's wish.
	ByResume Cause = "resume"
	// ByRestart continues a run whose worker was stopped.
	ByRestart Cause = "restart"
)

// Started begins or continues a run.
type Started struct {
	Cause Cause `json:"cause"`
	// Session identifies the browser process. Tab IDs mean nothing in another.
	Session string `json:"session"`
	// Tab, if set, becomes the working tab.
	Tab *Tab `json:"tab,omitempty"`
	// Driver, if set, makes the run's calls in place of a model. A restart or a resume keeps the run's own.
	Driver *Driver `json:"driver,omitempty"`
	// Unattended is set for a scheduled run. A restart keeps it; a resume is the user's doing, and does not.
	Unattended *Unattended `json:"unattended,omitempty"`
}

// DriverKind is a way to run without a model.
type DriverKind string

// Lent runs take their calls from an outside agent.
const Lent DriverKind = "lent"

// Driver is what decides a driven run.
type Driver struct {
	Kind DriverKind `json:"kind"`
	// Name is what the user knows it as.
	Name string `json:"name"`
	// Data is the kind's own.
	Data json.RawMessage `json:"data,omitempty"`
}

// Is reports whether there is a driver, and of that kind.
func (d *Driver) Is(kind DriverKind) bool { return d != nil && d.Kind == kind }

// Offered records the request prefix, which thereby survives restarts and upgrades.
type Offered struct {
	// System, if set, replaces the system prompt.
	System string `json:"system,omitempty"`
	// Tools go after those already offered.
	Tools []ToolSpec `json:"tools,omitempty"`
	// For is the round whose needs the tools were preselected for.
	For int `json:"for,omitempty"`
}

// ToolSpec is a tool as the model was told of it.
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"parameters"`
}

// Note is something that the core tells the model.
type Note struct {
	Text string `json:"text"`
	// Shown, if set, tells the user.
	Shown *i18n.Text `json:"shown,omitempty"`
	// Retry sends the task back for another try, in which no change made so far may be made again.
	Retry bool `json:"retry,omitempty"`
	// Restored is set by the restore of a backup. The task may have gone on since, so it cannot be resumed from here.
	Restored bool `json:"restored,omitempty"`
	// Scopes join the chat's scope.
	Scopes []string `json:"scopes,omitempty"`
	// Deferred is set when an outside agent is told to wait for a call's result, and again when it gets it.
	Deferred *Deferred `json:"deferred,omitempty"`
}

// Deferred is an outside agent's call whose result it has to pick up.
type Deferred struct {
	Call string `json:"call"`
	// PickedUpBy is the later call that was given the result.
	PickedUpBy string `json:"pickedUpBy,omitempty"`
}

// Exchange describes one request to a model.
type Exchange struct {
	Model string `json:"model"`
	// Day is the user's local date, as 2006-01-02.
	Day         string          `json:"day"`
	Temperature *float64        `json:"temperature,omitempty"`
	Effort      settings.Effort `json:"effort,omitempty"`
	Millis      int64           `json:"millis"`
	Usage       Usage           `json:"usage"`
	Messages    int             `json:"messages"`
	Tools       int             `json:"tools"`
	// Size is our upper bound on the request's tokens, Limit the most that it was allowed.
	Size   int `json:"size"`
	Limit  int `json:"limit"`
	Window int `json:"window"`
	// Sent names the request's body in the audit trail.
	Sent string `json:"sent,omitempty"`
	// Unmasked are the values, by placeholder, that the reply names and that no earlier event holds.
	Unmasked map[string]string `json:"unmasked,omitempty"`
}

// Reply is the model's answer to one request, or with no Exchange, what a driver says and calls.
type Reply struct {
	Text      string   `json:"text,omitempty"`
	Reasoning string   `json:"reasoning,omitempty"`
	Calls     []Call   `json:"calls,omitempty"`
	Native    *Native  `json:"native,omitempty"`
	Exchange  Exchange `json:"exchange"`
	// Truncated means that the model ran out of output tokens.
	Truncated bool `json:"truncated,omitempty"`
	// Filtered means that the provider's content filter ended it, or that the model refused.
	Filtered bool `json:"filtered,omitempty"`
	// Abandoned means that Text is what had streamed in when the run ended.
	Abandoned bool `json:"abandoned,omitempty"`
	// FollowUps are what the model suggests asking next, after an aside.
	FollowUps []string `json:"followUps,omitempty"`
}

// Action is a call in plain words, as the user saw it.
type Action struct {
	Label i18n.Text `json:"label"`
	// Where is the site that it acts on.
	Where   string   `json:"where,omitempty"`
	Details []string `json:"details,omitempty"`
	Targets []Target `json:"targets,omitempty"`
	// Risk says why a command needs confirmation, or that a write replaces a file.
	Risk *i18n.Text `json:"risk,omitempty"`
	// Consequence is set if it cannot simply be taken back.
	Consequence Consequence `json:"consequence,omitempty"`
	// Confirms means that it answers the page's own question about the action before it.
	Confirms bool `json:"confirms,omitempty"`
}

// Asked opens an approval or a question. A later Asked for the same call replaces it.
type Asked struct {
	Call   string `json:"call"`
	Action Action `json:"action"`
	Needs  []Need `json:"needs"`
	// Deadline is 0 if it waits until it is answered.
	Deadline int64     `json:"deadline"`
	Question *Question `json:"question,omitempty"`
	// Values are what the action would send.
	Values  []SentValue `json:"values,omitempty"`
	Outlook Outlook     `json:"outlook,omitzero"`
	// Holds means that a request of the page's is held until the answer comes, so the tab must not be let go of.
	Holds bool `json:"holds,omitempty"`
	// Image is the one that needs approval.
	Image *File `json:"image,omitempty"`
	// Address is where the call would go, if it names one.
	Address string `json:"address,omitempty"`
	// Page is the address of the page that it would act on, and Landmarks find its targets if that is loaded again.
	Page      string     `json:"page,omitempty"`
	Landmarks []Landmark `json:"landmarks,omitempty"`
}

// Question is what the model asks the user, in its own words.
type Question struct {
	Text    string   `json:"text"`
	Options []string `json:"options,omitempty"`
	// Recommended is an index into Options, or -1.
	Recommended int `json:"recommended"`
	// Secret means that Text names a workflow's secret parameter. The answer is not journalled.
	Secret bool `json:"secret,omitempty"`
	// Research is set if a research waits, at its plan or after the topic in Text. Options are then the open topics.
	Research ResearchPhase `json:"research,omitempty"`
}

// Answered closes the approval that the event numbered Asked opened.
type Answered struct {
	Asked  int    `json:"asked"`
	Answer Answer `json:"answer"`
	// Text answers a question.
	Text string `json:"text,omitempty"`
}

// Intent is committed before a change runs. A call with an Intent never runs again.
type Intent struct {
	Call   string `json:"call"`
	Action Action `json:"action"`
	// Tab is where the change is made.
	Tab int `json:"tab,omitempty"`
	// Fingerprint is equal for two calls that do the same thing. An idempotent change has none.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Form is equal for two inputs that submit the same form with the same values, whichever their tools.
	Form string `json:"form,omitempty"`
	// Reads marks a foreign tool that claims to change nothing. The claim is not trusted with a second run.
	Reads bool `json:"reads,omitempty"`
	// Page is the tab's address, and Landmarks are how a workflow would find the targets again.
	Page      string     `json:"page,omitempty"`
	Landmarks []Landmark `json:"landmarks,omitempty"`
	// Fields, if any, has an entry for each of Landmarks.
	Fields []Field `json:"fields,omitempty"`
}

// Prints returns those by which a repeat of the change is known.
func (i *Intent) Prints() []string {
	if i == nil {
		return nil
	}
	return slices.DeleteFunc([]string{i.Fingerprint, i.Form}, func(print string) bool { return print == "" })
}

// Result ends a call.
type Result struct {
	Call    string  `json:"call"`
	Outcome Outcome `json:"outcome"`
	// Text is what the model is told.
	Text   string `json:"text"`
	Millis int64  `json:"millis,omitempty"`
	// URL is the page that Text quotes, and Partial whether there is more of it.
	URL     string `json:"url,omitempty"`
	Partial bool   `json:"partial,omitempty"`
	// Gaps are what Text lacks of a file, and Sight what became of Image.
	Gaps  []reading.Gap `json:"gaps,omitempty"`
	Sight Sight         `json:"sight,omitempty"`
	// Private are the scopes whose text the result holds, less public sources of a research.
	Private    []string `json:"private,omitempty"`
	WorkingTab int      `json:"workingTab,omitempty"`
	OpenedTabs []int    `json:"openedTabs,omitempty"`
	Image      *File    `json:"image,omitempty"`
	Card       *Card    `json:"card,omitempty"`
	// ImageAnswer is set if the user was asked whether a model may see Image.
	ImageAnswer Answer `json:"imageAnswer,omitempty"`
	// Source is the scope that Text quotes where that is no page: local files, or an MCP server.
	Source string `json:"source,omitempty"`
	// Length is the characters of outside text that the tool returned, before any cut.
	Length int `json:"length,omitempty"`
	// Cached means that the read was answered from the cache.
	Cached bool `json:"cached,omitempty"`
	// Undo is a call that would take the change back.
	Undo *Undo `json:"undo,omitempty"`
	// File is what the call changed in a workspace.
	File *FileChange `json:"file,omitempty"`
	// Value is what a script is given. A large one is in the stored file ValueID, until the script has ended.
	Value   json.RawMessage `json:"value,omitempty"`
	ValueID string          `json:"valueId,omitempty"`
	// Caveat is what the tool said of that value, which the script is not given and its model should be.
	Caveat string `json:"caveat,omitempty"`
	// Made are the files that the call added to the chat's.
	Made []File `json:"made,omitempty"`
	// Withheld are the IDs of files that the call stored and the model was not given. They go when the chat does.
	Withheld []string `json:"withheld,omitempty"`
	// Sources are those that the chat did not have yet.
	Sources []Source `json:"sources,omitempty"`
	// Gathered is set in a research.
	Gathered *Gathered `json:"gathered,omitempty"`
}

// ShownImage returns the image, unless the user has withheld it from models.
func (r *Result) ShownImage() *File {
	if r.ImageAnswer != "" && !r.ImageAnswer.Allows() {
		return nil
	}
	return r.Image
}

// Confirmed means that the user has saved what a call proposed. Card shows it as it was saved, in place of the result's.
type Confirmed struct {
	Call string `json:"call"`
	Card Card   `json:"card"`
}

// Counted keeps exact token counts, by the Seq that opened each round, so that none is counted twice.
type Counted struct {
	Rounds map[int]int `json:"rounds"`
}

// Compacted changes what the model is sent. The transcript keeps everything.
type Compacted struct {
	// Dropped are rounds, by Seq. Summary takes the place of the last of them.
	Dropped []int  `json:"dropped,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Shortened replaces the texts of parts of rounds, by the parts' IDs.
	Shortened map[string]string `json:"shortened,omitempty"`
	// Ceiling, if set, lowers the budget for the rest of the run, after the provider refused a request.
	Ceiling int `json:"ceiling,omitempty"`
}

// Ended closes a run. Calls that are still open are settled when the next run starts.
type Ended struct {
	Status  Status        `json:"status"`
	Problem *i18n.Problem `json:"problem,omitempty"`
}
