package app

import (
	"errors"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
)

func TestAnAsideRunsNoToolAndLosesItsChatToThePanel(t *testing.T) {
	w := newWorld(t)
	id := w.message("").Chat
	ask := func(message string) error {
		return w.AskAside(id, wire.ToolbarSender{}, wire.ToolbarRequest{ID: message, Action: "explain", Selection: "Click Buy", Question: "Why?"})
	}
	w.script(calls(click("Buy")), llm.Reply{Text: "Done."})
	w.must(ask("first"))
	state := w.expect(events.Done)
	if state.Shelf != events.Archived || len(state.Grants) > 0 || len(state.Main().Tools) > 0 || w.timesRan("interact_element") > 0 {
		t.Fatalf("shelf %q, grants %v, tools %v", state.Shelf, state.Grants, state.Main().Tools)
	}
	w.send("Go on")
	if state = w.expect(events.Done); state.Shelf != "" || len(state.Main().Tools) == 0 {
		t.Fatal("a message from the panel must list the chat and give it tools")
	}
	w.must(w.Shelve(wire.Shelve{Chat: id, Shelf: events.Archived}))
	if err := ask("second"); !errors.Is(err, problemInPanel) {
		t.Fatalf("the card kept its chat: %v", err)
	}
}
