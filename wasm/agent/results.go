package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const (
	// ownWordsTokens bounds what a tool says beside its data.
	ownWordsTokens = 1000
	lookCharacters = 2000
)

func (r *runner) budget() budget.Budget {
	if r.driven() {
		return budget.For(drivenWindow)
	}
	endpoint, _ := r.endpoint() // with no model, the next request says so
	return budgetOf(endpoint)
}

// resultOf words a tool's reply for the model. Outside text is marked as data, cut to
// the budget, and withheld if the call ended up on a site that the chat may not read.
func (r *runner) resultOf(a *attempt, reply wire.BrowserResult) *events.Result {
	reply = r.secrets.hideIn(reply)
	result := &events.Result{Call: a.call.ID, Outcome: events.Succeeded, WorkingTab: reply.WorkingTab, OpenedTabs: reply.OpenedTabs}
	result.Cached, result.Undo, result.File = a.cached, undoOf(a, reply), a.file
	result.Length = utf8.RuneCountInString(reply.Data)
	said := r.engine.Counter.Cut(reply.Text, ownWordsTokens)
	if reply.Failed {
		result.Outcome, said = events.Failed, "Error: "+said
	} else if a.unsure {
		result.Outcome = events.Unknown
	}
	judge, source := r.gateFor(a.call), gate.ScopeOf(reply.URL)
	if r.engine.closes(reply.URL) {
		result.Text = joinLines(said, fmt.Sprintf("That led to %s, which the organisation's policy does not allow.", source))
		return result
	}
	if !judge.MayRead(source) {
		result.Text = joinLines(said, fmt.Sprintf("That led to %s, which is outside this chat's scope. Reading it will ask the user.", source))
		return result
	}
	reply = r.saveSources(a, reply, result)
	data := r.engine.Counter.Cut(reply.Data, r.budget().Result())
	if data != reply.Data {
		reply.Partial, reply.Hint = true, cmp.Or(reply.Hint, "Ask for a smaller part to see what was cut.")
	}
	result.URL, result.Image, result.Card, result.Partial = reply.URL, reply.Image, reply.Card, reply.Partial
	if reply.URL == "" && strings.HasPrefix(a.place(), "@") {
		result.Source = a.place()
	}
	result.Private = slices.Compact(slices.Sorted(slices.Values(append(sourcesOf(a, reply), a.private...))))
	if data != "" {
		data = chat.AsData(data)
	}
	result.Text = cmp.Or(joinLines(said, data, reply.Hint), "(empty)")
	return result
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// settleUnknown ends a change whose result is lost. It is not run again: the model is shown the page instead.
func (r *runner) settleUnknown(ctx context.Context, call *chat.Call, why, detail string) error {
	result := &events.Result{Call: call.ID, Outcome: events.Unknown}
	result.Text = joinLines(fmt.Sprintf("Outcome unknown: %s. It may or may not have happened, and was not run again.", why), detail)
	if tab := call.Intent.Tab; tab != 0 {
		if call.Round.Seq < r.SessionSeq {
			tab = r.thread().Tab
		}
		heading := "The page as it is now:"
		for _, look := range []events.Call{
			{Tool: catalog.PageContent, Args: fmt.Sprintf(`{"tabId":%d,"format":"text","maxLength":%d}`, tab, lookCharacters)},
			{Tool: catalog.QueryElements, Args: fmt.Sprintf(`{"tabId":%d}`, tab)},
		} {
			if seen := r.readUnasked(ctx, call, look); seen != nil {
				result.Text, heading = joinLines(result.Text, heading, seen.Text), ""
				result.URL, result.Private = seen.URL, append(result.Private, seen.Private...)
			}
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return r.record(events.Event{Result: result})
}

// readUnasked makes a read on a call's behalf.
func (r *runner) readUnasked(ctx context.Context, behalf *chat.Call, read events.Call) *events.Result {
	read.ID = behalf.ID
	return r.readQuietly(ctx, &chat.Call{Call: read, Allowed: behalf.Allowed})
}

// readQuietly makes a read that nobody is asked about. It returns nil if the read fails, or the gate would have to ask.
func (r *runner) readQuietly(ctx context.Context, call *chat.Call) *events.Result {
	a, err := r.aim(call, call.Args)
	if err != nil {
		return nil
	}
	if needs, err := r.needs(a); err != nil || len(needs) > 0 {
		return nil
	}
	reply, err := r.execute(ctx, a)
	if err != nil || reply.Failed {
		return nil
	}
	return r.resultOf(a, reply)
}
