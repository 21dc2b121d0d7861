package run

import (
	"context"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/session"
)

// A Driver picks a thread's next calls.
type Driver interface {
	// Next is called whenever no call is open and the inbox is empty, and does one thing: it records calls, or waits, or
	// reports that the thread has finished. It must go by the journal alone, as the worker may have restarted since.
	Next(ctx context.Context, r Handle) (finished bool, err error)
	Terms() Terms
}

// Runs is what a driver needs to start a run, or to add to one from outside.
type Runs interface {
	With(chat string, use func(*session.Chat) error) error
	// Main returns a handle on the user's own thread.
	Main(c *session.Chat) Handle
}

// Stage is how far a thread has got.
type Stage int

const (
	// Working is the stage of a driver that is not Staged.
	Working Stage = iota
	// Closing has one step left, which the run's time limit does not prevent.
	Closing
	// Finished is the end, even if the user has asked to stop or has taken over meanwhile.
	Finished
)

// Staged is a driver that can tell its stage from the journal.
type Staged interface {
	Stage(r Handle) Stage
}

// Terms are how a kind of run differs from the others. Each may be nil. They bind the run's subtasks too, which are on
// the usual driver's terms first.
type Terms struct {
	// Permits reports whether a tool can be used.
	Permits func(r Handle, tool *catalog.Tool) bool
	// Check refuses or amends a call that has been aimed, before the gate judges it.
	Check func(r Handle, a *Attempt) error
	// Gate returns the gate for a call, given the usual one.
	Gate func(r Handle, call *chat.Call, usual gate.Gate) gate.Gate
	// Patient is set where nobody is there to answer soon, so that no approval or question runs out of time.
	Patient bool

	// Prepare finds out what Budget and ShowsImages go by. It is called before each move, so it must seldom wait.
	Prepare func(ctx context.Context, r Handle)
	// Budget sizes results. Without one they are sized for a large model.
	Budget func(r Handle) budget.Budget
	// SaveSources puts a reply's sources in its result, in place of numbering them for a model to cite.
	SaveSources func(r Handle, a *Attempt, reply Reply, result *events.Result) Reply
	// ShowsImages reports whether a result's image would reach any model.
	ShowsImages func(r Handle) bool
	// Present has the last word on a result before it is recorded.
	Present func(ctx context.Context, r Handle, result *events.Result) error

	// Release lets go of what the run held, once it has ended.
	Release func(r Handle)
}

// Call records a driver's calls, for the loop to take through the gate. One with no ID is given one.
func Call(r Journal, calls ...events.Call) error {
	return r.Record(events.Event{Reply: &events.Reply{Calls: r.State().WithUniqueIDs(calls)}})
}
