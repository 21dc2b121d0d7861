package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// MaxBatchPage bounds the rows in one BatchResults.
const MaxBatchPage = 500

// BatchSource is the spreadsheet that a run's passes came from. Rows has each pass's row number in it.
type BatchSource struct {
	File string `json:"file"`
	Rows []int  `json:"rows"`
	// Stored has, for each pass, what a workbook holds behind the text of its number and date cells: a plain number or an ISO date.
	Stored []map[string]string `json:"stored,omitempty"`
	// Mark, the decimal mark, and Order, "day" or "month" first, are the user's word on cells that their column leaves unclear.
	Mark  string `json:"mark,omitempty"`
	Order string `json:"order,omitempty"`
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
	Name      string     `json:"name"`
	File      string     `json:"file"`
	Columns   []string   `json:"columns"`
	Rows      []BatchRow `json:"rows"`
	Total     int        `json:"total"`
	Succeeded int        `json:"succeeded"`
	Failed    int        `json:"failed"`
	Unknown   int        `json:"unknown"`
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
