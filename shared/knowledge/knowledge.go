// Package knowledge holds what every home of a knowledge collection shares: the types, the chunker and the terms.
package knowledge

import (
	"context"
	"strings"

	"outrigger/shared/reading"
)

// Version changes whenever Split or Terms would give another result, so that an index knows to rebuild itself.
const Version = 2

// MaxDocumentBytes bounds the text of one document.
const MaxDocumentBytes = 20 << 20

// Place is somewhere that collections live.
type Place interface {
	List(ctx context.Context) ([]Collection, error)
	// Add adds a document, unless one has its Key. Then it changes nothing, and returns the clash.
	Add(ctx context.Context, collection string, document Document) (*Clash, error)
	// Put adds a document, or replaces the one with the same Key.
	Put(ctx context.Context, collection string, document Document) error
	Delete(ctx context.Context, collection, document string) error
	// Search returns the best hits first, and none if nothing is relevant.
	Search(ctx context.Context, query Query) ([]Hit, error)
}

// Collection is a named set of documents. Its ID is unique among all places.
type Collection struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Shared marks one that lives outside this browser.
	Shared    bool    `json:"shared,omitempty"`
	ReadOnly  bool    `json:"readOnly,omitempty"`
	Documents []Entry `json:"documents"`
}

// Entry is a document as its collection lists it.
type Entry struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	URL    string `json:"url,omitempty"`
	Bytes  int    `json:"bytes"`
	Chunks int    `json:"chunks"`
	// Added is in Unix milliseconds.
	Added int64 `json:"added"`
	// Gaps are what its text lacks of the file.
	Gaps []reading.Gap `json:"gaps,omitempty"`
	// Pending is set while work on the document remains.
	Pending *Progress `json:"pending,omitempty"`
}

// Progress is how far a document's indexing is. It is found by its words first, and embedded afterwards.
type Progress struct {
	Embedding bool `json:"embedding,omitempty"`
	// Done runs from 0 to 1.
	Done float64 `json:"done"`
}

// Document is a file or a saved page as text. Markdown headings, and the lines "[Page 2 of 9]" and
// "[Sheet 1 of 3: Name]", give it its structure.
type Document struct {
	Name string `json:"name"`
	// URL is the address of a saved page.
	URL  string        `json:"url,omitempty"`
	Text string        `json:"text"`
	Gaps []reading.Gap `json:"gaps,omitempty"`
}

// Key is equal for two versions of one document.
func Key(name, url string) string {
	if url != "" {
		return url
	}
	return strings.ToLower(name)
}

// Chunk is a passage of a document.
type Chunk struct {
	// Text is the document's bytes from Start on.
	Text  string `json:"text"`
	Start int    `json:"start"`
	// Lead is earlier text without which the passage is unclear: its table's header, or the end of the page before.
	Lead     string   `json:"lead,omitempty"`
	Headings []string `json:"headings,omitempty"`
	// Page counts from 1, and is 0 in a document without pages.
	Page int `json:"page,omitempty"`
}

// Searchable is what is indexed, embedded and reranked for a chunk of the named document.
func (c Chunk) Searchable(name string) string {
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && len(name)-dot <= len(".markdown") && !strings.Contains(name[dot:], " ") {
		name = name[:dot]
	}
	return strings.Join(append([]string{name}, c.Headings...), " > ") + "\n" + c.Passage()
}

// Passage is the chunk as it is read.
func (c Chunk) Passage() string {
	if c.Lead == "" {
		return c.Text
	}
	return c.Lead + "\n" + c.Text
}

// Query is a search.
type Query struct {
	Text string `json:"text"`
	// Page is what DescribePage makes of the page in view. Read says how far it counts.
	Page string `json:"page,omitempty"`
	// Collections holds IDs. Without any, all are searched.
	Collections []string `json:"collections,omitempty"`
	Limit       int      `json:"limit"`
}

// Hit is a chunk that a search found.
type Hit struct {
	Chunk Chunk `json:"chunk"`
	// Collection and Document are IDs.
	Collection string `json:"collection"`
	Document   string `json:"document"`
	// Name and URL are the document's.
	Name string `json:"name"`
	URL  string `json:"url,omitempty"`
	// Score orders the hits of one search of one place, and means nothing beyond it.
	Score float64 `json:"score"`
}
