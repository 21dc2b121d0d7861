package app

import (
	"context"
	"strings"
	"testing"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/policy"
)

func (w *world) under(managed string) { w.Config.Lock(policy.Read([]byte(managed), policy.Manifest{})) }

func TestNothingOfABlockedSiteReachesTheModel(t *testing.T) {
	w := newWorld(t)
	w.under(`{"blockedSites":["bank.example"]}`)
	w.tool = func(context.Context, wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Text: "Clicked.", Data: "Balance", URL: bankURL}, nil
	}
	w.script(calls("page_content {}"), calls("list_tabs {}"), calls(`interact_element {"text":"Pay","tabId":1}`))
	for _, sent := range []wire.Send{{Text: "Sum up", Tab: 2, Summarise: true}, {Text: "Read", Tabs: []int{2}}} {
		if sent.Chat, sent.ID = chatID, "refused"; i18n.AsProblem(w.Send(sent)).Code != "site_closed" {
			t.Errorf("%+v was taken", sent)
		}
	}
	if err := w.AskAside("card", wire.ToolbarSender{TabURL: bankURL}, wire.ToolbarRequest{ID: "a", Action: "explain", Selection: "Balance"}); err == nil {
		t.Error("the toolbar was answered")
	}
	w.must(w.Send(wire.Send{Chat: chatID, ID: "1", Text: "Use bank.example and shop.example", Tab: 2}))
	w.expect(events.Done)
	w.told("does not allow bank.example, and the user cannot approve it", "That led to bank.example")
	w.neverTold("Bank", "Balance", "account?id")
	if len(w.prepared) == 0 || w.prepared[0].Sites.Admits("bank.example") {
		t.Errorf("a target was looked for in every frame: %+v", w.prepared)
	}
}

func TestPolicyBindsOutsideAgentsAndWorkflows(t *testing.T) {
	const flow = `{"name":"buy","steps":[{"id":"buy","tool":"interact_element","args":{"text":"Buy"}}]}`
	for managed, why := range map[string]string{
		`{"readOnly":true}`:                       "policy sets Read only",
		`{"allowedSites":["corp.example"]}`:       "policy does not allow",
		`{"disabledTools":["Interact_Element"]}`:  "switched interact_element off",
		`{"disabledTools":["act"]}`:               "switched interact_element off",
		`{"blockedSites":["bank.example/login"]}`: "policy has a mistake",
	} {
		lent := lentWorld(t)
		lent.startSession()
		lent.under(managed)
		if said := lent.lend(events.Refused, "browser_click", `{"text":"Buy"}`); !strings.Contains(said, why) {
			t.Errorf("%s: the agent was told %q", managed, said)
		}
		w := newWorld(t, withoutModel)
		w.under(managed)
		w.must(w.runFlow(flow, map[string]string{}))
		if journal := string(plainjson.Of(w.settle().Events)); !strings.Contains(journal, why) || w.timesRan("interact_element")+lent.timesRan("interact_element") > 0 {
			t.Errorf("%s: %s", managed, journal)
		}
	}
}

func TestPolicyBindsResearchAndItsRedirects(t *testing.T) {
	w := newWeb(t, nil)
	w.under(`{"blockedSites":["b.test"]}`)
	w.pages["https://a.test/two"] = wire.BrowserResult{Redirect: []byte(`{"url":"https://b.test/moved"}`)}
	w.research("Why? See https://b.test/notes")
	w.expect(events.Done)
	if read := strings.Join(w.asked("read_source", "url"), " "); read != "https://a.test/one https://a.test/two" {
		t.Errorf("it read %s", read)
	}
}
