package daemon

import "outrigger/shared/events"

// The routes of `agentd run`. Only a TerminalToken reaches them. agentd keeps nothing of a run: the browser answers each
// request from the chat's journal, so any of them can be sent again.
var (
	// FindBrowser waits for a browser that is due to link. It is asked first, so that no request of a run can go to another.
	FindBrowser = Post[BrowserRef, BrowserRef]("run/browser")
	AskOfRun    = Post[RunRequest, RunReply]("run/ask")
)

const (
	// TerminalChats starts the ID of each chat that `agentd run` opened.
	TerminalChats = "terminal-"
	// MaxRowsBytes bounds a batch's file.
	MaxRowsBytes = 10 << 20
	// MaxTerminalRuns may be under way in one browser.
	MaxTerminalRuns = 10
	// CodeNoBrowser means that the browser did not answer, whether or not the request reached it.
	CodeNoBrowser = "no_browser"
)

// BrowserRef is the ID of a browser's token. In a request, none means any.
type BrowserRef struct {
	Browser string `json:"browser"`
}

// RunVerb is what a RunRequest asks for. None answers an approval or a question.
type RunVerb string

// The verbs. From is an event for FollowRun, a row for ListRunRows and a byte for ReadRunFile.
const (
	StartRun RunVerb = "start"
	// FollowRun waits a while for news.
	FollowRun    RunVerb = "follow"
	StopRun      RunVerb = "stop"
	ListRunRows  RunVerb = "rows"
	ReadRunFile  RunVerb = "file"
	CloseRunTabs RunVerb = "close"
)

// RunRequest is about the run in one chat.
type RunRequest struct {
	BrowserRef
	// Run follows TerminalChats in the chat's ID.
	Run   string    `json:"run"`
	Verb  RunVerb   `json:"verb"`
	Order *RunOrder `json:"order,omitempty"`
	From  int       `json:"from,omitempty"`
	// File is an index into RunEnding.Files.
	File int `json:"file,omitempty"`
}

// RunOrder is a task for the model, or else a workflow.
type RunOrder struct {
	Task     string            `json:"task,omitempty"`
	Workflow string            `json:"workflow,omitempty"`
	Params   map[string]string `json:"params,omitempty"`
	Rows     *RunSheet         `json:"rows,omitempty"`
	// Key and Again are as on the batch form.
	Key    *string `json:"key,omitempty"`
	Again  bool    `json:"again,omitempty"`
	DryRun bool    `json:"dryRun,omitempty"`
}

// RunSheet is a batch's file, with the answers that the batch form would ask for.
type RunSheet struct {
	Name     string `json:"name"`
	Data     []byte `json:"data"`
	Sheet    string `json:"sheet,omitempty"`
	Encoding string `json:"encoding,omitempty"`
	// Columns gives a heading's parameter, or "" to leave it out.
	Columns map[string]string `json:"columns,omitempty"`
	Mark    string            `json:"mark,omitempty"`
	Order   string            `json:"order,omitempty"`
}

// RunReply answers a RunRequest. Its texts may quote a page.
type RunReply struct {
	// Problem says why the request was not served.
	Problem  string   `json:"problem,omitempty"`
	Progress []string `json:"progress,omitempty"`
	// Next is the From of the next request. For rows and files it is 0 after the last.
	Next int `json:"next,omitempty"`
	// Waiting means that the run needs the user now.
	Waiting bool `json:"waiting,omitempty"`
	// Ending, in the reply to StartRun, means that nothing was started.
	Ending *RunEnding `json:"ending,omitempty"`
	Rows   []RunRow   `json:"rows,omitempty"`
	Data   []byte     `json:"data,omitempty"`
}

// RunOutcome is how a run, or one of its rows, ended.
type RunOutcome string

// The outcomes. RunUnconfirmed goes before any other, so no other hides a change that may have happened.
const (
	RunDone        RunOutcome = "done"
	RunFailed      RunOutcome = "failed"
	RunBadUsage    RunOutcome = "usage"
	RunUnconfirmed RunOutcome = "unconfirmed"
	RunRefused     RunOutcome = "refused"
	RunNoBrowser   RunOutcome = "no_browser"
	RunInterrupted RunOutcome = "interrupted"
	// Only a row has these.
	RowAlreadyDone RunOutcome = "already_done"
	RowNotRun      RunOutcome = "not_run"
)

// RunEnding is the account of a run that is over.
type RunEnding struct {
	Outcome RunOutcome `json:"outcome"`
	Reason  string     `json:"reason,omitempty"`
	Answer  string     `json:"answer,omitempty"`
	// Files are the names of those that the run made or wrote.
	Files []string `json:"files,omitempty"`
	// HasRows is set for a workflow.
	HasRows bool         `json:"hasRows,omitempty"`
	Usage   events.Usage `json:"usage"`
}

// RunRow is one pass of a workflow, under its number in the file.
type RunRow struct {
	Row     int               `json:"row"`
	Outcome RunOutcome        `json:"outcome"`
	Values  map[string]string `json:"values"`
	Output  string            `json:"output,omitempty"`
	Reason  string            `json:"reason,omitempty"`
}
