package chats

import (
	"cmp"
	"context"
	"fmt"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/run"
)

const (
	defaultLogRuns = 3
	logResultRunes = 200
)

func (f Tools) execLog(_ context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	state := r.State()
	if id := a.Args.String("sessionId"); id != "" && id != r.State().ID {
		other, err := journal.Open(f.Store, id)
		if err != nil || !other.Exists() {
			return run.Reply{}, run.Failure("there is no chat with that sessionId. Leave it out to read this chat.")
		}
		state, a.Result.Private = other.State, []string{catalog.OtherChats.Scope()}
	}
	runs := runLogs(state)
	if a.Args.String("scope") != "full_session" {
		count := max(cmp.Or(a.Args.Int("rounds"), defaultLogRuns), 1)
		if state == r.State() {
			count++ // the run that is asking
		}
		runs = chat.Latest(runs, count)
	}
	var lines []string
	for _, run := range runs {
		lines = append(lines, run...)
	}
	from := min(max(a.Args.Int("cursor"), 0), len(lines))
	end := from
	for size := 0; end < len(lines) && (end == from || size+len(lines[end]) <= r.Budget().Page()); end++ {
		size += len(lines[end]) + 1
	}
	reply := run.Reply{Text: fmt.Sprintf("Runs: %d.", len(runs))}
	if end < len(lines) {
		reply.Partial, reply.Hint = true, fmt.Sprintf("For the rest, call again with cursor %d.", end)
	}
	reply.Data = chat.Lines(lines[from:end]...)
	return reply, nil
}

// runLogs returns the lines of each task of a chat, oldest first.
func runLogs(state *chat.State) [][]string {
	var runs [][]string
	ended := true
	for _, event := range state.Events {
		var line string
		switch event.Kind() {
		case events.KindMessage:
			if ended {
				runs, ended = append(runs, nil), false
			}
			line = "User: " + chat.Clip(event.Message.Text, logResultRunes)
		case events.KindResult:
			line = state.Calls[event.Result.Call].Line(logResultRunes)
		case events.KindReply:
			if len(event.Reply.Calls) > 0 {
				continue
			}
			line = "Answer: " + chat.Clip(event.Reply.Text, logResultRunes)
		case events.KindEnded:
			line, ended = "Run "+string(event.Ended.Status)+".", true
		case events.KindUnknown, events.KindCreated, events.KindStarted, events.KindDelivered, events.KindOffered, events.KindNote,
			events.KindAsked, events.KindAnswered, events.KindIntent, events.KindCounted, events.KindCompacted, events.KindStopAsked,
			events.KindConfigured, events.KindHelped, events.KindReviewed, events.KindSpawned, events.KindFinished, events.KindTakenOver,
			events.KindHandedBack, events.KindTitled, events.KindShelved, events.KindPinned, events.KindRewound, events.KindCopied,
			events.KindReverted, events.KindHanded, events.KindReported, events.KindPass, events.KindResearch, events.KindBriefed,
			events.KindRemembered, events.KindUnremembered, events.KindReceipt, events.KindConfirmed:
			continue
		}
		// An outside agent's chat opens with no message.
		if len(runs) == 0 {
			runs, ended = append(runs, nil), event.Ended != nil
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], line)
	}
	return runs
}
