package wire

import "outrigger/shared/events"

// What a model is told of a PDF's scanned pages, whether the core or the browser read the file.
const (
	// ScanMark follows "[Page N " on a line of the text.
	ScanMark      = "is a scan or a picture, and is not in this text"
	ScansOnDemand = "To see another scanned page, make the same call with pdfPage=N."
	ScansUnseen   = "You cannot see pictures, and no vision model is set up. Tell the user which pages were not read."
)

// DrawnPage is a page of a PDF as a stored JPEG, or why there is none.
type DrawnPage struct {
	Picture *events.File `json:"picture,omitempty"`
	Refused string       `json:"refused,omitempty"`
}
