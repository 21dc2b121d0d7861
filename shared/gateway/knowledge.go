package gateway

import "outrigger/shared/knowledge"

// The routes of shared collections, after the base URL. ListPath is a GET that answers []knowledge.Collection.
// The others are POSTs: of a knowledge.Query, which answers []knowledge.Hit, of a Put and of a Delete.
const (
	ListPath   = "/knowledge/collections"
	SearchPath = "/knowledge/search"
	PutPath    = "/knowledge/put"
	DeletePath = "/knowledge/delete"
)

// CollectionPrefix starts the ID of each shared collection.
const CollectionPrefix = "shared:"

// Put adds a document to a collection, or replaces it.
type Put struct {
	Collection string             `json:"collection"`
	Document   knowledge.Document `json:"document"`
	// Keep leaves a document of the same name or address as it is, and adds nothing.
	Keep bool `json:"keep,omitempty"`
}

// PutReply has a Clash if Keep kept the document out.
type PutReply struct {
	Clash *knowledge.Clash `json:"clash,omitempty"`
}

// Delete removes a document.
type Delete struct {
	Collection string `json:"collection"`
	Document   string `json:"document"`
}
