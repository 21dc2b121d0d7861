package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/reading"
	"outrigger/shared/settings"
)

// Chats is a list of chats, in no order.
type Chats struct {
	List []ChatInfo `json:"list"`
	// Purged are the IDs of chats that no longer exist.
	Purged []string `json:"purged,omitempty"`
}

// ChatInfo is a chat's line in the list. Times here are Unix milliseconds.
type ChatInfo struct {
	ID        string        `json:"id"`
	Title     string        `json:"title"`
	UpdatedAt int64         `json:"updatedAt"`
	Status    events.Status `json:"status"`
	// Shelf is unset for a listed chat. ShelvedAt is when it was put on another.
	Shelf     events.Shelf `json:"shelf,omitempty"`
	ShelvedAt int64        `json:"shelvedAt,omitempty"`
	// Pins are the Seqs of its bookmarked messages, which as text are their items' IDs.
	Pins []int `json:"pins,omitempty"`
	// Tops are those of Pins that stay at the head of the list of bookmarks.
	Tops []int `json:"tops,omitempty"`
	// Driver is that of the latest run, without its Data.
	Driver *events.Driver `json:"driver,omitempty"`
	// Unattended means that a schedule started the run that is under way.
	Unattended bool `json:"unattended,omitempty"`
	// Replaced means that an edit or a regeneration has taken messages out of it.
	Replaced bool `json:"replaced,omitempty"`
	// Purging is all that is stored here of a chat that is being deleted for good. No page is sent such a line.
	Purging bool `json:"purging,omitempty"`
}

// ChatUpdate changes the watched chat. An item replaces the one with its ID, or else goes last.
type ChatUpdate struct {
	Chat string `json:"chat"`
	// Reset means that Items replaces the transcript. Earlier then says that it is only its latest part.
	Earlier bool          `json:"earlier,omitempty"`
	Reset   bool          `json:"reset,omitempty"`
	Items   []Item        `json:"items,omitempty"`
	Status  events.Status `json:"status"`
	// Resumable offers the Resume button.
	Resumable bool                 `json:"resumable,omitempty"`
	Usage     events.Usage         `json:"usage"`
	Context   Context              `json:"context"`
	Options   settings.ChatOptions `json:"options"`
}

// Pressure is how close a chat is to its token budget.
type Pressure string

// The levels of pressure.
const (
	Safe     Pressure = "safe"
	Warning  Pressure = "warning"
	Critical Pressure = "critical"
)

// Values lists the levels.
func (Pressure) Values() []string { return []string{string(Safe), string(Warning), string(Critical)} }

// Context feeds the context meter: the latest request used Used of the Limit that a request may have.
type Context struct {
	Used     int      `json:"used"`
	Limit    int      `json:"limit"`
	Window   int      `json:"window"`
	Pressure Pressure `json:"pressure"`
}

// Item is one entry of a transcript, with one of its pointers set.
type Item struct {
	ID string `json:"id"`
	At int64  `json:"at"`
	// Seq is the event that the item began with.
	Seq int `json:"seq,omitempty"`
	// Group is the ID of the Subtask item that this one belongs to, which comes before it.
	Group    string         `json:"group,omitempty"`
	User     *UserItem      `json:"user,omitempty"`
	Reply    *ReplyItem     `json:"reply,omitempty"`
	Step     *StepItem      `json:"step,omitempty"`
	Approval *ApprovalItem  `json:"approval,omitempty"`
	Question *QuestionItem  `json:"question,omitempty"`
	Subtask  *SubtaskItem   `json:"subtask,omitempty"`
	Review   *events.Review `json:"review,omitempty"`
	Pass     *PassItem      `json:"pass,omitempty"`
	Research *ResearchItem  `json:"research,omitempty"`
	// Made are the files that a run added to the chat's, listed at its end.
	Made []events.File `json:"made,omitempty"`
	// Changes are the files that a run changed, listed at its end.
	Changes []ChangedFile `json:"changes,omitempty"`
	// Uncovered goes with Changes.
	Uncovered *Uncovered `json:"uncovered,omitempty"`
	// Receipts are the requests that a run sent, listed at its end.
	Receipts *ReceiptsItem `json:"receipts,omitempty"`
	// Memory is a write to memory, which is never within a subtask.
	Memory *MemoryItem `json:"memory,omitempty"`
	// Request is a request to a model. It belongs in the step log, not in the conversation.
	Request *events.Helped `json:"request,omitempty"`
	// Notice is a quiet line: stopped, resumed, history compacted.
	Notice  *i18n.Text    `json:"notice,omitempty"`
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// UserItem is a message of the user's, as plain text.
type UserItem struct {
	Text        string        `json:"text"`
	Attachments []events.File `json:"attachments,omitempty"`
	// Reads has the ID of the step that brought each attachment, by the file's ID.
	Reads map[string]string `json:"reads,omitempty"`
	Skill string            `json:"skill,omitempty"`
	// Aside is set for a message from the selection toolbar: Text, less the selection that it quotes.
	Aside string `json:"aside,omitempty"`
}

// ReplyItem is what the model said in one step. Steps with neither text nor reasoning have none.
type ReplyItem struct {
	// Text is the Markdown source of HTML.
	Text      string `json:"text"`
	HTML      string `json:"html"`
	Reasoning string `json:"reasoning,omitempty"`
	// Verbatim is true of a text too long for Markdown. It is shown as it is, and has no HTML.
	Verbatim bool `json:"verbatim,omitempty"`
	// Final is true of the reply that ends a run.
	Final bool `json:"final,omitempty"`
	// Superseded is true of an answer that a review sent back.
	Superseded bool `json:"superseded,omitempty"`
	// CutShort is the notice under an answer that is not whole, which its copies and exports carry.
	CutShort *i18n.Text `json:"cutShort,omitempty"`
	// Source is the page that a summary was made from.
	Source *Source `json:"source,omitempty"`
	// Citations has one entry for each cite element in HTML, and Sources are those that they name, without their text.
	Citations []Citation      `json:"citations,omitempty"`
	Sources   []events.Source `json:"sources,omitempty"`
	// FollowUps are suggested with an answer to the selection toolbar.
	FollowUps []string `json:"followUps,omitempty"`
}

// Source is a page that was read for an answer.
type Source struct {
	URL string `json:"url"`
	// Cut is true when the model saw only a part of the text.
	Cut bool `json:"cut"`
}

// StepItem is a tool call. It has no Outcome until it ends.
type StepItem struct {
	Tool string `json:"tool"`
	// Label is the call in plain words: Click “Buy”.
	Label   i18n.Text      `json:"label"`
	Args    string         `json:"args"`
	Outcome events.Outcome `json:"outcome,omitempty"`
	// StartedAt is unset while the call waits for its turn or for the user.
	StartedAt int64 `json:"startedAt,omitempty"`
	Cached    bool  `json:"cached,omitempty"`
	// InResearch keeps it out of the conversation, where the research's own item stands for it.
	InResearch bool `json:"inResearch,omitempty"`
	// Result is what the model was told.
	Result string          `json:"result,omitempty"`
	Millis int64           `json:"millis,omitempty"`
	Image  *events.File    `json:"image,omitempty"`
	Card   *events.Card    `json:"card,omitempty"`
	Script *ScriptProgress `json:"script,omitempty"`
	// Lack is set if the model was given less than the whole of a file or an attached tab.
	Lack *Lack `json:"lack,omitempty"`
}

// Lack is how what a model is given falls short of a file.
type Lack struct {
	// Part is the number of characters given, if that is not all of the text.
	Part  int           `json:"part,omitempty"`
	Gaps  []reading.Gap `json:"gaps,omitempty"`
	Sight events.Sight  `json:"sight,omitempty"`
	// Scans are the pages of a PDF that the model can have as pictures. They are not among Gaps.
	Scans []int `json:"scans,omitempty"`
}

// WithScansShown is the lack for a model that is shown scanned pages.
func (l Lack) WithScansShown() Lack {
	shown := Lack{Part: l.Part, Sight: l.Sight}
	for _, gap := range l.Gaps {
		if gap.Kind == "scans" {
			shown.Scans = gap.Pages
		} else {
			shown.Gaps = append(shown.Gaps, gap)
		}
	}
	return shown
}

// ApprovalItem is a question from the gate. It is open until it has an Answer.
type ApprovalItem struct {
	// Action is what will happen, and Where the site that it will happen on, if any.
	Action i18n.Text `json:"action"`
	Where  string    `json:"where,omitempty"`
	// Details are the values that will be sent, a line each.
	Details []string `json:"details,omitempty"`
	// Edit is set if a passage of a file would be replaced.
	Edit *ShownEdit `json:"edit,omitempty"`
	// Values are those of the form or request that would be sent.
	Values  []ShownValue   `json:"values,omitempty"`
	Outlook events.Outlook `json:"outlook,omitzero"`
	// Image is what a model would see.
	Image *events.File `json:"image,omitempty"`
	// Reasons say why the gate asks, a sentence each.
	Reasons []i18n.Text `json:"reasons"`
	// Choices are the buttons to offer.
	Choices  []events.Answer `json:"choices"`
	Deadline int64           `json:"deadline"`
	Answer   events.Answer   `json:"answer,omitempty"`
}

// ShownEdit is a passage, and what would take its place.
type ShownEdit struct {
	Old string `json:"old"`
	New string `json:"new"`
	// Everywhere means at each place where the passage occurs.
	Everywhere bool `json:"everywhere,omitempty"`
	// Cut means that only the start of a passage is given.
	Cut bool `json:"cut,omitempty"`
}

// ShownValue is a value with its origin in words.
type ShownValue struct {
	Value  events.SentValue `json:"value"`
	Origin *i18n.Text       `json:"origin,omitempty"`
}

// QuestionItem is a question from the model. It is open until it has an Answer.
type QuestionItem struct {
	Question events.Question `json:"question"`
	Deadline int64           `json:"deadline"`
	Answer   events.Answer   `json:"answer,omitempty"`
	Text     string          `json:"text,omitempty"`
}

// SubtaskItem heads the items of a subtask, of another assistant's work or of a roll-back.
type SubtaskItem struct {
	Name i18n.Text `json:"name"`
	Task string    `json:"task,omitempty"`
	// Icon is that of the assistant, if one was called in.
	Icon string `json:"icon,omitempty"`
	// OfScript keeps it out of the conversation, where the script's own step stands for it.
	OfScript bool `json:"ofScript,omitempty"`
	// Outcome is unset while it runs.
	Outcome events.Outcome `json:"outcome,omitempty"`
	// Result is its report, or why it failed or was skipped.
	Result string `json:"result,omitempty"`
	// Chinese is set where Result is in Outrigger's own words.
	Chinese string       `json:"chinese,omitempty"`
	Usage   events.Usage `json:"usage"`
	// Upcoming are the subtasks of its plan that have not started. Only the one that started last has them.
	Upcoming []UpcomingSubtask `json:"upcoming,omitempty"`
}

// UpcomingSubtask is a part of a plan whose turn has not come.
type UpcomingSubtask struct {
	Name string `json:"name"`
	Task string `json:"task"`
	// Skipped means that the run ended first.
	Skipped bool `json:"skipped,omitempty"`
}

// Draft is the reply that is streaming in; it lives only in memory. Keep the first Keep
// blocks of the previous Draft and add Blocks, so that a long reply costs linear time.
type Draft struct {
	Chat   string   `json:"chat"`
	Keep   int      `json:"keep"`
	Blocks []string `json:"blocks,omitempty"`
	// Reasoning is added to the reasoning so far.
	Reasoning string `json:"reasoning,omitempty"`
	// Reset empties the draft first. It follows the update that holds the finished reply.
	Reset bool `json:"reset,omitempty"`
	// Notice explains a wait, such as a retry, until the next Draft.
	Notice *i18n.Text `json:"notice,omitempty"`
}
