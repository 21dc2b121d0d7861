// Package browser hands calls to the tools that run in TypeScript, in extension/tools.
package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/audit"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
	"outrigger/wasm/filespace"
	"outrigger/wasm/run"
)

// lookCharacters is how much of a page's text is shown after an unknown outcome.
const lookCharacters = 2000

// Chrome is what these tools need of it.
type Chrome interface {
	run.Tabs
	Tabs() ([]events.Tab, error)
	Prepare(ctx context.Context, call wire.BrowserCall) (wire.Prepared, error)
	// Run returns an error when it is not known whether a change happened.
	Run(ctx context.Context, call wire.BrowserCall) (wire.BrowserResult, error)
	// FatesOf returns what became of requests that were let go, one for each ID.
	FatesOf(ids []string) ([]wire.RequestFate, error)
	DeleteFile(id string)
	// Stamp returns a value that changes whenever the call's page does, or "" if it cannot tell.
	Stamp(ctx context.Context, call wire.BrowserCall) string
}

// Tools is the handler of every tool that is placed in the browser and has no other.
type Tools struct {
	Chrome Chrome
	Config *config.Config
	Files  *filespace.Space
	// Trail gets a line for each page read, whoever asked for it.
	Trail *audit.Trail
	// Hint, if set, returns what to add to a reply about the page that its call ended on.
	Hint func(context.Context, run.Handle, *run.Attempt, run.Reply) string
}

// Handlers returns those of the family's tools that run in the core.
func (t *Tools) Handlers() run.Handlers { return run.Handlers{catalog.ListTabs: run.Func(t.listTabs)} }

// LookAt returns the reads that show a tab's text and its controls.
func LookAt(tab int) []events.Call {
	return []events.Call{
		{Tool: catalog.PageContent, Args: fmt.Sprintf(`{"tabId":%d,"format":"text","maxLength":%d}`, tab, lookCharacters)},
		{Tool: catalog.QueryElements, Args: fmt.Sprintf(`{"tabId":%d}`, tab)},
	}
}

// Aim implements run.Handler.
func (t *Tools) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	if a.Tool.Name == catalog.FileUpload {
		return t.aimUpload(r, a), nil
	}
	return t, nil
}

// Prepare finds what a change would act on, so that the user approves a button and not a number.
func (t *Tools) Prepare(ctx context.Context, r run.Handle, a *run.Attempt) error {
	limited, cancel := run.InToolTime(ctx, r)
	defer cancel()
	call := callOf(r, a)
	var prepared wire.Prepared
	var err error
	r.Waiting(func() { prepared, err = t.Chrome.Prepare(limited, call) })
	if err != nil || ctx.Err() != nil {
		return cmp.Or(context.Cause(ctx), run.Failure("%v. Nothing was done.", cmp.Or(context.Cause(limited), err)))
	}
	a.Targets, a.Landmarks, a.Failure = prepared.Targets, prepared.Landmarks, prepared.Failure
	a.Fields, a.Foreseen, a.Frames = prepared.Fields, prepared.Foreseen, framesOf(a)
	aimAtForm(a)
	weigh(r, a)
	return nil
}

// Run implements run.Step.
func (t *Tools) Run(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	reply, err := t.readThrough(ctx, r, a)
	return t.believed(ctx, r, a, reply, err)
}

// Rule implements run.Holder. The time that the user took to answer is not the tool's.
func (t *Tools) Rule(ctx context.Context, r run.Handle, a *run.Attempt, ruling wire.Ruling) (reply run.Reply, err error) {
	ctx, cancel := run.InToolTime(ctx, r)
	defer cancel()
	call := callOf(r, a)
	call.Ruling = &ruling
	r.Waiting(func() { reply, err = t.send(ctx, call) })
	return t.believed(ctx, r, a, reply, err)
}

func (t *Tools) believed(ctx context.Context, r run.Handle, a *run.Attempt, reply run.Reply, err error) (run.Reply, error) {
	// A cancelled change that still reports is believed: it knows what it did.
	if ctx.Err() != nil && (err != nil || reply.Failed && !a.Changes()) {
		return reply, context.Cause(ctx)
	}
	reply = t.keepDownloads(r, a, reply)
	reply.Undo = undoOf(a, reply)
	if t.Hint != nil {
		reply.Hint = chat.Lines(reply.Hint, t.Hint(ctx, r, a, reply))
	}
	return reply, err
}

// undoOf returns the call that would take a change back, or nil if there is none.
func undoOf(a *run.Attempt, reply run.Reply) *events.Undo {
	switch action := a.Args.String("action"); {
	case reply.Failed || a.Tool.Name != catalog.ManageTab:
		return reply.Undo
	case action == "open" && len(reply.OpenedTabs) > 0:
		return &events.Undo{Tool: a.Tool.Name, Args: plainjson.Of(catalog.Args{"action": "close", "tabId": reply.OpenedTabs[0]})}
	case slices.Contains([]string{"navigate", "back", "forward"}, action):
		return &events.Undo{Tool: a.Tool.Name, Args: plainjson.Of(catalog.Args{"action": "navigate", "url": a.Tab.URL, "tabId": a.Tab.ID})}
	default:
		return nil
	}
}
