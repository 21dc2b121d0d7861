// Package look takes a first look: the outline of the user's page, which travels with a message about it and so saves a request.
package look

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/profile"
	"outrigger/wasm/run"
)

const (
	lookTokens = 1700
	// Patience is short because the message waits, and the model can still read the page itself.
	Patience = 3 * time.Second

	lookHeading  = "[Outline of the page in tab %d%s:]"
	lookOtherTab = ", which is not your working tab"
	// Unchanged and Missing stand in for an outline.
	Unchanged = "[The page is still as in its last outline.]"
	Missing   = "[The page's outline could not be had.]"
)

// Outliner is the handler of view_page.
type Outliner struct {
	// Browser makes the read.
	Browser run.Handler
	Tabs    run.Tabs
}

// Aim implements run.Handler.
func (o *Outliner) Aim(r run.Handle, a *run.Attempt) (run.Step, error) {
	if a.Call.IsFirstLook() {
		a.Page = min(lookTokens, r.Budget().Request/6)
	}
	return o.Browser.Aim(r, a)
}

// Exempts implements run.Exempter: no model is offered the tool.
func (*Outliner) Exempts(r run.Handle, call *chat.Call) bool { return call.IsFirstLook() && mayLook(r) }

// Claims implements run.Settler.
func (*Outliner) Claims(call *chat.Call) bool { return call.IsFirstLook() }

// Settle implements run.Settler. Whatever goes wrong with the page, the message goes on without it.
func (o *Outliner) Settle(ctx context.Context, r run.Handle, call *chat.Call) (*events.Result, error) {
	began := time.Now()
	result := o.outline(ctx, r, call)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if result == nil {
		return nil, run.Verdict{Outcome: events.Skipped, Text: Missing}
	}
	tab, whose := call.Round.Message.Tab.ID, ""
	if tab != r.Thread().Tab {
		whose = lookOtherTab
	}
	if result.Text = chat.Lines(fmt.Sprintf(lookHeading, tab, whose), result.Text); result.Text == lastOutline(r) {
		result.Text = Unchanged
	}
	result.Millis = time.Since(began).Milliseconds()
	return result, nil
}

// outline returns nil unless it can read the very page that the message was sent from.
func (o *Outliner) outline(ctx context.Context, r run.Handle, call *chat.Call) *events.Result {
	sentFrom := call.Round.Message.Tab
	superseded := call.Abandoned && call.Round != r.Thread().Asking
	if tab, _ := o.Tabs.Tab(sentFrom.ID); superseded || tab == nil || tab.URL != sentFrom.URL {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	result := r.ReadQuietly(ctx, call)
	if result == nil || gate.ScopeOf(result.URL) != gate.ScopeOf(sentFrom.URL) {
		return nil
	}
	// Of a PDF there is only the address, which a model would take for an empty page.
	if strings.Contains(result.Text, "\n"+result.URL+"\n</data>") {
		return nil
	}
	return result
}

// lastOutline returns the latest one as the model now gets it, which compaction may have folded.
func lastOutline(r run.Handle) string {
	for _, round := range slices.Backward(profile.Rounds(r)) {
		for _, call := range round.Calls {
			if call.IsFirstLook() && call.Outcome() == events.Succeeded && call.Result.Text != Unchanged {
				return call.Text
			}
		}
	}
	return ""
}
