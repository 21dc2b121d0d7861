package events

import "outrigger/shared/i18n"

// FileRef names a file or folder in a workspace.
type FileRef struct {
	// Daemon is the address of the agentd that has it, or "" for the browser's own workspace.
	Daemon string `json:"daemon,omitempty"`
	Path   string `json:"path"`
}

// FileChange is what a call did to a file or folder, with all that undoing it takes.
type FileChange struct {
	File FileRef `json:"file"`
	// TrashID names what was there before, and SHA256 what is there after. Each is empty for nothing.
	TrashID string `json:"trashId,omitempty"`
	SHA256  string `json:"sha256,omitempty"`
	IsDir   bool   `json:"isDir,omitempty"`
	// Removed is the hash of a deleted file that the chat had written. It shows whether someone else wrote it since.
	Removed string `json:"removed,omitempty"`
	// Undoes is the ID of the call whose change this one took back, and Restores the entry that it took from the trash.
	Undoes   string `json:"undoes,omitempty"`
	Restores string `json:"restores,omitempty"`
}

// Reverted records the user's undoing of a run's changes to a file: as Unknown before it starts, and again after.
type Reverted struct {
	// Run is the Seq of the event that ended the run, and Change the ID of the first call that changed the file.
	Run     int           `json:"run"`
	Change  string        `json:"change"`
	Outcome Outcome       `json:"outcome"`
	Problem *i18n.Problem `json:"problem,omitempty"`
	// Leaves is what the undo puts at the path: a file's hash, "folder" or "nothing". By it a later try knows that this one took effect.
	Leaves string `json:"leaves,omitempty"`
	// Merged means that it keeps changes which others made to the file.
	Merged bool `json:"merged,omitempty"`
}
