package wire

import "outrigger/shared/events"

// CitationMethods are the methods that open what an answer cites.
type CitationMethods struct {
	OpenSource Method[SourceRef, Passage] `json:"openSource"`
}

// Citation is one marker in an answer.
type Citation struct {
	Source int    `json:"source"`
	Quote  string `json:"quote"`
	// Verified means that the source's saved text holds the quote.
	Verified bool `json:"verified"`
}

// SourceRef names a saved source and, with a Quote, a passage in it.
type SourceRef struct {
	Chat   string `json:"chat"`
	Source int    `json:"source"`
	Quote  string `json:"quote,omitempty"`
}

// Passage is a source's text, cut around the quoted words. Where it does not hold them, all of it is in After.
type Passage struct {
	// Source has no Text.
	Source events.Source `json:"source"`
	Before string        `json:"before"`
	Match  string        `json:"match"`
	After  string        `json:"after"`
	// Link opens the original at the passage.
	Link string `json:"link,omitempty"`
}
