package passwords

import (
	"encoding/json"
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
)

func signingIn(password, tool, args string, targets ...events.Target) *chat.State {
	journal := []events.Event{
		{Created: &events.Created{Format: events.Format}},
		{Message: &events.Message{ID: "m", Text: "Sign in as ada with " + password}},
		{Delivered: &events.Mark{}},
		{Reply: &events.Reply{Calls: []events.Call{{ID: "call-2468", Tool: tool, Args: args}}, Native: &events.Native{Data: []byte(args)}}},
		{Intent: &events.Intent{Call: "call-2468", Action: events.Action{Targets: targets}}},
		{Result: &events.Result{Call: "call-2468", Outcome: events.Succeeded}},
		{Reply: &events.Reply{Text: "I typed `" + password + "`.", Reasoning: password}},
		{Titled: &events.Titled{Title: "With " + password}},
	}
	for i := range journal {
		journal[i].Seq = i + 1
	}
	return chat.Replay("c", journal)
}

func TestATypedPasswordLeavesInNoEvent(t *testing.T) {
	secret := events.Target{Secret: true}
	for password, state := range map[string]*chat.State{
		"Marram": signingIn(`Marram"&<9`, "fill_form", `{"fields":[{"value":"ada"},{"text":"no value"},{"value":"Marram\"&<9"}]}`, events.Target{}, events.Target{}, secret),
		"kelp":   signingIn("kelp", "keyboard_input", `{"text":"kelp"}`, secret),
		"2468":   signingIn("2468", "fill_form", `{"fields":[{"value":2468}]}`, secret),
		"dulse":  signingIn("dulse-77", "keyboard_input", `{"text":"[KEY_abcdefgh]"}`, secret),
	} {
		before := string(plainjson.Of(state.Events))
		hidden := Without(In(state, strings.NewReplacer("[KEY_abcdefgh]", "dulse-77").Replace), state.Events)
		if text := strings.ReplaceAll(string(plainjson.Of(hidden)), "call-2468", ""); strings.Contains(text, password) || !strings.Contains(text, "as ada with") {
			t.Errorf("%s: got %s", password, text)
		}
		if call := chat.Replay("c", hidden).Calls["call-2468"]; call == nil || call.Result == nil || !json.Valid([]byte(call.Args)) {
			t.Errorf("%s: the call is now %+v", password, call)
		}
		if string(plainjson.Of(state.Events)) != before {
			t.Errorf("%s: the chat itself was changed", password)
		}
	}
}

func TestASignInsNameStays(t *testing.T) {
	state := signingIn("", "keyboard_input", `{"text":"{{signin.shop.password}}"}`, events.Target{Secret: true})
	if hider := In(state, strings.Clone); len(hider) > 0 {
		t.Error("the name is hidden")
	}
}
