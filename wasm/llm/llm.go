// Package llm talks to model providers.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// Model answers requests. Errors are a context's, ErrOverflow, or an *i18n.Problem.
type Model interface {
	Complete(ctx context.Context, request Request, watch Watcher) (Reply, error)
}

// ErrOverflow is wrapped by the error of a request that was too long for the model.
var ErrOverflow = errors.New("the request exceeds the model's context window")

// Role is who a message is from.
type Role string

// The roles of a conversation.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	ToolRole  Role = "tool"
)

// Message is one message of a conversation. It must not change once it has been
// sent: it remembers its encoding, so that a step never re-encodes the history.
type Message struct {
	Role Role
	Text string
	// Images belong to a User or ToolRole message.
	Images []Image
	// Calls and Native belong to an Assistant message.
	Calls  []events.Call
	Native *events.Native
	// CallID is the call that a ToolRole message answers.
	CallID string
	// Moment is the event of its chat that the message dates from, if any. Masking goes by what was known then.
	Moment int

	// cached holds an *encoding, and rewritten a rewriting.
	cached, rewritten atomic.Value
}

type rewriting struct {
	by         any
	of, result *Message
}

// Rewritten returns what rewrite makes of the message, and the same again for as long as the same one asks.
func (m *Message) Rewritten(by any, rewrite func() *Message) *Message {
	known, _ := m.rewritten.Load().(rewriting)
	if known.of != m || known.by != by {
		known = rewriting{by, m, rewrite()}
		m.rewritten.Store(known)
	}
	return known.result
}

// Image is a picture for the model to look at.
type Image struct {
	Type string
	Data []byte
	// Approved lets it through masking.
	Approved bool
}

// Tool is a tool as the model is told of it.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"parameters"`
}

// Request is one step's input.
type Request struct {
	System   string
	Tools    []Tool
	Messages []*Message
	// Temperature is left out when nil, or when the model refuses it.
	Temperature *float64
	// Effort is left to the provider when empty.
	Effort settings.Effort
	// MaxOutput bounds the reply, and comes from the function of that name. It is sent only to a server that requires it.
	MaxOutput int
	// Timeout is the longest that the server may be silent. A reply that keeps coming is bounded only by the context.
	Timeout time.Duration
	// Brief is for a small request outside any run. Timeout bounds the whole of each attempt, and no long pause is waited out.
	Brief bool

	ollama ollamaOptions
}

// Reply is a complete answer: no call in it is half received.
type Reply struct {
	Text      string
	Reasoning string
	// Calls have the provider's IDs, which may be empty or repeat those of earlier replies.
	// The caller may replace them, so Native must match calls by position.
	Calls  []events.Call
	Native *events.Native
	// Usage is zero if the provider reported none.
	Usage events.Usage
	// Truncated is true when the model ran out of output tokens.
	Truncated bool
	// Filtered is true when the provider's content filter ended the reply, or the model refused.
	Filtered bool
	// Unmasked is for the journal's Exchange.
	Unmasked map[string]string
}

// Watcher sees a reply as it streams.
type Watcher interface {
	Text(delta string)
	Reasoning(delta string)
	// Restart discards what has streamed so far, and says why another attempt follows.
	Restart(why i18n.Text)
}
