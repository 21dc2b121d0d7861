package scripts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/run"
)

const (
	errorRunes    = 3000
	listedFiles   = 20
	listedCaveats = 3
)

// finished words how a script ended. Its code can put a page's text in any of that, so all of it is data.
func finished(r run.Handle, last wire.ScriptYield, logged string) *events.Finished {
	why := cmp.Or(map[wire.ScriptLimit]string{
		wire.ScriptTime:   fmt.Sprintf("It computed for over %d s, not counting its calls. Look for a loop that never ends.", int(computingTime(r).Seconds())),
		wire.ScriptMemory: fmt.Sprintf("It needed over %d MB of memory. Work on a part of the data at a time.", wire.MaxScriptMemoryBytes>>20),
		wire.ScriptOutput: fmt.Sprintf("It logged or returned over %d characters. Write data with files.write, and return a summary.", wire.MaxScriptOutput),
	}[last.Exceeded], fmt.Sprintf("%.*s", errorRunes, last.Error))
	if why != "" && last.Line > 0 {
		why = fmt.Sprintf("Line %d: %s", last.Line, why)
	}
	room := r.Budget().Page()
	if logged != "" {
		logged = "Logged:\n" + r.Counter().Cut(strings.TrimSuffix(logged, "\n"), room/2)
	}
	returned := r.Counter().Cut(last.Returned, room/2)
	if returned != "" && logged != "" {
		returned = "Returned: " + returned
	}
	end := &events.Finished{Outcome: events.Succeeded, Text: run.Restore(r, chat.Lines(why, logged, returned))}
	if why != "" {
		end.Outcome = events.Failed
	}
	return end
}

// report sets what the journal says beside what the script does, as a script can swallow an error or never look at a reply.
func report(thread *chat.Thread, a *run.Attempt) run.Reply {
	calls, end := callsOf(thread), thread.Finished
	changes := chat.Changes(calls)
	failed := slices.DeleteFunc(slices.Clone(calls), func(call *chat.Call) bool { return call.Result.Outcome == events.Succeeded })
	reply := run.Reply{Data: end.Text, WorkingTab: thread.Tab, Failed: end.Outcome != events.Succeeded}
	counts := fmt.Sprintf("Calls: %d, of which changes: %d.", len(calls), len(changes))
	switch {
	case reply.Failed:
		reply.Text = "the script did not finish. " + counts
		reply.Data = chat.Lines(reply.Data, "Changes made so far: "+chat.Tally(changes))
		if len(changes) > 0 {
			reply.Hint = "Those changes stand. A new script must leave them out."
		}
	case len(failed) > 0:
		reply.Text = fmt.Sprintf("The script ended, but %d of its calls did not succeed. %s", len(failed), counts)
		reply.Data = chat.Lines(reply.Data, "The first of those: "+failed[0].Line(run.ReasonRunes))
	case end.Text == "":
		reply.Text = "The script ended, and returned nothing. " + counts
	default:
		reply.Text = "The script ended. " + counts
	}
	if unknown := withOutcome(failed, events.Unknown); len(unknown) > 0 {
		reply.Text += fmt.Sprintf(" Outcome unknown: %d of the changes may or may not have happened.", len(unknown))
	}
	if len(calls) > 0 && calls[len(calls)-1].Advises(catalog.HandleDialog) {
		reply.Hint = chat.Lines(reply.Hint, "It left a dialog open, which blocks the page until you call "+catalog.HandleDialog+".")
	}
	if strings.Contains(end.Text, "NaN") {
		reply.Hint = chat.Lines(reply.Hint, "NaN comes from text that is not a bare number, such as $1,200.")
	}
	reply.Text, reply.Data = chat.Lines(reply.Text, partsOf(calls), requestsOf(changes)), chat.Lines(reply.Data, caveatsOf(calls), filesOf(calls))
	if a.Call.Workflow != nil && !reply.Failed {
		reply.Data = end.Text
	}
	for _, call := range calls {
		a.Result.Private = append(a.Result.Private, call.Result.Private...)
	}
	return reply
}

func withOutcome(calls []*chat.Call, outcome events.Outcome) []*chat.Call {
	return slices.DeleteFunc(slices.Clone(calls), func(call *chat.Call) bool { return call.Result.Outcome != outcome })
}

// partsOf warns of a sum over one page of a list.
func partsOf(calls []*chat.Call) string {
	parts := len(slices.DeleteFunc(slices.Clone(calls), func(call *chat.Call) bool { return !call.Result.Partial }))
	if parts == 0 {
		return ""
	}
	return fmt.Sprintf("Reads that gave only a part, such as one page of a list: %d.", parts)
}

func caveatsOf(calls []*chat.Call) string {
	var caveats []string
	for _, call := range calls {
		if caveat := call.Result.Caveat; caveat != "" && len(caveats) < listedCaveats && !slices.Contains(caveats, caveat) {
			caveats = append(caveats, caveat)
		}
	}
	return chat.Lines(caveats...)
}

// requestsOf counts the receipts by their answers.
func requestsOf(changes []*chat.Call) string {
	counts := map[string]int{}
	for _, call := range changes {
		for _, sent := range call.Receipts {
			switch sent.Fate {
			case events.Responded:
				counts[fmt.Sprintf("answered %d", sent.Status)]++
			case events.Unsent:
				counts["not sent"]++
			default:
				counts["with no answer"]++
			}
		}
	}
	var parts []string
	for _, fate := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[fate], fate))
	}
	if parts == nil {
		return ""
	}
	return "Requests: " + strings.Join(parts, ", ") + "."
}

func filesOf(calls []*chat.Call) string {
	var names []string
	for _, call := range calls {
		for _, file := range call.Result.Made {
			names = append(slices.DeleteFunc(names, func(name string) bool { return name == file.Name }), file.Name)
		}
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("Files that the user now has in the chat (%d): %s", len(names), strings.Join(chat.Latest(names, listedFiles), ", "))
}
