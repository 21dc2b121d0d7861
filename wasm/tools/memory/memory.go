// Package memory has agent_memory, and tells a new chat's model what is remembered of the user.
package memory

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/memory"
	"outrigger/wasm/offer"
	"outrigger/wasm/run"
	"outrigger/wasm/session"
)

const (
	defaultRecalled = 10
	maxRecalled     = 100
)

const (
	// factsRoom is in bytes, which bound tokens from above: counting tokens would load the vocabulary before a first request.
	factsRoom    = 1200
	factsHeading = "What you remember of the user (" + catalog.AgentMemory + " has more):\n"
)

var problemNoWrite = i18n.Fail("no_change", "That change is no longer in the chat.", "该更改已不在对话中。")

// Tool is the handler.
type Tool struct{ Memory *memory.Store }

// Aim implements run.Handler.
func (f Tool) Aim(run.Handle, *run.Attempt) (run.Step, error) { return f, nil }

// Rehearse tries the change on a copy of the book.
func (f Tool) Rehearse(_ context.Context, r run.Handle, a *run.Attempt) error {
	if book, unreadable := f.Memory.Read(); unreadable == nil {
		if _, err := editBook(r, book, catalog.MemoryAction(a.Args), a.Args); err != nil {
			return run.Failure("%v", err)
		}
	}
	return nil
}

// Contribution puts the facts in a new thread's system prompt.
func (f Tool) Contribution() offer.Contribution {
	return offer.Contribution{Prepare: func(_ context.Context, r run.Handle, briefing *events.Briefing) error {
		if briefing != nil {
			briefing.Facts, briefing.Private = f.factsBriefing(r)
		}
		return nil
	}}
}

func (f Tool) factsBriefing(r run.Handle) (text string, private bool) {
	if !r.Settings().Memory.InNewChats || !run.MayUseNamed(r, catalog.AgentMemory) {
		return "", false
	}
	book, err := f.Memory.Read()
	if err != nil {
		return "", false // the chat can do without, and the Memory screen says what is wrong
	}
	if facts, afterReading := book.Brief(min(factsRoom, r.Budget().Request/8)); facts != "" {
		return factsHeading + chat.AsData(facts), afterReading
	}
	return "", false
}

// Run implements run.Step.
func (f Tool) Run(_ context.Context, r run.Handle, a *run.Attempt) (reply run.Reply, err error) {
	switch action := catalog.MemoryAction(a.Args); action {
	case "recall":
		reply, err = f.recall(a.Args)
	case "review":
		reply, err = f.reviewMemory(a.Args)
	default:
		return f.writeMemory(r, a, action)
	}
	if err != nil {
		err = run.Failure("%v", err)
	}
	return reply, err
}

func (f Tool) writeMemory(r run.Handle, a *run.Attempt, action string) (run.Reply, error) {
	var said string
	var unrecorded error
	changes, err := f.Memory.Change(func(book *memory.Book) (err error) {
		said, err = editBook(r, book, action, a.Args)
		return err
	}, func(changes []events.MemoryChange) error {
		unrecorded = r.Record(events.Event{Remembered: &events.Remembered{Call: a.Call.ID, Changes: changes}})
		return unrecorded
	})
	if err != nil {
		return run.Reply{}, cmp.Or(unrecorded, run.Failure("%v", err))
	}
	if counts := memory.Count(changes); action == "compact" || counts.Merged+counts.Archived > 0 {
		said = chat.Lines(said, fmt.Sprintf("Duplicates merged: %d. Least useful archived: %d.", counts.Merged, counts.Archived))
	}
	return run.Reply{Text: said}, nil
}

func editBook(r run.Handle, book *memory.Book, action string, args catalog.Args) (said string, err error) {
	switch known := book.Find(args.String("memoryId")); {
	case action == "compact":
		book.Compact()
		return "", nil
	case action == "store":
		id, err := book.Add(withArgs(r, events.Memory{}, args))
		return "Stored as " + id + ".", err
	case known == nil:
		return "", fmt.Errorf("there is no memory %.40q. Give a memoryId that recall returns", args.String("memoryId"))
	case action == "delete":
		book.Delete(known.ID)
		return "Deleted.", nil
	default:
		return "Updated.", book.Put(withArgs(r, *known, args))
	}
}

// withArgs returns the entry with what the call gives in place of its own, and out of the archive.
func withArgs(r run.Handle, entry events.Memory, args catalog.Args) events.Memory {
	entry.Content, entry.Title = cmp.Or(args.String("content"), entry.Content), cmp.Or(args.String("title"), entry.Title)
	entry.Type = cmp.Or(events.MemoryType(args.String("type")), entry.Type)
	entry.Category = cmp.Or(events.MemoryCategory(args.String("category")), entry.Category)
	entry.Importance, entry.Chat, entry.Archived = cmp.Or(args.Int("importance"), entry.Importance), r.State().ID, false
	entry.AfterReading = entry.AfterReading || len(r.State().Private) > 0
	if tags := tagsOf(args); tags != nil {
		entry.Tags = tags
	}
	return entry
}

func tagsOf(args catalog.Args) (tags []string) {
	given, _ := args["tags"].([]any)
	for _, tag := range given {
		tags = append(tags, fmt.Sprint(tag))
	}
	return tags
}

func recallLimit(args catalog.Args) int {
	return min(cmp.Or(max(args.Int("limit"), 0), defaultRecalled), maxRecalled)
}

func (f Tool) recall(args catalog.Args) (reply run.Reply, err error) {
	query := memory.Query{Words: cmp.Or(args.String("query"), args.String("content")), Tags: tagsOf(args), Category: events.MemoryCategory(args.String("category"))}
	if kind := cmp.Or(args.String("memoryType"), args.String("type")); kind != "all" {
		query.Type = events.MemoryType(kind)
	}
	_, err = f.Memory.Change(func(book *memory.Book) error {
		found := book.Recall(query)
		shown := found[:min(len(found), recallLimit(args))]
		for _, entry := range shown {
			entry.AccessCount, entry.LastAccessAt = entry.AccessCount+1, book.Now.UnixMilli()
		}
		reply = run.Reply{Text: fmt.Sprintf("Memories that match: %d.", len(found)), Data: memoryLines(shown)}
		if len(shown) < len(found) {
			reply.Hint = "For more, narrow the query or raise limit."
		} else if len(found) == 0 && len(book.Entries) > 0 {
			reply.Hint = "Try other words or another language, or no query to list them."
		}
		return nil
	}, nil)
	return reply, err
}

func memoryLines(entries []*events.Memory) string {
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = memory.Line(entry)
	}
	return chat.Lines(lines...)
}

func (f Tool) reviewMemory(args catalog.Args) (reply run.Reply, err error) {
	book, err := f.Memory.Read()
	if err != nil {
		return reply, err
	}
	facts, maxFacts := book.InUse(events.Fact)
	summaries, maxSummaries := book.InUse(events.Summary)
	ranked := book.Ranked(func(entry *events.Memory) bool { return !entry.Archived })
	reply.Text = fmt.Sprintf("Facts: %d of %d. Summaries: %d of %d. Archived: %d. The least useful, last being least:",
		len(facts), maxFacts, len(summaries), maxSummaries, len(book.Entries)-len(ranked))
	reply.Data = memoryLines(ranked[max(len(ranked)-recallLimit(args), 0):])
	// The book is a copy.
	book.Compact()
	left := book.Ranked(func(entry *events.Memory) bool { return !entry.Archived })
	reply.Hint = fmt.Sprintf("compact would merge or archive %d.", len(ranked)-len(left))
	return reply, nil
}

// Undo takes back a write that shows in a chat.
func (f Tool) Undo(s *session.Chat, item string) error {
	seq, _ := strconv.Atoi(item)
	call := s.State().WriteAt(seq)
	if call == nil {
		return problemNoWrite
	}
	if call.Memory.Undone {
		return nil
	}
	if _, err := f.Memory.Change(func(book *memory.Book) error { return book.Revert(call.Memory.Changes) }, nil); err != nil {
		return err
	}
	return s.Commit(events.Event{Unremembered: &events.Unremembered{Seq: seq}})
}
