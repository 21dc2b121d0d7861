package events

// MemoryType tells a short fact from the summary of a conversation.
type MemoryType string

// The types of memory.
const (
	Fact    MemoryType = "fact"
	Summary MemoryType = "summary"
)

// Values lists the types.
func (MemoryType) Values() []string { return []string{string(Fact), string(Summary)} }

// MemoryCategory is what a memory is about.
type MemoryCategory string

// Values lists the categories.
func (MemoryCategory) Values() []string {
	return []string{"preference", "knowledge", "decision", "custom"}
}

// Memory is something kept across chats. Times are Unix milliseconds.
type Memory struct {
	ID       string         `json:"id"`
	Type     MemoryType     `json:"type"`
	Category MemoryCategory `json:"category"`
	Title    string         `json:"title,omitempty"`
	Content  string         `json:"content"`
	Tags     []string       `json:"tags,omitempty"`
	// Importance runs from 1 to 10.
	Importance int `json:"importance"`
	// AccessCount is how often it was recalled.
	AccessCount  int   `json:"accessCount,omitempty"`
	LastAccessAt int64 `json:"lastAccessAt,omitempty"`
	CreatedAt    int64 `json:"createdAt,omitempty"`
	UpdatedAt    int64 `json:"updatedAt,omitempty"`
	// Chat is the chat whose model last wrote it.
	Chat     string `json:"chat,omitempty"`
	Archived bool   `json:"archived,omitempty"`
	// AfterReading means that its chat had read something by then, which it may quote.
	AfterReading bool `json:"afterReading,omitempty"`
	// MergedInto is the ID of the duplicate that it was archived in favour of.
	MergedInto string `json:"mergedInto,omitempty"`
}

// MemoryChange is one memory before and after. A new one has no Before, and a deleted one no After.
type MemoryChange struct {
	Before *Memory `json:"before,omitempty"`
	After  *Memory `json:"after,omitempty"`
}

// Remembered is committed before a call writes to memory, so that no write can miss the transcript.
type Remembered struct {
	Call    string         `json:"call"`
	Changes []MemoryChange `json:"changes"`
}

// Unremembered records that the user undid the write that the event numbered Seq announced.
type Unremembered struct {
	Seq int `json:"seq"`
}

// Briefing is what a thread's system prompt says of memory and skills. It is fixed before the first request.
type Briefing struct {
	Facts  string `json:"facts,omitempty"`
	Skills string `json:"skills,omitempty"`
	// Private means that one of the facts was written after reading.
	Private bool `json:"private,omitempty"`
}
