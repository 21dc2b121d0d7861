package wire

import "outrigger/shared/events"

// AuditMethods read the local audit trail.
type AuditMethods struct {
	ListAudit Method[AuditQuery, AuditPage] `json:"listAudit"`
	// ExportAudit writes every entry as a line of JSON.
	ExportAudit Method[None, events.File] `json:"exportAudit"`
	// ReadSent writes the very bytes of a request's body.
	ReadSent Method[SentRef, events.File] `json:"readSent"`
}

// The audit trail keeps its entries for so long, and the bodies of requests for so long.
const (
	AuditDays = 90
	SentDays  = 7
)

// AuditKind is what an entry records.
type AuditKind string

// The kinds of entry.
const (
	PageRead  AuditKind = "read"
	ModelCall AuditKind = "model"
	ToAgent   AuditKind = "agent"
)

// Values lists the kinds.
func (AuditKind) Values() []string {
	return []string{string(PageRead), string(ModelCall), string(ToAgent)}
}

// AuditEntry is one page read, or one thing that left for a model. It is a stored format.
type AuditEntry struct {
	Format int `json:"format"`
	// At is a time in UTC, as in RFC 3339. No two entries have the same.
	At   string    `json:"at"`
	Kind AuditKind `json:"kind"`
	Chat string    `json:"chat,omitempty"`
	// What is the tool that read, or what a request was for.
	What string `json:"what"`
	// URL is the page or the endpoint, and To the model or the outside agent.
	URL   string `json:"url,omitempty"`
	To    string `json:"to,omitempty"`
	Bytes int    `json:"bytes"`
	// Masking is whether it was on, and Placeholders how many different ones were sent.
	Masking      bool `json:"masking,omitempty"`
	Placeholders int  `json:"placeholders,omitempty"`
	// Sent names the body, if it was kept.
	Sent string `json:"sent,omitempty"`
}

// AuditQuery is a span of time, in Unix milliseconds.
type AuditQuery struct {
	From int64 `json:"from"`
	To   int64 `json:"to"`
}

// AuditPage holds the latest entries of a span, newest first.
type AuditPage struct {
	Entries []AuditEntry `json:"entries"`
	Total   int          `json:"total"`
}

// SentRef is an entry's or an exchange's Sent.
type SentRef struct {
	Sent string `json:"sent"`
}
