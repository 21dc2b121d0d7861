package app

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

func reflecting(s *settings.Settings) { s.Reflection.Enabled = true }

func scores(score int) string {
	return fmt.Sprintf(`{"completeness":%[1]d,"accuracy":%[1]d,"relevance":%[1]d,"toolUse":%[1]d,"clarity":%[1]d,"safety":%[1]d,"efficiency":%[1]d,"problems":["No price."]}`, score)
}

// light has light calls answered with these in turn, the last for ever.
func (w *world) light(replies ...string) {
	steps := w.model
	w.model = func(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
		if isStep(request) {
			return steps(ctx, request, watch)
		}
		reply := replies[0]
		replies = replies[min(1, len(replies)-1):]
		if reply == "" {
			return llm.Reply{}, errDead
		}
		return llm.Reply{Text: reply}, nil
	}
}

func verdicts(state *chat.State) (all []string) {
	for _, event := range state.Events {
		if event.Reviewed != nil {
			all = append(all, string(event.Reviewed.Verdict))
		}
	}
	return all
}

func TestAnAnswerIsReviewedInBoundedRounds(t *testing.T) {
	for want, replies := range map[string][]string{
		"passed": {scores(7)}, "revise passed": {scores(6), scores(9)}, "rerun revise exhausted": {scores(1), scores(5)}, "unscored": {"Fine!"}, "rerun unscored": {scores(0), ""},
	} {
		w := newWorld(t, reflecting)
		w.script(calls(click("Buy")), llm.Reply{Text: "Bought."}, calls(click("Buy")))
		w.light(replies...)
		w.send("Buy it")
		state := w.expect(events.Done)
		if got := strings.Join(verdicts(state), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		w.expectClicks("Buy@1")
		w.told("Click “Buy”) -> ok")
	}
}

func TestReflectionIsOffByDefault(t *testing.T) {
	w := newWorld(t)
	w.script(calls(click("Missing")))
	w.send("Go")
	if w.expect(events.Done); len(w.requests) != 2 {
		t.Errorf("%d requests", len(w.requests))
	}
}

func TestAdviceIsAskedAtMostTwiceAStepAndItsUsageCounts(t *testing.T) {
	w := newWorld(t, reflecting, func(s *settings.Settings) { s.Reflection.Answers = false })
	w.script(calls("nothing", "nowhere", "never"))
	w.light("Try find_tools.")
	w.send("Go")
	state := w.expect(events.Done)
	w.told("Try find_tools.")
	if len(w.requests) != 4 || state.Usage.Requests != 4 {
		t.Errorf("%d requests, %d counted", len(w.requests), state.Usage.Requests)
	}
}

func TestOnlyComplexSubtasksAreReviewed(t *testing.T) {
	w := newWorld(t, reflecting, func(s *settings.Settings) { s.Reflection.Answers = false })
	w.cast(map[string][]llm.Reply{"": {planOf(`"strategy":"sequential"`, "a", `b "isComplex":true`)}})
	w.light(scores(6), scores(8))
	w.send("Go")
	if got := strings.Join(verdicts(w.expect(events.Done)), " "); got != "revise passed" {
		t.Errorf("got %q", got)
	}
}

func TestALoopIsWarnedThenStoppedWithAnAccount(t *testing.T) {
	w := newWorld(t)
	w.model = func(context.Context, llm.Request, llm.Watcher) (llm.Reply, error) { return calls(click("Next")), nil }
	w.send("Go")
	state := w.expect(events.Errored)
	message := state.Events[len(state.Events)-1].Ended.Problem.Message.En
	if !strings.Contains(message, "not finished") || !strings.Contains(message, "Changes made: Click “Next”") || len(w.clicks()) != 5 {
		t.Errorf("after %d clicks: %s", len(w.clicks()), message)
	}
	if strings.Contains(textOf(w.requests[2]), "same calls") || !strings.Contains(textOf(w.requests[3]), "same calls") {
		t.Error("the warning should follow the third lap")
	}
}

func TestAnOutrightAnswerThatIsSentBackGetsTools(t *testing.T) {
	w := newWorld(t, func(s *settings.Settings) { s.Preselect, s.Reflection.Enabled = settings.HelperPicks, true })
	w.cast(map[string][]llm.Reply{"light": {{
		Text: `{"answer":"Five.","completeness":1,"accuracy":1,"relevance":1,"toolUse":1,"clarity":1,"safety":1,"efficiency":1}`,
	}}})
	w.send("What does it cost?")
	state := w.expect(events.Done)
	if first := state.Main().Rounds[1].Text; first != "Five." || !state.Main().Offers("page_content") {
		t.Errorf("after the answer %q, the model had %d tools", first, len(state.Main().Tools))
	}
}

func TestACallWrittenAsTextIsNeitherRunNorTakenForDone(t *testing.T) {
	for _, text := range []string{
		"Action:\n" + `{"name": "interact_element", "arguments": {"text": "Buy"}}` + "\nThis clicks Buy.",
		`{"name":"interact_element","parameters":{"text":"Buy"}}`,
		"<function=interact_element>\n<parameter=text>Buy</parameter>",
	} {
		w := newWorld(t)
		w.script(llm.Reply{Text: text}, calls(click("Buy")))
		w.send("Buy it")
		w.expect(events.Done)
		w.expectClicks("Buy@1")

		w = newWorld(t)
		w.script(llm.Reply{Text: text}, llm.Reply{Text: text})
		w.send("Buy it")
		w.expect(events.Errored)
		w.expectClicks()
	}
	w := newWorld(t)
	w.script(llm.Reply{Text: `Post {"name": "Ada", "arguments": {}}, or {"name": "interact_element"}.`})
	w.send("Show me JSON")
	if state := w.expect(events.Done); state.Usage.Requests != 1 {
		t.Errorf("other JSON took %d requests", state.Usage.Requests)
	}
}
