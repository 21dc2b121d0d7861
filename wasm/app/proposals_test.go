package app

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/preselect"
)

func TestAskingForSomethingLaterOffersTheTool(t *testing.T) {
	for message, want := range map[string]bool{
		"do this every Monday at 9": true, "每周一九点做这件事": true, "tell me when this price drops below 50": true,
		"Save that as a workflow": true, "价格低于 50 时告诉我": true, "Check it every 15 minutes": true,
		"Watch this for me": true, "Tell me when it is in stock": true, "Each Friday at 5pm, do it again": true, "Do this on weekdays at 9": true,
		"email me if this page is updated": true, "有新的 issue 就告诉我": true, "明天早上8点再做一次": true, "每个工作日9点执行": true,
		"Tell me when the museum was built": false, "What is on Monday?": false, "Click every link": false,
	} {
		if got := slices.Contains(preselect.Suggest(catalog.Builtin, message), catalog.Builtin.Find(catalog.ProposeAutomation)); got != want {
			t.Errorf("%q offers it: %v", message, got)
		}
	}
}

const proposeDaily = `propose_automation {"action":"schedule","repeat":"daily","time":"9:00"`

func TestAScheduleOfAWorkflowJustRunKeepsItsValues(t *testing.T) {
	w := newWorld(t)
	w.saveFlow(`{"name": "order", "parameters": {"who": {}}, "steps": [{"id": "open", "tool": "manage_tab", "args": {"action": "open", "url": "` + shopURL + `?for={{who}}"}}]}`)
	w.script(calls(proposeDaily+"}"), calls(runOrder), calls(proposeDaily+"}"))
	w.send("Order for Ada, and every day from now on")
	var proposal wire.Proposal
	w.must(json.Unmarshal(w.expect(events.Done).Main().Rounds[3].Calls[0].Result.Card.Data, &proposal))
	if planned := proposal.Schedule; proposal.Workflow.Source.Ref == nil || planned.Task.Values["who"] != "ada" || planned.Sites != "shop.example" || planned.Timing.Clock != "09:00" {
		t.Errorf("it proposed %+v of %+v", planned, proposal.Workflow)
	}
	w.told("Do the task first")
}

func TestAWatchOfANumberNeedsTheWordsBeforeIt(t *testing.T) {
	w := newWorld(t)
	watch := `propose_automation {"action":"watch","url":"` + shopURL + `","when":"below","number":8`
	w.script(calls(watch+"}"), calls(watch+`,"text":"Price"}`))
	w.send("Tell me when the price drops below 8")
	if rounds := w.expect(events.Done).Main().Rounds; rounds[1].Calls[0].Result.Card != nil || rounds[2].Calls[0].Result.Card == nil {
		t.Error("only the call with the words should get a card")
	}
	w.told("just before the number")
}

func TestNoUnattendedRunOrOutsideAgentCanPropose(t *testing.T) {
	w := newWorld(t)
	w.script(calls(proposeDaily + `,"prompt":"Again"}`))
	w.must(w.StartUnattended(chatID, scheduled(settings.Auto), nil))
	if result := w.expect(events.Done).Main().Rounds[1].Calls[0].Result; result.Card != nil || !strings.Contains(result.Text, "switched off here") {
		t.Errorf("it got %+v", result)
	}
	if catalog.Builtin.Find(catalog.ProposeAutomation).Lendable() {
		t.Error("the tool is lent")
	}
}
