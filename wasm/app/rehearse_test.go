package app

import (
	"slices"
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/view"
)

func TestAWrongArgumentIsRefusedBeforeAnyoneIsAsked(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) {
		s.Mode, s.Daemons = settings.Ask, []settings.Daemon{{Name: "laptop", Address: "http://127.0.0.1:1", Token: "token"}}
	})
	w.put("a.txt", "one two two")
	for call, want := range map[string]string{
		`agent_file {"action":"delete"}`:                             "path is required",
		fileCall("write", "a.txt", ""):                               "content is required",
		fileCall("edit", "a.txt", `,"newText":"x"`):                  "oldText and newText are required",
		fileCall("edit", "a.txt", `,"oldText":"ten","newText":"x"`):  "oldText is not in the file",
		fileCall("edit", "a.txt", `,"oldText":"two","newText":"x"`):  "occurs 2 times",
		fileCall("delete", "b.txt", ""):                              "b.txt",
		fileCall("download", "c.txt", ""):                            "c.txt",
		`agent_trash {"action":"restore"}`:                           "trashId is required",
		`agent_trash {"action":"restore","trashId":"1"}`:             "no such trashId",
		`agent_memory {"action":"delete","memoryId":"none"}`:         "there is no memory",
		`manage_agent {"action":"switch","agentName":"workstation"}`: "0 paired computers",
	} {
		w.do(call) // it fails if the run waits for an answer
		w.told(want)
	}
	w.script(calls(fileCall("edit", "a.txt", `,"oldText":"one","newText":"x"`), `agent_memory {"action":"store","content":"Likes tea"}`))
	w.must(w.Configure(wire.Configure{Chat: chatID, Options: settings.ChatOptions{Isolated: true}})) // the script goes by position
	w.send("Do it")
	w.answer(events.AllowOnce)
	w.answer(events.Deny)
	w.expect(events.Done)
	book, err := w.Memory.Read()
	w.must(err)
	if text := w.contents()["/workspace/a.txt"]; text != "x two two" || len(book.Entries) > 0 {
		t.Errorf("after an approved edit and a denied memory, the file holds %q and the book %v", text, book.Entries)
	}
}

func TestTheApprovalOfAWriteSaysIfItReplacesAFile(t *testing.T) {
	for path, replaces := range map[string]bool{"a.txt": true, "b.txt": false} {
		w := newWorld(t, func(s *settings.Settings) { s.Mode = settings.Ask })
		w.put("a.txt", "one")
		w.script(calls(fileCall("write", path, `,"content":"two"`)))
		w.send("Do it")
		shown := view.OpenApprovals(w.expect(events.Waiting))[0].Approval
		if strings.Contains(shown.Reasons[0].En, "replaces") != replaces || !slices.Equal(shown.Details, []string{path, "two"}) {
			t.Errorf("the approval of %s shows %v and %v", path, shown.Details, shown.Reasons)
		}
		w.answer(events.AllowOnce)
		w.expect(events.Done)
	}
}
