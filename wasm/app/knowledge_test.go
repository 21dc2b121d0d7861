package app

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/knowledge"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/llm"
	knowledgetools "outrigger/wasm/tools/knowledge"
)

const shopRules = "[Page 3 of 3]\n# Refunds\nA refund takes the receipt and the box.\n# Gifts\nA gift card lasts a year.\n# Hours\nWe open at nine all year."

func (w *world) keepRules() {
	w.must(w.Knowledge.Local.SaveCollection("c", "Policies"))
	w.must(w.Knowledge.Local.Put(context.Background(), "c", knowledge.Document{Name: "rules.pdf", Text: shopRules}))
	w.Knowledge.Local.Work()
}

func (w *world) showPage(text string) {
	w.tool = func(_ context.Context, call wire.BrowserCall) (wire.BrowserResult, error) {
		return wire.BrowserResult{Data: call.Tab.Title + "\n" + call.Tab.URL + "\n\n" + text, URL: call.Tab.URL}, nil
	}
}

func (w *world) lightCalls() []llm.Request {
	return slices.DeleteFunc(slices.Clone(w.requests), isStep)
}

func (w *world) offers(tool string) bool {
	return slices.ContainsFunc(w.requests[len(w.requests)-1].Tools, func(offered llm.Tool) bool { return offered.Name == tool })
}

func searchFor(query string) string { return fmt.Sprintf(`search_knowledge {"query":%q}`, query) }

func TestASearchFindsTheRuleForThePageOrSaysThereIsNone(t *testing.T) {
	w := newWorld(t)
	w.do(searchFor("refund"))
	if w.told("knowledge base is empty"); w.offers(catalog.SearchKnowledge) {
		t.Error("an empty knowledge base costs tokens")
	}
	w.keepRules()
	w.showPage("Ask for a refund here.")
	w.do(searchFor("What do I need to prepare?"), searchFor("boiling point of ethanol"), `search_knowledge {"query":"x","collection":"Nope"}`)
	w.told("Passages found: 1.", "Source 1: rules.pdf | Refunds, p. 3\n# Refunds\nA refund takes", knowledgetools.SayNothing, "These do:\n<data>\nPolicies")
	if !w.offers(catalog.SearchKnowledge) {
		t.Error("the tool is not offered")
	}
}

func TestASearchLeavesAloneAPageOutsideTheScope(t *testing.T) {
	w := newWorld(t)
	w.keepRules()
	w.do()
	w.tabs[0].URL, w.tabs[0].Title = bankURL, "Refunds"
	w.do(searchFor("What do I need to prepare?"))
	if w.told(knowledgetools.SayNothing); len(w.ran) > 0 {
		t.Errorf("it read %+v", w.ran)
	}
}

func TestTheHelperChoosesPassages(t *testing.T) {
	for reply, want := range map[string]string{`{"passages":[2,2,9]}`: "found: 1.", `{"passages":[]}`: knowledgetools.SayNothing, "no idea": "found: 2.", "": "found: 2."} {
		w := newWorld(t, func(s *settings.Settings) { s.Knowledge.HelperReranks = true })
		w.keepRules()
		w.script(calls(searchFor("year")))
		w.light(reply)
		w.send("How long?")
		w.expect(events.Done)
		w.told(want)
	}
}

func TestASummaryCoversEveryPartAndPaysForEachOnce(t *testing.T) {
	var page strings.Builder
	for i := range 60 {
		fmt.Fprintf(&page, "Fact F%d. %s\n", i, strings.Repeat("More words follow here. ", 60))
	}
	w := newWorld(t, withWindow(8192))
	w.showPage(page.String())
	w.script(calls(`summarize_text {}`), calls(`summarize_text {}`))
	steps, facts, failures := w.model, regexp.MustCompile(`F\d+`), make(chan bool, 1)
	failures <- true
	w.model = func(ctx context.Context, request llm.Request, watch llm.Watcher) (llm.Reply, error) {
		if isStep(request) {
			return steps(ctx, request, watch)
		}
		if strings.Contains(textOf(request), "F59.") && len(failures) > 0 && <-failures {
			return llm.Reply{}, errDead
		}
		return llm.Reply{Text: strings.Join(facts.FindAllString(textOf(request), -1), " ")}, nil
	}
	w.send("Sum it up")
	w.expect(events.Done)
	w.told("could not be summarised", strings.Join(facts.FindAllString(page.String(), -1), " "))
	asked := 0
	for _, request := range w.lightCalls() {
		asked += strings.Count(textOf(request), "Fact F0.")
	}
	if asked != 1 || len(w.lightCalls()) < 5 {
		t.Errorf("the first part was sent %d times in %d requests", asked, len(w.lightCalls()))
	}
}

func TestASummaryReadsAttachmentsDocumentsAndText(t *testing.T) {
	w := newWorld(t)
	w.keepRules()
	w.script(calls(`summarize_text {"attachment":"notes.txt"}`), calls(`summarize_text {"document":"Rules.pdf"}`),
		calls(`summarize_text {"text":"given words"}`), calls(`summarize_text {"document":"b"}`))
	w.light("Short.")
	w.must(w.sendWith("Sum up", nil, textFile("notes.txt", "attached words")))
	w.expect(events.Done)
	w.told(`no document named "b"`)
	for i, want := range []string{"attached words", "We open at nine", "given words"} {
		if got := textOf(w.lightCalls()[i]); !strings.Contains(got, want) {
			t.Errorf("request %d holds %q", i, got)
		}
	}
}

func TestAChecklistStartsWithAClickAndCanBeAmended(t *testing.T) {
	w := newWorld(t)
	w.keepRules()
	w.showPage("Ask for a refund here.")
	w.script(llm.Reply{Text: "Here it is."}, calls(`generate_checklist {"amend":"add the gift card"}`))
	w.light("- [ ] Receipt", "- [ ] Receipt\n- [ ] Card")
	message := w.message("Start")
	message.Starter = wire.StartChecklist
	w.must(w.Send(message))
	w.expect(events.Done)
	if w.told("- [ ] Receipt"); !w.offers(catalog.GenerateChecklist) {
		t.Error("the tool that amends is not offered")
	}
	w.send("And my card")
	w.expect(events.Done)
	w.told("- [ ] Card")
	for i, wants := range [][]string{{"Source 1: Shop", "Ask for a refund", "Source 2: rules.pdf | Refunds"}, {"- [ ] Receipt", "add the gift card", "Source 3: rules.pdf | Gifts"}} {
		for _, want := range wants {
			if got := textOf(w.lightCalls()[i]); !strings.Contains(got, want) {
				t.Errorf("request %d lacks %q:\n%s", i, want, got)
			}
		}
	}
}
