package wire

import "outrigger/shared/events"

// MemoryList is every memory, the most useful first.
type MemoryList struct {
	Entries []events.Memory `json:"entries"`
}

// MemoryRef names a memory.
type MemoryRef struct {
	ID string `json:"id"`
}

// MemorySource is a file to import, or with none, the file that "agentd import" gave the active agentd.
type MemorySource struct {
	File *events.File `json:"file,omitempty"`
}

// MemoryCounts says what an import or a compaction did.
type MemoryCounts struct {
	Added    int `json:"added"`
	Known    int `json:"known"`
	Merged   int `json:"merged"`
	Archived int `json:"archived"`
}

// MemoryOutcome is what the Memory screen did or would do. RevertMemory takes it back.
type MemoryOutcome struct {
	MemoryCounts
	Changes []events.MemoryChange `json:"changes,omitempty"`
}

// MemoryItem is a write to memory by a model.
type MemoryItem struct {
	Changes []events.MemoryChange `json:"changes"`
	Undone  bool                  `json:"undone,omitempty"`
	// Failed means that nothing was written after all.
	Failed bool `json:"failed,omitempty"`
}
