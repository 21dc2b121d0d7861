package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/knowledge"
)

// KnowledgeMethods are those of the knowledge base's screen.
type KnowledgeMethods struct {
	ListKnowledge Method[None, KnowledgeList] `json:"listKnowledge"`
	// SaveCollection creates or renames one in this browser. The page makes up a new one's ID.
	SaveCollection   Method[CollectionName, None] `json:"saveCollection"`
	DeleteCollection Method[DocumentRef, None]    `json:"deleteCollection"`
	// AddDocument returns once the text is stored. Indexing follows.
	AddDocument     Method[NewDocument, AddedDocument]      `json:"addDocument"`
	DeleteDocument  Method[DocumentRef, None]               `json:"deleteDocument"`
	SearchKnowledge Method[knowledge.Query, KnowledgeFound] `json:"searchKnowledge"`
	// ResumeIndexing tries again after a problem.
	ResumeIndexing Method[None, None] `json:"resumeIndexing"`
}

// KnowledgeList is every collection that could be listed.
type KnowledgeList struct {
	Collections []knowledge.Collection `json:"collections"`
	// Problem is why indexing has stopped, or why collections are missing.
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// CollectionName names a collection.
type CollectionName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// DocumentRef points to a collection, or to a document in it.
type DocumentRef struct {
	Collection string `json:"collection"`
	Document   string `json:"document,omitempty"`
}

// NewDocument is the text of a file, under the file's name, or else the page in a tab.
type NewDocument struct {
	Collection string       `json:"collection"`
	Text       *events.File `json:"text,omitempty"`
	Tab        int          `json:"tab,omitempty"`
	// Replaces is a document that goes once this one is stored, whatever its name.
	Replaces string `json:"replaces,omitempty"`
	// Overwrites and KeepBoth answer a clash. The first is the ID of the namesake that may go.
	Overwrites string `json:"overwrites,omitempty"`
	KeepBoth   bool   `json:"keepBoth,omitempty"`
}

// AddedDocument has a Clash if nothing was added.
type AddedDocument struct {
	Clash *knowledge.Clash `json:"clash,omitempty"`
}

// KnowledgeFound is the outcome of a search.
type KnowledgeFound struct {
	Hits []knowledge.Hit `json:"hits"`
	// Problem is what kept the search from being as good as it could be.
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// Starter is a request that takes one click.
type Starter string

// The starters.
const (
	StartDigest    Starter = "digest"
	StartChecklist Starter = "checklist"
	StartReport    Starter = "weekly_report"
)

// Values lists the starters.
func (Starter) Values() []string {
	return []string{string(StartDigest), string(StartChecklist), string(StartReport)}
}
