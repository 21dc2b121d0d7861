package app

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/wasm/budget"
	"outrigger/wasm/llm"
)

func TestALongCallsResultIsInTheNextRequest(t *testing.T) {
	typing := func(words int) llm.Reply {
		return calls(fmt.Sprintf(`keyboard_input {"text":%q,"ref":7}`, strings.Repeat("word ", words)))
	}
	cutOff := func(reply llm.Reply) llm.Reply {
		reply.Truncated, reply.Calls[len(reply.Calls)-1].CutOff = true, true
		return reply
	}
	thoughtful := cutOff(typing(5))
	thoughtful.Reasoning = strings.Repeat("hmm ", 9000)
	many := llm.Reply{}
	for range 12 {
		many.Calls = append(many.Calls, typing(700).Calls...)
	}
	for name, each := range map[string]struct {
		window, ran int
		reply       llm.Reply
		result      string
	}{
		"over the limit":                {128_000, 0, typing(920_000), "exceed 4 MB; send less"},
		"too long to repeat":            {1_000_000, 1, typing(60_000), "Done."},
		"too long for the window":       {8000, 1, typing(9000), "Done."},
		"too long together":             {8000, 12, many, "Done."},
		"cut off":                       {128_000, 0, cutOff(calls(`keyboard_input {"ref":7,"text":"Dear`)), "output limit"},
		"cut off, and mended":           {128_000, 0, cutOff(typing(5)), "output limit"},
		"cut off after long reasoning":  {8000, 0, thoughtful, "output limit"},
		"cut off behind a read":         {128_000, 0, cutOff(calls("page_content", `page_content {"ref":7}`)), "output limit"},
		"cut off, and nothing says why": {8000, 0, calls(`keyboard_input {"ref":7,"text":"` + strings.Repeat("word ", 9000)), "break off"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, withWindow(each.window))
			w.script(calls(click("Earlier")), each.reply)
			w.send("The task")
			w.expect(events.Done)
			next := w.requests[len(w.requests)-1]
			var call events.Call
			var result string
			for _, message := range next.Messages {
				if len(message.Calls) > 0 {
					call = message.Calls[len(message.Calls)-1]
				}
				if message.CallID == call.ID {
					result = message.Text
				}
			}
			if !strings.Contains(result, each.result) || len(call.Args) > 300 || !gjson.Valid(call.Args) || gjson.Get(call.Args, "ref").Int() != 7 {
				t.Errorf("the call %.400s has the result %q", call.Args, result)
			}
			if len(w.requests) != 3 || orphan(next) != "" || tokensOf(next) > budget.For(each.window).Request {
				t.Errorf("%d requests; the last has %d tokens and the orphan %q", len(w.requests), tokensOf(next), orphan(next))
			}
			if ran := w.timesRan("keyboard_input"); ran != each.ran {
				t.Errorf("it ran %d times", ran)
			}
		})
	}
}
