package chat

import (
	"slices"
	"strconv"

	"outrigger/shared/events"
)

// Thread is one conversation with a model.
type Thread struct {
	ID     string
	System string
	Tools  []events.ToolSpec
	// Rounds are the history as the model gets it, after compaction.
	Rounds []*Round
	// Inbox holds the Message events that are not yet in Rounds.
	Inbox []events.Event
	// Open are the calls with no result, oldest first.
	Open []*Call
	// TaskSeq is the round that set the current task, and Asking the user's latest round.
	TaskSeq int
	Asking  *Round
	// Tab is the working tab, and URL the page that was last seen.
	Tab int
	URL string
	// Steps counts the requests of this run, and Last describes the latest request.
	Steps   int
	Last    events.Exchange
	Ceiling int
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
	// Tokens is the round's exact size, or 0 if it was never counted.
	Tokens int
	// Version rises whenever compaction changes the round.
	Version int
}

// PartID names the round's own text in a Compacted event. A result goes by its call's ID.
func (r *Round) PartID() string { return "#" + strconv.Itoa(r.Seq) }

// Answer returns the round that ends the thread's task, or nil while the model has more to do.
func (t *Thread) Answer() *Round {
	if len(t.Rounds) == 0 {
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
	t.Tools = append(t.Tools, offered.Tools...)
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
	}
}

// Image returns the picture that goes with the call's result. A shortened result has none.
func (c *Call) Image() *events.File {
	if c.Result == nil || c.Text != c.Result.Text {
		return nil
	}
	return c.Result.Image
}
