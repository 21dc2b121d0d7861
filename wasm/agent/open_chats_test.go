package agent

import (
	"context"
	"strconv"
	"testing"

	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

func TestIdleChatsLeaveMemoryAndARunningOneStays(t *testing.T) {
	w, answer := newWorld(t), make(chan struct{})
	w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) {
		<-answer
		return llm.Reply{Text: "At last."}, nil
	}
	browse := func() {
		for i := range 3 * keptChats {
			w.must(w.Inspect("other-"+strconv.Itoa(i), func(*chat.State) {}))
		}
	}
	w.send("Take your time")
	browse()
	if open := len(w.open.entries); open != keptChats+1 {
		t.Errorf("%d chats are in memory during the run", open)
	}
	close(answer)
	w.expect(events.Done)
	browse()
	if open := len(w.open.entries); open != keptChats {
		t.Errorf("%d chats are in memory after it", open)
	}
	if text := w.expect(events.Done).Main().Answer().Text; text != "At last." {
		t.Errorf("read again, the answer is %q", text)
	}
}
