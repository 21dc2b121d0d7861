package run

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const (
	addressRunes = 300
	// toldReceipts is how many a reply lists.
	toldReceipts = 5
)

// updateReceipts records what has become of the requests that were in flight.
func (r *runner) updateReceipts() error {
	waiting := r.State().InFlight
	if len(waiting) == 0 {
		return nil
	}
	ids := make([]string, len(waiting))
	for i, sent := range waiting {
		ids[i] = sent.ID
	}
	fates, _ := r.engine.FatesOf(ids) // with none, they stay in flight, which is the safe side
	var changed []events.Event
	for i, known := range fates {
		if receipt := waiting[i].Receipt; known.Fate != events.InFlight {
			receipt.Fate, receipt.Status = known.Fate, known.Status
			changed = append(changed, events.Event{Receipt: &receipt})
		}
	}
	if changed == nil {
		return nil
	}
	return r.record(changed...)
}

// lineOf names a request in a few tokens, to a model that works on that site.
func lineOf(method, address, site string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return method
	}
	if gate.ScopeOf(address) != site {
		return method + " " + chat.Clip(parsed.Host+parsed.EscapedPath(), 80)
	}
	return method + " " + chat.Clip(parsed.EscapedPath(), 60)
}

var fateWords = map[events.Fate]string{
	events.InFlight: "no answer yet", events.Lost: "no answer came", events.Dropped: "the page did not wait for an answer", events.Unsent: "not sent",
}

// receiptLines stand outside the data, where no page can forge one. A page chose the paths, so they are short and escaped.
func receiptLines(call *chat.Call) string {
	var lines []string
	for _, sent := range chat.Latest(call.Receipts, toldReceipts) {
		outcome := fateWords[sent.Fate]
		if sent.Fate == events.Responded {
			outcome = strconv.Itoa(sent.Status)
		}
		lines = append(lines, lineOf(sent.Method, sent.URL, call.Intent.Action.Where)+": "+outcome)
	}
	if earlier := len(call.Receipts) - toldReceipts; earlier > 0 {
		lines = append(lines, fmt.Sprintf("(and %d earlier requests)", earlier))
	}
	return chat.Lines(lines...)
}

// withReceipts adds to a reply what the call sent, and lets that decide its outcome.
func withReceipts(a *Attempt, reply Reply) Reply {
	receipts, held := a.Call.Receipts, a.traffic
	has := func(fits func(*chat.Receipt) bool) bool { return slices.ContainsFunc(receipts, fits) }
	someLeft := has(func(sent *chat.Receipt) bool { return sent.Fate != events.Unsent })
	meantToSend := a.Consequence != "" || a.Form() != nil
	switch {
	case has(func(sent *chat.Receipt) bool {
		return sent.Fate == events.Lost || sent.Fate == events.Responded && sent.Unconfirmed()
	}):
		a.Result.Outcome, reply.Failed = events.Unknown, false
		reply.Text = chat.Lines("Outcome unknown: a request left, and no word came of it. It may or may not have taken effect; check before you send it again.", reply.Text)
	case reply.TabClosed && meantToSend && len(receipts) == 0 && held.verdict == nil:
		a.Result.Outcome, reply.Failed = events.Unknown, false
		reply.Text = chat.Lines("Outcome unknown: the tab closed before a request was seen to leave. Check before you do it again.", reply.Text)
	case held.verdict != nil:
		said := "Refused: a request that this set off was held back."
		if someLeft {
			said = "Refused in part: this did send the other requests below, and only the last was held back."
		}
		// The verdict is worded for a call that has not begun.
		why := strings.Replace(strings.TrimPrefix(held.verdict.Text, "Refused: "), " It was not run.", "", 1)
		a.Result.Outcome, reply.Failed, reply.Text = events.Refused, false, said+" Why: "+why
	case len(receipts) > 0 && !someLeft:
		reply.Failed, reply.Text = true, chat.Lines("the input was made, but its request did not reach the server.", reply.Text)
	case has(func(sent *chat.Receipt) bool { return sent.Fate == events.InFlight }):
		reply.Text = chat.Lines(reply.Text, "A request is still under way. Wait for it; do not send it again.")
	}
	reply.Text = chat.Lines(reply.Text, receiptLines(a.Call), chat.Lines(chat.Latest(held.heldBack, toldReceipts)...))
	return reply
}
