package chat

import (
	"hash/fnv"
	"io"
	"iter"
	"slices"
	"strconv"

	"outrigger/shared/events"
)

// Thread is one conversation with a model.
type Thread struct {
	ID string
	// Parent and Spawned are nil in the user's own thread.
	Parent   *Thread
	Spawned  *events.Spawned
	Finished *events.Finished
	System   string
	Briefing events.Briefing
	Tools    []events.ToolSpec
	// Rounds are the history as the model gets it, after compaction.
	Rounds []*Round
	// Inbox holds what came from the user and is not yet in Rounds.
	Inbox []*Round
	// Open are the calls with no result, oldest first.
	Open []*Call
	// TaskSeq is the round that set the current task, and Asking the user's latest round.
	TaskSeq int
	Asking  *Round
	// Tab is the working tab, and URL the page that was last seen.
	Tab int
	URL string
	// Page is what a gateway's audit names: URL, or the page of a message that came since.
	Page string
	// Steps counts the requests of this run, and Last describes the latest request.
	Steps   int
	Last    events.Exchange
	Ceiling int
	// LastAt is the time of the thread's latest event.
	LastAt int64
	// Usage includes that of the thread's subtasks.
	Usage events.Usage
	// Preselected is the latest round for which tools were picked.
	Preselected int
	// Trail has a hash of the calls and results of each step since the user last spoke.
	Trail []uint64
	// Failures counts the calls that have failed in a row.
	Failures int
	// Changed counts the changes that were begun, and Skipped the calls that never were.
	Changed, Skipped int
	// Retries counts how often the task was sent back.
	Retries int
	// made holds the fingerprints of the task's changes. The first spent of them came before a retry.
	made  []string
	spent int
}

// IsScript reports whether a script picks the thread's calls.
func (t *Thread) IsScript() bool { return t.Spawned != nil && t.Spawned.Script }

// HasDriver reports whether the thread has a driver of its own, in place of a model.
func (t *Thread) HasDriver() bool { return t.Spawned != nil && t.Spawned.Driver != nil }

// Lineage yields the thread, its parent and so on up to the user's own.
func (t *Thread) Lineage() iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for each := t; each != nil && yield(each); {
			each = each.Parent
		}
	}
}

// Unfinished returns the subtasks, at any depth, that the thread's open calls wait for.
func (t *Thread) Unfinished() []*Thread {
	var threads []*Thread
	for _, call := range t.Open {
		for _, child := range call.Threads {
			if child.Finished == nil {
				threads = append(append(threads, child), child.Unfinished()...)
			}
		}
	}
	return threads
}

// MadeBefore reports whether an earlier try of this task, or of one that it is part of, made that change.
func (t *Thread) MadeBefore(fingerprint string) bool {
	for each := range t.Lineage() {
		if slices.Contains(each.made[:each.spent], fingerprint) {
			return true
		}
	}
	return false
}

func (t *Thread) note(e events.Event) {
	t.Rounds = append(t.Rounds, &Round{Seq: e.Seq, Kind: NoteRound, Text: e.Note.Text})
	if e.Note.Retry {
		t.Retries, t.spent, t.Finished, t.Trail, t.Steps = t.Retries+1, len(t.made), nil, nil, 0
	}
}

// track notes a result for the checks that look for a run going nowhere.
func (t *Thread) track(call *Call) {
	if t.Failures++; call.Result.Outcome == events.Succeeded {
		t.Failures = 0
	}
	if call.Result.Outcome == events.Skipped {
		t.Skipped++
	}
	step := fnv.New64a()
	for _, each := range call.Round.Calls {
		if each.Result == nil {
			return
		}
		_, _ = io.WriteString(step, each.Tool+each.Args+each.Result.Text) // a hash takes everything
	}
	t.Trail = append(t.Trail, step.Sum64())
}

// RoundKind is who opened a round.
type RoundKind int

// The kinds of round.
const (
	UserRound RoundKind = iota
	ReplyRound
	NoteRound
	SummaryRound
)

// Round is a message together with its calls and their results. It is kept or
// dropped whole, which is why a call is never parted from its result.
type Round struct {
	Seq  int
	Kind RoundKind
	// Text is the message as the model now gets it, which compaction may have shortened.
	Text    string
	Message *events.Message
	Reply   *events.Reply
	Calls   []*Call
	Review  *events.Review
	// Tokens is the round's exact size, or 0 if it was never counted.
	Tokens int
	// ReasoningDropped means that compaction left no room for the reply's reasoning.
	ReasoningDropped bool
	// Searchable is a reply's text as search has it, kept so that its Markdown is parsed once.
	Searchable string
	// Version rises whenever compaction changes the round.
	Version int
}

// PartID names the round's own text in a Compacted event. A result goes by its call's ID.
func (r *Round) PartID() string { return "#" + strconv.Itoa(r.Seq) }

// ReasoningID names the reply's reasoning in a Compacted event.
func (r *Round) ReasoningID() string { return r.PartID() + "/reasoning" }

// Answer returns the round that ends the thread's task, or nil while the model has more to do.
func (t *Thread) Answer() *Round {
	if len(t.Rounds) == 0 || len(t.Open) > 0 || len(t.Inbox) > 0 {
		return nil
	}
	last := t.Rounds[len(t.Rounds)-1]
	if last.Kind != ReplyRound || len(last.Calls) > 0 || last.Reply.Abandoned {
		return nil
	}
	return last
}

// Offers reports whether the model has been told of the tool.
func (t *Thread) Offers(tool string) bool {
	return slices.ContainsFunc(t.Tools, func(spec events.ToolSpec) bool { return spec.Name == tool })
}

func (t *Thread) offer(offered *events.Offered) {
	if offered.System != "" {
		t.System = offered.System
	}
	t.Tools, t.Preselected = append(t.Tools, offered.Tools...), max(t.Preselected, offered.For)
}

func (t *Thread) count(counted *events.Counted) {
	for _, round := range t.Rounds {
		if tokens, ok := counted.Rounds[round.Seq]; ok {
			round.Tokens = tokens
		}
	}
}

func (t *Thread) compact(seq int, compacted *events.Compacted) {
	var kept []*Round
	summaryAt := 0
	for _, round := range t.Rounds {
		if slices.Contains(compacted.Dropped, round.Seq) {
			summaryAt = len(kept)
			continue
		}
		round.shorten(compacted.Shortened)
		kept = append(kept, round)
	}
	if compacted.Summary != "" {
		kept = slices.Insert(kept, summaryAt, &Round{Seq: seq, Kind: SummaryRound, Text: compacted.Summary})
	}
	t.Rounds = kept
	if compacted.Ceiling > 0 {
		t.Ceiling = compacted.Ceiling
	}
}

func (r *Round) shorten(texts map[string]string) {
	replace := func(id string, text *string) {
		if shorter, ok := texts[id]; ok {
			*text, r.Tokens = shorter, 0
			r.Version++
		}
	}
	replace(r.PartID(), &r.Text)
	for _, call := range r.Calls {
		replace(call.ID, &call.Text)
		replace(call.ArgsID(), &call.stub)
	}
	if _, ok := texts[r.ReasoningID()]; ok {
		r.ReasoningDropped, r.Tokens = true, 0
		r.Version++
	}
}

// Image returns the picture that goes with the call's result. A shortened result has none.
func (c *Call) Image() *events.File {
	if c.Result == nil || c.Text != c.Result.Text {
		return nil
	}
	return c.Result.ShownImage()
}
