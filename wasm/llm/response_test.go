package llm

import (
	"errors"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"outrigger/shared/events"
	"outrigger/shared/settings"
)

func calls(fields ...string) (all []events.Call) {
	for call := range slices.Chunk(fields, 3) {
		all = append(all, events.Call{ID: call[0], Tool: call[1], Args: call[2]})
	}
	return all
}

func lastCutOff(calls []events.Call) []events.Call {
	calls[len(calls)-1].CutOff = true
	return calls
}

func used(input, cached, output int) events.Usage {
	return events.Usage{Input: input, Cached: cached, Output: output}
}

func looking(id string) Reply {
	return Reply{Text: "Looking 看看.", Reasoning: "List the tabs.\n\nThen answer.", Calls: calls(id, "list_tabs", "{}"), Usage: used(1500, 1024, 60)}
}

// samples holds the reply in each file, less its Native part.
var samples = map[string]Reply{
	"chat-deepseek.sse":           {Text: "Reading.", Reasoning: "先读页面 <b> & 🛒", Calls: calls("call_00_a", "page_content", `{"tabId":7}`), Usage: used(900, 768, 30)},
	"chat-azure-crlf.sse":         {Calls: calls("call_a", "list_tabs", "{}", "call_b", "page_content", `{"tabId":2}`), Usage: used(2000, 1024, 40)},
	"chat-gemini.sse":             {Calls: calls("", "page_content", `{"tabId":1}`, "", "page_content", `{"tabId":2}`)},
	"chat-openrouter.sse":         {Text: "You have two tabs.", Reasoning: "Two tabs."},
	"chat-think-tags.sse":         {Text: "Yes. A <think> tag here stays.", Reasoning: "Is 1 < 2?"},
	"chat-same-index.sse":         {Calls: calls("call_1", "list_tabs", "{}", "call_2", "page_content", `{"tabId":3}`)},
	"chat-malformed-args.sse":     {Text: "Hm.", Calls: calls("call_1", "page_content", "{tabId: 3")},
	"chat-out-of-tokens.sse":      {Calls: lastCutOff(calls("call_1", "list_tabs", "{}", "call_2", "fill_form", `{"fields":[{"val`)), Truncated: true},
	"chat-plain.json":             {Text: "On it.", Reasoning: "Easy.", Calls: calls("call_1", "list_tabs", "{}", "call_2", "list_tabs", "{}"), Usage: used(50, 0, 9)},
	"responses-tool.sse":          looking("call_r1"),
	"responses-plain.json":        looking("call_r1"),
	"responses-answer.sse":        {Text: "All done.", Usage: used(1600, 0, 4)},
	"responses-out-of-tokens.sse": {Calls: lastCutOff(calls("call_r1", "list_tabs", `{"a`)), Truncated: true},
	"anthropic-tool.sse":          looking("toolu_1"),
	"anthropic-plain.json":        looking("toolu_1"),
	"anthropic-answer.sse":        {Text: "All done.", Usage: used(1500, 1024, 4)},
	"anthropic-out-of-tokens.sse": {Calls: lastCutOff(calls("toolu_1", "page_content", `{"tabId": 4}`, "toolu_2", "fill_form", "{}")), Usage: used(1500, 1024, 60), Truncated: true},
}

var sampleNames = slices.Sorted(maps.Keys(samples))

func parse(api settings.API, body io.Reader) (Reply, error) {
	out := &draft{watch: unwatched{}}
	parser := protocols[api].parser(out)
	if err := readReply(body, true, parser, out); err != nil {
		return Reply{}, err
	}
	return out.reply(parser, "source")
}

func TestSamples(t *testing.T) {
	for name, want := range samples {
		t.Run(name, func(t *testing.T) {
			if apiOf(name) == settings.Messages {
				// Each of these samples writes that much to the cache.
				want.Usage.CacheWrite = 456
			}
			var shown screen
			got, err := newRig(t, apiOf(name), answer(200, sample(t, name))).Complete(t.Context(), hello(), &shown)
			if got.Native = nil; err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("\n got %+v, %v\nwant %+v", got, err, want)
			}
			equal(t, "text shown", shown.text, want.Text)
			equal(t, "reasoning shown", shown.reasoning, want.Reasoning)
		})
	}
}

// pieces cuts text at random places.
func pieces(t *rapid.T, text string) (all []string) {
	longest := rapid.IntRange(1, 200).Draw(t, "longest")
	for text != "" {
		n := rapid.IntRange(1, min(longest, len(text))).Draw(t, "length")
		all, text = append(all, text[:n]), text[n:]
	}
	return all
}

func TestAnyChunkingGivesTheSameReply(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		name := rapid.SampledFrom(sampleNames).Draw(rt, "sample")
		var chunks []io.Reader
		for _, piece := range pieces(rt, sample(t, name)) {
			chunks = append(chunks, strings.NewReader(piece))
		}
		want, _ := parse(apiOf(name), strings.NewReader(sample(t, name)))
		if got, err := parse(apiOf(name), io.MultiReader(chunks...)); err != nil || !reflect.DeepEqual(got, want) {
			rt.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	})
}

func TestThinkTagsSplitAlikeInAnyDeltas(t *testing.T) {
	word := rapid.SampledFrom([]string{"<think>", "</think>", "<", "</thi", "<t", " ", "\n", "a"})
	split := func(deltas ...string) [2]string {
		splitter := thinkSplitter{out: &draft{watch: unwatched{}}}
		for _, delta := range deltas {
			splitter.write(delta)
		}
		splitter.flush()
		return [2]string{splitter.out.reasoning.String(), splitter.out.text.String()}
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(word).Draw(t, "words"), "")
		if rapid.Bool().Draw(t, "thinks") {
			text = thinkOpen + text
		}
		if got, want := split(pieces(t, text)...), split(text); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAResponseCutAnywhereGivesNoPartialCall(t *testing.T) {
	for name, want := range samples {
		body := sample(t, name)
		for end := range body {
			got, err := parse(apiOf(name), strings.NewReader(body[:end]))
			if !errors.Is(err, errCut) && (err != nil || got.Text != want.Text || !slices.Equal(got.Calls, want.Calls)) {
				t.Fatalf("%s cut at %d: got %+v, %v", name, end, got, err)
			}
		}
	}
}

func TestAStreamClosedBeforeItsReplyEndsIsCut(t *testing.T) {
	for name, end := range map[string]string{
		"chat-deepseek.sse": "data:", "responses-tool.sse": "event: response.completed", "anthropic-tool.sse": "event: message_delta",
	} {
		start, _, _ := strings.Cut(sample(t, name), end)
		_, err := parse(apiOf(name), strings.NewReader(start+"data: [DONE]\n\n"))
		equal(t, name, err, errCut)
	}
}

// FuzzReply checks that whatever a server sends, the reply can go back to any protocol as valid JSON.
func FuzzReply(f *testing.F) {
	for _, name := range sampleNames {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, from := range allAPIs {
			reply, err := parse(from, strings.NewReader(body))
			if err != nil {
				continue
			}
			for _, to := range allAPIs {
				d := dialect{api: to}
				if to == from {
					d.source = "source"
				}
				if sent := buildBody(hello(turnOf(reply)...), d, true); !isObject(string(sent)) {
					t.Fatalf("%s to %s: %s", from, to, sent)
				}
			}
		}
	})
}
