package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/gateway"
)

const responsesRoute = "/v1/responses"

// afterACall is a request whose new input is a call's result.
func afterACall(result string) string {
	return `{"model":"m","stream":true,"store":false,"input":[{"role":"user","content":"An earlier question"},` +
		`{"type":"reasoning","encrypted_content":"` + strings.Repeat("x", 4000) + `"},{"type":"function_call","call_id":"c","name":"look","arguments":"{}"},` +
		`{"type":"function_call_output","call_id":"c","output":` + encode(result) + `}]}`
}

func message(text string) string {
	return `{"type":"message","role":"assistant","content":[{"type":"output_text","text":` + encode(text) + `}]}`
}

// complete reports 100 tokens in all.
func (t turn) complete(items ...string) {
	t.event(`{"type":"response.completed","response":{"status":"completed","error":null,"output":[` + strings.Join(items, ",") +
		`],"usage":{"input_tokens":60,"output_tokens":40}}}`)
}

func (t turn) deltas(kind string, pieces ...string) {
	for _, piece := range pieces {
		t.event(`{"type":"response.` + kind + `.delta","output_index":0,"delta":` + encode(piece) + `}`)
	}
}

// respond streams a text, and then repeats it in every event that OpenAI does.
func (t turn) respond(pieces ...string) {
	text := strings.Join(pieces, "")
	t.deltas("output_text", pieces...)
	t.event(`{"type":"response.output_text.done","output_index":0,"text":` + encode(text) + `}`)
	t.event(`{"type":"response.content_part.done","output_index":0,"part":{"type":"output_text","text":` + encode(text) + `}}`)
	t.event(`{"type":"response.output_item.done","output_index":0,"item":` + message(text) + `}`)
	t.complete(message(text))
}

func (t turn) callWith(pieces ...string) {
	arguments := encode(strings.Join(pieces, ""))
	call := `{"type":"function_call","call_id":"c","name":"look","arguments":` + arguments + `}`
	t.event(`{"type":"response.output_item.added","output_index":0,"item":{"type":"function_call","name":"look","arguments":""}}`)
	t.deltas("function_call_arguments", pieces...)
	t.event(`{"type":"response.function_call_arguments.done","output_index":0,"arguments":` + arguments + `}`)
	t.event(`{"type":"response.output_item.done","output_index":0,"item":` + call + `}`)
	t.complete(call)
}

func answersResponses(m turn) {
	said := m.body.Get("input.@reverse.0.output").Str
	if m.URL.Path != responsesRoute {
		m.WriteHeader(404)
		return
	}
	if said == "plain" {
		fmt.Fprint(m, `{"object":"response","status":"completed","output":[`+message("It is Project Heron")+`]}`)
		return
	}
	m.event(`{"type":"response.created","response":{"status":"in_progress","error":null,"output":[]}}`)
	switch said {
	case "harmless call":
		m.callWith(`{"text":"\u4f`, `60"}`)
	case "call":
		m.callWith(`{"text":"Project \u00`, `48eron"}`)
	case "thought":
		m.deltas("reasoning_summary_text", "Project", " Heron")
		m.respond("Fine.")
	case "only in the item":
		m.event(`{"type":"response.output_item.done","output_index":0,"item":` + message("Project Heron") + `}`)
		m.complete()
	case "only at the end":
		m.deltas("output_text", "Fine.")
		m.complete(message("Fine. Project Heron"))
	case "fail":
		m.event(`{"type":"response.failed","response":{"status":"failed","error":{"message":"No room for ` + providerKey + `"},"output":[` + message("Project Heron") + `]}}`)
	case "break off":
		m.deltas("output_text", "Half")
		m.event("[DONE]")
	default:
		m.respond(strings.Split(said, "|")...)
	}
}

func deltasOf(stream string) (text string) {
	for _, event := range strings.Split(stream, "data: ")[1:] {
		if gjson.Get(event, "type").Str == "response.output_text.delta" {
			text += gjson.Get(event, "delta").Str
		}
	}
	return text
}

func TestResponsesAreLimitedRecordedAndKept(t *testing.T) {
	r := newRig(t, answersResponses)
	ana, a := r.user("ana"), r.serve(1, "--models", "m")[0]
	ask := func(token, id, said string) string {
		return a.call("POST", responsesRoute, token, id, afterACall(said))
	}

	first := ask(ana, "first", "Hello |there.")
	r.holds(first, "event: response.completed\ndata: ")
	if deltasOf(first) != "Hello there." || a.fetch(ana, "first") != first || ask(ana, "first", "Hello |there.") != first || r.timesAsked("first") != 1 {
		t.Errorf("after %d generations: %s", r.timesAsked("first"), first)
	}
	r.holds(ask(ana, "call", "harmless call"), "response.completed")
	r.holds(ask(ana, "cut", "break off"), "Half", gateway.CodeUpstream)
	if failed := ask(ana, "failed", "fail"); !strings.Contains(failed, "No room for [key]") || strings.Contains(failed, "Heron") {
		t.Errorf("a failed response: %s", failed)
	}
	records := r.audit()
	r.holds(records["first"].Raw, `"kind":"chat"`, `"outcome":"answered"`, `"input":"tool: Hello |there."`, `"output":"Hello there."`, `"inputTokens":60,"outputTokens":40`)
	r.holds(records["call"].Raw, `"output":"[call] look {\"text\":\"你\"}"`)
	r.holds(records["cut"].Raw+records["failed"].Raw, `"outcome":"failed"`)

	thrifty, hasty := r.user("thrifty --tokens-per-day 200"), r.user("hasty --requests-per-minute 1")
	r.holds(ask(thrifty, "", "Hi"), "response.completed")
	r.holds(ask(thrifty, "", "Hi"), "response.completed")
	r.holds(ask(thrifty, "refused", "Hi"), "429", gateway.CodeDailyLimit)
	r.holds(ask(hasty, "", "Hi"), "response.completed")
	r.holds(ask(hasty, "refused", "Hi"), "429", gateway.CodeRateLimit)
	r.holds(ask("no token", "refused", "Hi"), "401")
	r.holds(a.call("POST", responsesRoute, ana, "refused", `{"model":"other"}`), "403")
	for _, stored := range []string{`"previous_response_id":"resp_1"`, `"conversation":{"id":"c"}`, `"background":true`, `"input":[{"id":"msg_1"}]`} {
		r.holds(a.call("POST", responsesRoute, ana, "refused", `{"model":"m",`+stored+`}`), "400", "send the whole conversation")
	}
	if r.timesAsked("refused") > 0 {
		t.Error("a refused request reached the model")
	}
}

func TestNoEventOfAResponseCarriesAMatch(t *testing.T) {
	r := newRig(t, answersResponses)
	ana, a := r.user("ana"), r.serve(1)[0]
	ask := func(id, said string) string { return a.call("POST", responsesRoute, ana, id, afterACall(said)) }
	r.run(`filter add --pattern project\sheron`)

	const leak = "It is |Pro|ject He|ron|, due in May."
	r.holds(ask("", leak), gateway.CodeBlocked)
	r.run("review release " + strings.Fields(strings.Split(r.run("review list"), "\n")[1])[0])
	if got := ask("again", leak); deltasOf(got) != "It is Project Heron, due in May." || r.timesAsked("again") != 0 {
		t.Errorf("the released answer: %s", got)
	}
	for said, shown := range map[string]string{
		"See |Pro|ject He|ron": "See ", "plain": "", "call": "", "thought": "", "only in the item": "", "only at the end": "Fine.",
	} {
		id := fmt.Sprintf("%x", said)
		got := ask(id, said)
		r.holds(got, gateway.CodeBlocked)
		if deltasOf(got) != shown || strings.Contains(got, "Pro") || strings.Contains(got, "eron") {
			t.Errorf("%q let through: %s", said, got)
		}
		r.holds(a.fetch(ana, id), "403", gateway.CodeBlocked)
	}
	if got := ask("", "A pro|ject he|lps a pro|ject"); deltasOf(got) != "A project helps a project" {
		t.Errorf("a near miss was changed: %s", got)
	}
}

func TestTheModelsSilenceIsTimedAndNotItsAnswer(t *testing.T) {
	const beats = 25
	r := newRig(t, func(m turn) {
		if m.say("Working"); m.said == "dead" {
			<-m.Context().Done()
			return
		}
		for range beats {
			time.Sleep(100 * time.Millisecond)
			m.say(".")
		}
		m.end()
	})
	ana, a := r.user("ana"), r.serve(1, "--silence-timeout", "2s")[0]
	r.holds(a.ask(ana, "", "slow"), "[DONE]")
	r.holds(a.ask(ana, "", "dead"), "Working", gateway.CodeUpstream)
}
