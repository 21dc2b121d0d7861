package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// MaxBatchPage bounds the rows in one BatchResults.
const MaxBatchPage = 500

// MaxListedKeys bounds the keys in one DoneKeys.
const MaxListedKeys = 100

// BatchMethods serve a batch's form and results, and the keys that a workflow has submitted.
type BatchMethods struct {
	// PreviewBatch says what RunWorkflow would do, and changes nothing.
	PreviewBatch Method[RunWorkflow, BatchPreview] `json:"previewBatch"`
	RetryRows    Method[RetryRows, None]           `json:"retryRows"`
	ListKeys     Method[KeyQuery, DoneKeys]        `json:"listKeys"`
	ForgetKeys   Method[ForgetKeys, None]          `json:"forgetKeys"`
}

// BatchSource is the spreadsheet that a run's passes came from. Rows has each pass's row number in it.
type BatchSource struct {
	File string `json:"file"`
	Rows []int  `json:"rows"`
	// Hidden counts the rows that were left out, as the sheet does not show them.
	Hidden int `json:"hidden,omitempty"`
	// Stored has, for each pass, what a workbook holds behind the text of its number and date cells: a plain number or an ISO date.
	Stored []map[string]string `json:"stored,omitempty"`
	// Mark, the decimal mark, and Order, "day" or "month" first, are the user's word on cells that their column leaves unclear.
	Mark  string `json:"mark,omitempty"`
	Order string `json:"order,omitempty"`
}

// BatchSheet is a batch's file as it was read, before its columns are mapped.
type BatchSheet struct {
	Columns []BatchColumn `json:"columns"`
	Rows    []SheetRow    `json:"rows"`
	// Hidden rows were left out, as the sheet does not show them.
	Hidden int `json:"hidden"`
}

// BatchColumn is at Index among a row's cells. Named is the parameter that it alone is named after.
type BatchColumn struct {
	Index      int    `json:"index"`
	Heading    string `json:"heading"`
	Named      string `json:"named,omitempty"`
	FirstValue string `json:"firstValue"`
}

// SheetRow has its cells as they are shown, and as in BatchSource.Stored.
type SheetRow struct {
	Number int      `json:"number"`
	Cells  []string `json:"cells"`
	Stored []string `json:"stored"`
}

// BatchQuery asks for Count rows of the chat's latest workflow run, after skipping From.
type BatchQuery struct {
	Chat  string `json:"chat"`
	From  int    `json:"from"`
	Count int    `json:"count"`
	// Troubled keeps only the rows that ended and did not succeed.
	Troubled bool `json:"troubled,omitempty"`
}

// BatchResults is a page of rows, with the totals of the whole run. Failed includes the refused.
type BatchResults struct {
	Name        string     `json:"name"`
	File        string     `json:"file"`
	Columns     []string   `json:"columns"`
	Rows        []BatchRow `json:"rows"`
	Total       int        `json:"total"`
	Succeeded   int        `json:"succeeded"`
	Failed      int        `json:"failed"`
	Unknown     int        `json:"unknown"`
	AlreadyDone int        `json:"alreadyDone"`
	// Retryable counts the failed rows that surely changed nothing.
	Retryable int `json:"retryable"`
	Hidden    int `json:"hidden,omitempty"`
}

// BatchRow is one pass. It has no Outcome until it ends.
type BatchRow struct {
	Number  int            `json:"number"`
	Values  []string       `json:"values"`
	Begun   bool           `json:"begun,omitempty"`
	Outcome events.Outcome `json:"outcome,omitempty"`
	Problem *i18n.Problem  `json:"problem,omitempty"`
	// Output is that of the last step that ran, if the pass succeeded.
	Output string `json:"output,omitempty"`
}

// BatchPreview is what a batch would do.
type BatchPreview struct {
	// Row is the number of the first that would run, or 0, and Sends is what that would send.
	Row   int              `json:"row"`
	Sends []PreviewedValue `json:"sends"`
	// Unfit rows would fail before they send anything. Problems has the first few.
	Unfit    int        `json:"unfit"`
	Problems []BatchRow `json:"problems"`
	// UnclearDates and UnclearNumbers mean that the source's Order or Mark would let some of them run.
	UnclearDates   bool `json:"unclearDates,omitempty"`
	UnclearNumbers bool `json:"unclearNumbers,omitempty"`
	// Key is the template in force. Done rows have a key that was sent before, the latest at DoneAt, and Repeats that of a row above.
	Key     string `json:"key"`
	Done    int    `json:"done"`
	DoneAt  int64  `json:"doneAt"`
	Repeats int    `json:"repeats"`
}

// PreviewedValue is a field's value or, with no Field, an address. Means is what a number or date field would get in its place.
type PreviewedValue struct {
	Field string `json:"field,omitempty"`
	Value string `json:"value"`
	Means string `json:"means,omitempty"`
}

// RetryRows runs the failed rows of a chat's batch again. Its fields are as in Send.
type RetryRows struct {
	Chat string `json:"chat"`
	ID   string `json:"id"`
	Tab  int    `json:"tab,omitempty"`
}

// KeyQuery asks for a workflow's keys that hold some text.
type KeyQuery struct {
	Workflow WorkflowRef `json:"workflow"`
	Text     string      `json:"text,omitempty"`
}

// DoneKeys has the newest of the Total that were found among All.
type DoneKeys struct {
	List  []DoneKey `json:"list"`
	Total int       `json:"total"`
	All   int       `json:"all"`
}

// DoneKey is a key that was submitted At a time in Unix milliseconds or, unless it is Confirmed, may have been. It is a stored format.
type DoneKey struct {
	Key       string `json:"key"`
	At        int64  `json:"at"`
	Confirmed bool   `json:"confirmed,omitempty"`
}

// ForgetKeys lets one of a workflow's keys, or all, be submitted again.
type ForgetKeys struct {
	Workflow WorkflowRef `json:"workflow"`
	Key      string      `json:"key,omitempty"`
	All      bool        `json:"all,omitempty"`
}
