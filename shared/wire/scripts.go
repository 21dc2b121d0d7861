package wire

import "encoding/json"

// MaxScriptMemoryBytes bounds what a script holds at once.
const MaxScriptMemoryBytes = 512 << 20

// ScriptTurn starts a script, or gives it the outcome of its latest call. The script then runs up to its next.
type ScriptTurn struct {
	// ID names the running script.
	ID    string       `json:"id"`
	Start *ScriptStart `json:"start,omitempty"`
	// Now is what the script's clock shows, in Unix milliseconds.
	Now int64 `json:"now"`
	// Value is what the call gave, or ValueID the stored file that holds it. With neither, it throws Error.
	Value   json.RawMessage `json:"value,omitempty"`
	ValueID string          `json:"valueId,omitempty"`
	Error   string          `json:"error,omitempty"`
	// Replays means that the next call is in the journal already, so its content need not be stored.
	Replays bool `json:"replays,omitempty"`
}

// ScriptStart is all that decides what a script does, beside the outcomes of its calls.
type ScriptStart struct {
	Code string `json:"code"`
	// Input is the JSON of what the code reads as input.
	Input string `json:"input,omitempty"`
	Seed  uint32 `json:"seed"`
	// Millis is how long it may compute in all. The time that its calls take does not count.
	Millis int64 `json:"millis"`
}

// ScriptYield is where a script has got to: its next call, or its end.
type ScriptYield struct {
	Tool string `json:"tool,omitempty"`
	Args string `json:"args,omitempty"`
	// ContentID is a stored file with the JSON of what the call writes.
	ContentID string `json:"contentId,omitempty"`

	// Returned is its value as text, and Error why it has none.
	Returned string `json:"returned,omitempty"`
	Error    string `json:"error,omitempty"`
	// Exceeded is the limit that ended it.
	Exceeded ScriptLimit `json:"exceeded,omitempty"`
	// Line is that of the call or of the error, or 0.
	Line int `json:"line,omitempty"`
	// Logged is what it gave to console.log since it last yielded.
	Logged string `json:"logged,omitempty"`
}

// ScriptLimit is one of those that only the sandbox can tell.
type ScriptLimit string

// The limits.
const (
	ScriptTime   ScriptLimit = "time"
	ScriptMemory ScriptLimit = "memory"
	ScriptOutput ScriptLimit = "output"
)

// Values lists the limits.
func (ScriptLimit) Values() []string {
	return []string{string(ScriptTime), string(ScriptMemory), string(ScriptOutput)}
}

// MaxScriptOutput bounds, in characters, what a script logs and returns.
const MaxScriptOutput = 1_000_000

// ScriptProgress is how far the script of a step has got.
type ScriptProgress struct {
	// Group is the ID of the item under which its calls stand.
	Group   string `json:"group"`
	Calls   int    `json:"calls"`
	Changes int    `json:"changes"`
}
