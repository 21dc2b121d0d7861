package app

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/journal"
	"outrigger/wasm/llm"
)

// itemSaying returns the ID of the message with that text.
func itemSaying(state *chat.State, text string) string {
	for seq := range state.Events {
		if state.Said(seq+1) == text {
			return strconv.Itoa(seq + 1)
		}
	}
	return ""
}

func bought(t *testing.T) (*world, *chat.State) {
	w := newWorld(t)
	w.script(calls(click("Buy")), llm.Reply{Text: "Bought."})
	w.send("Buy red")
	return w, w.expect(events.Done)
}

func TestRegeneratingForgetsTheAnswerAndRepeatsNoChange(t *testing.T) {
	w, state := bought(t)
	redo := wire.Redo{Item: itemSaying(state, "Bought."), Send: w.message("")}
	w.script(llm.Reply{}, calls(click("Buy")), llm.Reply{Text: "It is bought."})
	w.must(w.Redo(redo))
	w.expect(events.Done)
	w.must(w.Redo(redo))
	state = w.expect(events.Done)
	w.expectClicks("Buy@1")
	if len(w.requests) != 4 || !extends(w.requests[1], w.requests[2]) || itemSaying(state, "Bought.") != "" {
		t.Errorf("after %d requests the model was sent: %s", len(w.requests), textOf(w.requests[2]))
	}
	w.send("Thanks")
	if err := w.Redo(wire.Redo{Item: itemSaying(w.expect(events.Done), "It is bought."), Send: w.message("")}); !errors.Is(err, problemNotLatest) {
		t.Errorf("got %v", err)
	}
}

func TestEditingReplacesWhatFollowsAndSaysWhatStands(t *testing.T) {
	w, state := bought(t)
	w.script()
	w.must(w.Redo(wire.Redo{Item: itemSaying(state, "Buy red"), Send: w.message("Buy blue")}))
	w.expect(events.Done)
	w.told("They stand", "Click “Buy”", "Buy blue")
	if sent := textOf(w.requests[2]); strings.Contains(sent, "Buy red") || strings.Contains(sent, "Bought.") || orphan(w.requests[2]) != "" {
		t.Errorf("the model was sent: %s", sent)
	}
}

func TestAForkSharesFilesUntilTheLastChatIsPurged(t *testing.T) {
	w := newWorld(t)
	w.script(llm.Reply{Text: "One."}, llm.Reply{Text: "Two."})
	first := w.message("First")
	first.Attachments = []events.File{{ID: "file", Name: "a.bin"}}
	w.must(w.Send(first))
	w.expect(events.Done)
	w.send("Second")
	original := w.expect(events.Done)
	_, through, err := w.EventsThrough(wire.ItemRef{Chat: chatID, Item: itemSaying(original, "One.")})
	w.must(err)
	fork, records := journal.Copy("fork", through, events.Copied{})
	w.must(w.Store.Commit(records...))
	report, _ := journal.Usage(w.Store, time.Now())
	if fork.Status() != events.Done || fork.Main().Answer().Text != "One." || len(report.Chats) != 1 {
		t.Errorf("the fork is %s; usage: %+v", fork.Status(), report.Chats)
	}
	w.filesGoWithTheLast(chatID, "fork")
}

// filesGoWithTheLast deletes two chats that share one file.
func (w *world) filesGoWithTheLast(first, last string) {
	for orphans, id := range []string{first, last} {
		remains, err := journal.ReadRemains(w.Store, id)
		w.must(err)
		if got, err := journal.FilesOnlyOf(w.Store, []journal.Remains{remains}); err != nil || len(got) != orphans {
			w.t.Fatalf("purging %s frees %v, %v", id, got, err)
		}
		w.must(w.Store.Commit(remains.Removal()...))
	}
}
