package wire

import (
	"outrigger/shared/events"
	"outrigger/shared/i18n"
)

// MaxDiffBytes bounds each side of a comparison.
const MaxDiffBytes = 1 << 20

// ChangeKind is what a run did to a file, all told.
type ChangeKind string

// The kinds of change.
const (
	FileCreated ChangeKind = "created"
	FileEdited  ChangeKind = "edited"
	FileDeleted ChangeKind = "deleted"
)

// Values lists the kinds.
func (ChangeKind) Values() []string {
	return []string{string(FileCreated), string(FileEdited), string(FileDeleted)}
}

// ChangedFile is a line in the list that ends a run.
type ChangedFile struct {
	ID     string         `json:"id"`
	File   events.FileRef `json:"file"`
	Kind   ChangeKind     `json:"kind"`
	IsDir  bool           `json:"isDir,omitempty"`
	Undone bool           `json:"undone,omitempty"`
	// Merged means that the undo kept changes which others made to the file.
	Merged bool `json:"merged,omitempty"`
	// Problem is why the latest try to undo it did not succeed.
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// Uncovered are a run's calls that may have changed files which its list lacks, and its Undo leaves.
type Uncovered struct {
	Count int `json:"count"`
	// Calls names the first few.
	Calls []i18n.Text `json:"calls"`
}

// RunFiles names one of the files that a run changed, or with no ID, all of them. Run is the Seq of the item that lists them.
type RunFiles struct {
	Chat string `json:"chat"`
	Run  int    `json:"run"`
	ID   string `json:"id,omitempty"`
}

// Versions are a file's text before a run and after it.
type Versions struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// ChangedSince means that the run's own version is gone, and After is the file as it is now.
	ChangedSince bool `json:"changedSince,omitempty"`
}
