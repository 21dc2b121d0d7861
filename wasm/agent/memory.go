package agent

import (
	"cmp"
	"fmt"
	"strconv"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/memory"
)

const (
	defaultRecalled = 10
	maxRecalled     = 100
)

func (r *runner) runMemoryTool(a *attempt) (reply wire.BrowserResult, err error) {
	switch action := catalog.MemoryAction(a.args); action {
	case "recall":
		reply, err = r.recall(a.args)
	case "review":
		reply, err = r.reviewMemory(a.args)
	default:
		return r.writeMemory(a, action)
	}
	if err != nil {
		err = failure("%v", err)
	}
	return reply, err
}

func (r *runner) writeMemory(a *attempt, action string) (wire.BrowserResult, error) {
	var said string
	var unrecorded error
	changes, err := r.engine.Memory.Change(func(book *memory.Book) (err error) {
		said, err = r.editBook(book, action, a.args)
		return err
	}, func(changes []events.MemoryChange) error {
		unrecorded = r.record(events.Event{Remembered: &events.Remembered{Call: a.call.ID, Changes: changes}})
		return unrecorded
	})
	if err != nil {
		return wire.BrowserResult{}, cmp.Or(unrecorded, failure("%v", err))
	}
	if counts := memory.Count(changes); action == "compact" || counts.Merged+counts.Archived > 0 {
		said = joinLines(said, fmt.Sprintf("Duplicates merged: %d. Least useful archived: %d.", counts.Merged, counts.Archived))
	}
	return wire.BrowserResult{Text: said}, nil
}

func (r *runner) editBook(book *memory.Book, action string, args catalog.Args) (said string, err error) {
	switch known := book.Find(args.String("memoryId")); {
	case action == "compact":
		book.Compact()
		return "", nil
	case action == "store":
		id, err := book.Add(r.withArgs(events.Memory{}, args))
		return "Stored as " + id + ".", err
	case known == nil:
		return "", fmt.Errorf("there is no memory %.40q. Give a memoryId that recall returns", args.String("memoryId"))
	case action == "delete":
		book.Delete(known.ID)
		return "Deleted.", nil
	default:
		return "Updated.", book.Put(r.withArgs(*known, args))
	}
}

// withArgs returns the entry with what the call gives in place of its own, and out of the archive.
func (r *runner) withArgs(entry events.Memory, args catalog.Args) events.Memory {
	entry.Content, entry.Title = cmp.Or(args.String("content"), entry.Content), cmp.Or(args.String("title"), entry.Title)
	entry.Type = cmp.Or(events.MemoryType(args.String("type")), entry.Type)
	entry.Category = cmp.Or(events.MemoryCategory(args.String("category")), entry.Category)
	entry.Importance, entry.Chat, entry.Archived = cmp.Or(args.Int("importance"), entry.Importance), r.ID, false
	entry.AfterReading = entry.AfterReading || len(r.Private) > 0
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

func (r *runner) recall(args catalog.Args) (reply wire.BrowserResult, err error) {
	query := memory.Query{Words: cmp.Or(args.String("query"), args.String("content")), Tags: tagsOf(args), Category: events.MemoryCategory(args.String("category"))}
	if kind := cmp.Or(args.String("memoryType"), args.String("type")); kind != "all" {
		query.Type = events.MemoryType(kind)
	}
	_, err = r.engine.Memory.Change(func(book *memory.Book) error {
		found := book.Recall(query)
		shown := found[:min(len(found), recallLimit(args))]
		for _, entry := range shown {
			entry.AccessCount, entry.LastAccessAt = entry.AccessCount+1, book.Now.UnixMilli()
		}
		reply = wire.BrowserResult{Text: fmt.Sprintf("Memories that match: %d.", len(found)), Data: memoryLines(shown)}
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
	return joinLines(lines...)
}

func (r *runner) reviewMemory(args catalog.Args) (reply wire.BrowserResult, err error) {
	book, err := r.engine.Memory.Read()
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

// UndoMemory takes back a write that shows in a chat.
func (e *Engine) UndoMemory(ref wire.ItemRef) error {
	return e.with(ref.Chat, func(s *session) error {
		seq, _ := strconv.Atoi(ref.Item)
		call := s.WriteAt(seq)
		if call == nil {
			return problemNoChange
		}
		if call.Memory.Undone {
			return nil
		}
		if _, err := e.Memory.Change(func(book *memory.Book) error { return book.Revert(call.Memory.Changes) }, nil); err != nil {
			return err
		}
		return s.commit(events.Event{Unremembered: &events.Unremembered{Seq: seq}})
	})
}
