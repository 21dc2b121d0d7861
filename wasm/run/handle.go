package run

import (
	"context"
	"time"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/hiding"
	"outrigger/wasm/mask"
	"outrigger/wasm/profile"
	"outrigger/wasm/secrets"
	"outrigger/wasm/session"
)

// Handle is all that a tool or a driver may do with a run. It stands for one thread, with the chat locked, and belongs
// to the goroutine that was given it: see session.Chat.
type Handle interface {
	Journal
	Waiter
	Limits
	Toolset

	// Gate is what the user has decided so far, as it bears on a call.
	Gate(call *chat.Call) gate.Gate
	// Ask puts something to the user, and returns once they have answered or that many seconds are up. With 0 it waits
	// for good. What they have denied in this run is refused at once.
	Ask(ctx context.Context, call *chat.Call, asked events.Asked, patience int) error
	// AdmitQuietly returns nil unless the call is a read that the gate lets through unasked. ReadQuietly also makes it,
	// and returns nil if it fails. Neither records anything.
	AdmitQuietly(call *chat.Call) *Attempt
	ReadQuietly(ctx context.Context, call *chat.Call) *events.Result
	// Subtask returns another thread of the run, which exists once Spawned is recorded in it.
	Subtask(thread string) Subtask
}

// Journal reads the chat and adds to it.
type Journal interface {
	profile.Thread
	// Record commits events to the thread. Intents, results, approvals and a run's start and end are not a caller's to record.
	Record(added ...events.Event) error
	// Show gives a call under way a card, which is not stored.
	Show(call *chat.Call, card *events.Card)
	// Vault holds the chat's masked values.
	Vault() *mask.Vault
	// Hider is for Secrets.
	Hider() hiding.Hider
	// Memory is for InChat and InThread.
	Memory() (ofChat, ofThread session.Memory)
}

// Waiter has the only ways to let go of the chat's lock. They are those of session.Chat.
type Waiter interface {
	Waiting(slow func())
	Visit(use func())
	Await(ctx context.Context, done func() bool)
	Together(count int, task func(r Handle, index int) error) error
}

// Limits are the time, the tokens and the sight that the thread has.
type Limits interface {
	TimeLeft() time.Duration
	Budget() budget.Budget
	Counter() *budget.Counter
	// ShowsImages reports whether a result's image would reach any model.
	ShowsImages() bool
}

// Toolset is the tools as the thread has them.
type Toolset interface {
	// Tools returns the catalog, with what the Sources had when they were last asked.
	Tools() catalog.Catalog
	MayUse(tool *catalog.Tool) bool
	// Describe returns what a model is told of a tool.
	Describe(tool *catalog.Tool) string
}

// Subtask is a thread that a call has started.
type Subtask interface {
	Thread() *chat.Thread
	Record(added ...events.Event) error
	Run(ctx context.Context) error
	SettleCalls(ctx context.Context) error
}

// InChat returns a value that lasts while the chat is open in this worker.
func InChat[T any](r Journal) *T {
	memory, _ := r.Memory()
	return session.Kept[T](memory)
}

// InThread returns a value that lasts while this worker runs the thread.
func InThread[T any](r Journal) *T {
	_, memory := r.Memory()
	return session.Kept[T](memory)
}

// Secrets returns the run's, with the sign-ins as they are now.
func Secrets(r Journal) *secrets.Values {
	values := InChat[secrets.Values](r)
	values.Saved = r.Hider()
	return values
}
