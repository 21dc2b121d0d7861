package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/events"
	"outrigger/shared/reading"
	"outrigger/wasm/chat"
	"outrigger/wasm/cite"
	"outrigger/wasm/gate"
)

// ownWordsTokens bounds what a tool says beside its data.
const ownWordsTokens = 1000

// resultOf words a tool's reply for the model. Outside text is marked as data, cut to
// the budget, and withheld if the call ended up on a site that the chat may not read.
func (r *runner) resultOf(a *Attempt, reply Reply) *events.Result {
	reply = Secrets(r).HideIn(reply)
	result := new(a.Result)
	result.Call, result.Outcome, result.Private = a.Call.ID, cmp.Or(result.Outcome, events.Succeeded), nil
	result.WorkingTab, result.OpenedTabs, result.Undo = reply.WorkingTab, reply.OpenedTabs, reply.Undo
	result.Length = utf8.RuneCountInString(reply.Data)
	said := r.Counter().Cut(reply.Text, ownWordsTokens)
	if reply.Failed {
		result.Outcome, said = events.Failed, "Error: "+said
	}
	judge, source := r.Gate(a.Call), gate.ScopeOf(reply.URL)
	if gate.Closed(r.Settings().Locks, reply.URL) {
		result.Text = chat.Lines(said, fmt.Sprintf("That led to %s, which the organisation's policy does not allow.", source))
		result.Withheld = FilesIn(reply)
		return result
	}
	if !judge.MayRead(source) {
		result.Text = chat.Lines(said, fmt.Sprintf("That led to %s, which is outside this chat's scope. Reading it will ask the user.", source))
		result.Withheld = FilesIn(reply)
		return result
	}
	reply = r.saveSources(a, reply, result)
	var data string
	if a.Call.ByScript {
		if data, result.Value = gistOf(reply), valueOf(said, reply); reply.Value != nil {
			result.Caveat = chat.Clip(reply.Hint, ReasonRunes)
		}
	} else if data = r.Counter().Cut(reply.Data, r.Budget().Result()); data != reply.Data {
		reply.Partial, reply.Hint = true, cmp.Or(reply.Hint, "Ask for a smaller part to see what was cut.")
	}
	result.URL, result.Image, result.Card, result.Partial, result.Made = reply.URL, reply.Image, reply.Card, reply.Partial, reply.Made
	result.Gaps = reply.Gaps
	if reply.URL == "" && strings.HasPrefix(a.Place(), "@") {
		result.Source = a.Place()
	}
	result.Private = slices.Compact(slices.Sorted(slices.Values(append(sourcesOf(a, reply), a.Result.Private...))))
	if data != "" {
		data = chat.AsData(data)
	}
	result.Text = cmp.Or(chat.Lines(said, data, reading.Note(reply.Gaps), reply.Hint), "(empty)")
	return result
}

// FilesIn returns the IDs of the stored files that a reply brings.
func FilesIn(reply Reply) (ids []string) {
	for _, file := range reply.Made {
		ids = append(ids, file.ID)
	}
	if reply.Image != nil {
		ids = append(ids, reply.Image.ID)
	}
	return ids
}

// saveSources numbers a reply's sources, puts the new ones in its result, and words them for the model.
func (r *runner) saveSources(a *Attempt, reply Reply, result *events.Result) Reply {
	for _, terms := range r.terms {
		if terms.SaveSources != nil {
			return terms.SaveSources(r, a, reply, result)
		}
	}
	if len(reply.Sources) > 0 {
		reply.Sources, result.Sources = cite.Number(r.State().Sources, reply.Sources)
		reply.Data, reply.Hint = chat.Lines(reply.Data, cite.List(reply.Sources)), chat.Lines(reply.Hint, cite.Instruction)
	}
	return reply
}

func (r *runner) present(ctx context.Context, result *events.Result) error {
	for _, terms := range r.terms {
		if terms.Present != nil {
			return terms.Present(ctx, r, result)
		}
	}
	return nil
}

// Account reports on subtasks. Beside each one's own words stands what the journal says that it changed.
func Account(r Handle, threads []*chat.Thread) string {
	var reports []string
	for _, thread := range threads {
		outcome, text := "unfinished", ""
		if thread.Finished != nil {
			outcome, text = string(thread.Finished.Outcome), thread.Finished.Text
		}
		reports = append(reports, fmt.Sprintf("## %s: %s", thread.Spawned.Name.En, outcome), r.Counter().Cut(text, r.Budget().Result()/len(threads)))
		if changes := chat.Changes(r.State().TaskCalls(thread)); len(changes) > 0 {
			reports = append(reports, "Changes made: "+chat.Tally(changes))
		}
	}
	return chat.Lines(reports...)
}
