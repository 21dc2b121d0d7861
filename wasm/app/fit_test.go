package app

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/budget"
	"outrigger/wasm/budget/budgettest"
	"outrigger/wasm/llm"
)

func tokensOf(request llm.Request) int {
	count := budgettest.Counter.Count
	total := count(request.System)
	for _, tool := range request.Tools {
		total += count(tool.Name) + count(tool.Description) + count(string(tool.Schema))
	}
	for _, message := range request.Messages {
		total += 4 + count(message.Text)
		for _, call := range message.Calls {
			total += count(call.Tool) + count(call.Args)
		}
	}
	return total
}

// orphan returns a call with no result right behind it, or a result with no call.
func orphan(request llm.Request) string {
	var waiting []events.Call
	for _, message := range request.Messages {
		switch {
		case message.Role != llm.ToolRole && len(waiting) == 0:
			waiting = message.Calls
		case len(waiting) > 0 && waiting[0].ID == message.CallID:
			waiting = waiting[1:]
		default:
			return fmt.Sprintf("%s message %q", message.Role, message.CallID)
		}
	}
	if len(waiting) > 0 {
		return waiting[0].ID
	}
	return ""
}

func extends(next, previous llm.Request) bool {
	if next.System != previous.System || !reflect.DeepEqual(next.Tools, previous.Tools) || len(next.Messages) < len(previous.Messages) {
		return false
	}
	return reflect.DeepEqual(next.Messages[:len(previous.Messages)], previous.Messages)
}

// isStep tells the chat's own requests from helper calls, which offer no tools.
func isStep(request llm.Request) bool { return len(request.Tools) > 0 }

func TestNoRequestIsOverBudgetOrHoldsAnOrphan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		window := rapid.SampledFrom([]int{3000, 4096, 6000}).Draw(t, "window")
		w := newWorld(t, withWindow(window))
		page := budgettest.Text(5000).Draw(t, "page")
		w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
			return wire.BrowserResult{Data: call.ID + page, URL: shopURL}, nil
		}
		for turn := range rapid.IntRange(1, 2).Draw(t, "turns") {
			var replies []llm.Reply
			for step := range rapid.IntRange(0, 3).Draw(t, "steps") {
				reply := calls(rapid.SliceOfN(rapid.SampledFrom([]string{"page_content", click(fmt.Sprint(turn, step))}), 1, 3).Draw(t, "calls")...)
				reply.Text = budgettest.Text(400).Draw(t, "thought")
				replies = append(replies, reply)
			}
			w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (reply llm.Reply, _ error) {
				if len(replies) == 0 || !isStep(request) {
					return llm.Reply{Text: "Finished."}, nil
				}
				reply, replies = replies[0], replies[1:]
				return reply, nil
			}
			w.send(fmt.Sprintf("Task %d: %s", turn, budgettest.Text(3000).Draw(t, "message")))
			w.expect(events.Done)
			w.told(fmt.Sprintf("Task %d", turn))
		}
		var previous *llm.Request
		breaks := 0
		for i, request := range w.requests {
			if size := tokensOf(request); size > budget.For(window).Request || orphan(request) != "" {
				t.Fatalf("request %d has %d tokens; orphan: %q", i, size, orphan(request))
			}
			if isStep(request) {
				if previous != nil && !extends(request, *previous) {
					breaks++
				}
				previous = &request
			}
		}
		for _, event := range w.settle().Events {
			if event.Compacted != nil {
				breaks--
			}
		}
		if breaks > 0 {
			t.Fatalf("the prefix broke %d times with no compaction", breaks)
		}
	})
}

func TestAnOverflowCompactsAndRetries(t *testing.T) {
	w := newWorld(t)
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Data: call.ID + strings.Repeat(" word", 1000), URL: shopURL}, nil
	}
	steps := 0
	w.model = func(_ context.Context, request llm.Request, _ llm.Watcher) (llm.Reply, error) {
		if tokensOf(request) > 6000 {
			return llm.Reply{}, llm.ErrOverflow
		}
		if !isStep(request) || steps == 12 {
			return llm.Reply{Text: "Finished."}, nil
		}
		steps++
		return calls(click(fmt.Sprint("Item ", steps))), nil
	}
	w.send("The task")
	w.expect(events.Done)
	w.told("The task", "Changes made: Click “Item 1”; Click “Item 2”")
}

func TestAWindowTooSmallForTheToolsSaysSo(t *testing.T) {
	w := newWorld(t, withWindow(2048))
	w.loop.Catalog = append(w.loop.Catalog[:0:0], w.loop.Catalog...)
	wordy := *w.loop.Catalog[0]
	wordy.Description = strings.Repeat("word ", 2000)
	w.loop.Catalog[0] = &wordy
	w.send("Go")
	if code := problemOf(w.expect(events.Errored)); code != "window_too_small" {
		t.Errorf("got %s", code)
	}
}
