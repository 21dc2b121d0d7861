package run

import (
	"context"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
)

// Reply is what a tool answers. Its Data is outside text, and all else its own words.
type Reply = wire.BrowserResult

// A Handler is the code of a tool. A call goes through it in this order, and all but the first and the last are optional:
//
//  1. Aim works out what the call touches, beyond what its rule says. It must not wait or change anything.
//  2. Preparer asks whoever would make a change about it.
//  3. Rehearser tries a change that the user is about to be asked about.
//  4. Step.Run does it, once the gate has let it through and its intent is on disk.
//
// A change to a page is aimed and prepared again once the user has allowed it.
//
// A Verdict from any of them is the call's result. Any other error of a tool in the core ends the run; of one in the
// browser, it means that the outcome is unknown.
type Handler interface {
	Aim(r Handle, a *Attempt) (Step, error)
}

// A Step is one aimed call, with whatever its handler needs to remember of it.
type Step interface {
	Run(ctx context.Context, r Handle, a *Attempt) (Reply, error)
}

// Func is a handler, or a step, that has only to run.
type Func func(ctx context.Context, r Handle, a *Attempt) (Reply, error)

// Aim implements Handler.
func (f Func) Aim(Handle, *Attempt) (Step, error) { return f, nil }

// Run implements Step.
func (f Func) Run(ctx context.Context, r Handle, a *Attempt) (Reply, error) { return f(ctx, r, a) }

// Handlers are by the names of their tools.
type Handlers map[string]Handler

// A Preparer is a step that finds out more about a change before the gate's last word. It changes nothing.
type Preparer interface {
	Prepare(ctx context.Context, r Handle, a *Attempt) error
}

// A Rehearser is a step that can tell that a change is bound to fail, so that nobody is asked to approve it.
type Rehearser interface {
	Rehearse(ctx context.Context, r Handle, a *Attempt) error
}

// A Holder is a step whose reply may have Held: a request that the call caused, and that waits for the gate.
type Holder interface {
	// Rule lets the request go or fails it, and goes on with the call.
	Rule(ctx context.Context, r Handle, a *Attempt, ruling wire.Ruling) (Reply, error)
}

// A Rejoiner is a handler whose changes go on while no worker runs. It follows one that has an intent and no result,
// and never starts it. Its error says why the outcome is unknown.
type Rejoiner interface {
	Rejoin(ctx context.Context, r Handle, a *Attempt) (Reply, error)
}

// A Settler is a handler that claims some calls, for which nobody may be asked, and gives their results itself.
type Settler interface {
	Claims(call *chat.Call) bool
	Settle(ctx context.Context, r Handle, call *chat.Call) (*events.Result, error)
}

// An Exempter is a handler that makes some calls for the user even where a model may not use its tool. Policy still holds.
type Exempter interface {
	Exempts(r Handle, call *chat.Call) bool
}

// A Describer is a handler that adds to its tool's description what only the chat knows.
type Describer interface {
	Describe(r Handle) string
}

// A Source has tools that others declare.
type Source interface {
	// Refresh lists them anew, and Tools returns the latest list.
	Refresh(ctx context.Context, r Handle)
	Tools(r Handle) catalog.Catalog
}
