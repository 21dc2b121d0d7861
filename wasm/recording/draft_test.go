package recording

import (
	"strconv"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

func TestADraftKeepsWhatMatteredInEachTab(t *testing.T) {
	const list, item = "https://shop.example/?q=oars", "https://shop.example/item"
	journal := []events.Event{{Message: &events.Message{Text: "Find oars"}}, {Started: &events.Started{Cause: events.ByMessage}}}
	did := func(tool, args string, tab int, page string, result events.Result, targets ...events.Landmark) {
		result.Call, result.Outcome = strconv.Itoa(len(journal)), events.Succeeded
		journal = append(journal,
			events.Event{Reply: &events.Reply{Calls: []events.Call{{ID: result.Call, Tool: tool, Args: args}}}},
			events.Event{Intent: &events.Intent{Call: result.Call, Tab: tab, Page: page, Landmarks: targets}}, events.Event{Result: &result})
	}
	did("manage_tab", `{"action":"navigate","url":"`+list+`"}`, 7, "https://mail.example/", events.Result{URL: list, WorkingTab: 7})
	did("interact_element", `{"ref":1}`, 7, list, events.Result{URL: item}, events.Landmark{Role: "link", Name: "Rope"})
	did("manage_tab", `{"action":"back"}`, 7, item, events.Result{URL: list})
	did("interact_element", `{"ref":2}`, 7, list, events.Result{URL: item, WorkingTab: 8, Text: chat.AsData("# Item 42 is in stock")}, events.Landmark{Role: "link", Name: "{{Ash}}"})
	did("interact_element", `{"ref":3,"tabId":7}`, 7, list, events.Result{URL: list, Text: chat.AsData("Changed:\n3 checkbox Sale checked")}, events.Landmark{Role: "checkbox", Name: "Sale"})
	for i := range journal {
		journal[i].Seq = i + 1
	}
	draft, _ := Draft(chat.Replay("chat", journal), len(journal), catalog.Builtin)
	w, err := workflow.Parse(draft.Text, catalog.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	want := `[{"id":"go_to","tool":"manage_tab","args":{"action":"open","url":"https://shop.example/?q={{q}}"}},
		{"id":"click_ash","tool":"interact_element","targets":[{"role":"link","name":"\\{{Ash}}"}],"expect":{"text":"is in stock"}},
		{"id":"click_sale","tool":"interact_element","targets":[{"role":"checkbox","name":"Sale"}],"args":{"tabId":"{{step.go_to.tab}}"},"expect":{"state":"checkbox Sale checked"}}]`
	if got := string(plainjson.Of(w.Steps)); got != strings.ReplaceAll(want, "\n\t\t", "") || strings.Join(w.Scopes(), " ") != "shop.example" {
		t.Errorf("the draft is\n%s", draft.Text)
	}
}

func TestTheStepsThatSignInCanBePassedOver(t *testing.T) {
	const home, form, second = "https://shop.example/", "https://shop.example/login", "https://shop.example/code"
	journal := []events.Event{{Message: &events.Message{Text: "Go"}}, {Started: &events.Started{Cause: events.ByMessage}}}
	for _, each := range []struct{ tool, args, role, from, to string }{
		{"interact_element", `{"ref":1}`, "link", home, form},
		{"fill_form", `{"fields":[{"ref":2,"value":"{{signin.shop.password}}"}]}`, "password", form, form},
		{"interact_element", `{"ref":3}`, "checkbox", form, form},
		{"interact_element", `{"ref":4}`, "button", form, second},
		{"keyboard_input", `{"ref":5,"text":"{{signin.shop.code}}","key":"Enter"}`, "textbox", second, second},
		{"interact_element", `{"ref":6}`, "button", second, home},
	} {
		id := strconv.Itoa(len(journal))
		journal = append(journal,
			events.Event{Reply: &events.Reply{Calls: []events.Call{{ID: id, Tool: each.tool, Args: each.args}}}},
			events.Event{Intent: &events.Intent{Call: id, Tab: 7, Page: each.from, Landmarks: []events.Landmark{{Role: each.role, Name: "n" + id}}}},
			events.Event{Result: &events.Result{Call: id, Outcome: events.Succeeded, URL: each.to, Text: chat.AsData("# Welcome aboard")}})
	}
	for i := range journal {
		journal[i].Seq = i + 1
	}
	draft, _ := Draft(chat.Replay("chat", journal), len(journal), catalog.Builtin)
	w, err := workflow.Parse(draft.Text, catalog.Builtin)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range w.Steps[1:] {
		got = append(got, strconv.FormatBool(step.Optional)+step.When)
	}
	const after = "false{{step.fill_in_n5.success}}"
	if strings.Join(got, " ") != "true true "+after+" "+after+" true false" || w.Steps[1].Expect.Text != "" || len(w.Parameters) > 0 {
		t.Errorf("the draft is\n%s", draft.Text)
	}
}
