package recording

import (
	"cmp"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/workflow"
)

const nameRunes = 60

type recorder struct {
	*workflow.Workflow
	values
	// openers maps a tab of the run to the step that opens it, and tab is the replay's working tab.
	openers map[int]string
	tab     int
	// firstSeen holds the event in which each heading or text first came.
	firstSeen map[string]int
	// made maps the address that a submission led to, to its step.
	made map[string]string
	// recordSegments are the parts of paths that follow from which record was picked.
	recordSegments []string
	// hasNoFacts means that the page said nothing of the present deed's fields, as in a chat of release 0.1.0.
	hasNoFacts bool
	// ledTo is the page that the latest change ended on.
	ledTo string
	form  signingIn
}

// record returns the workflow, and what the user should check in it.
func record(state *chat.State, run []events.Event, tools catalog.Catalog) (*workflow.Workflow, []i18n.Text) {
	r := &recorder{Workflow: &workflow.Workflow{Format: workflow.Format}, openers: map[int]string{}, firstSeen: map[string]int{}, made: map[string]string{}}
	r.flow = r.Workflow
	var tab int
	for _, event := range run {
		if event.Message == nil {
			continue
		}
		if r.said = chat.Lines(r.said, event.Message.Text); tab == 0 && event.Message.Tab != nil {
			tab = event.Message.Tab.ID
		}
	}
	calls := callsIn(state, run)
	for _, call := range slices.Backward(calls) {
		seen := workflow.ChangeIn(call)
		for _, text := range slices.Concat(seen.Headings, seen.Texts) {
			r.firstSeen[text] = call.ResultSeq
		}
		r.noteSecrets(call)
	}
	all := neededDeeds(r.withFigures(deedsOf(calls, tools, tab), tools))
	for i, each := range all {
		// The submission's own check does that waiting.
		if each.Tool != catalog.WaitElement || i == 0 || !all[i-1].submits() {
			r.add(each, all[i+1:])
		}
	}
	task := r.withoutSecrets(r.said)
	r.Name, r.Description = cmp.Or(chat.Clip(task, nameRunes), "Workflow"), chat.Clip(task, 500)
	return r.Workflow, r.notes
}

func (r *recorder) newID(words string) string {
	return workflow.Unique(cmp.Or(workflow.Slug(words), "step"), func(id string) bool { return r.StepIndex(id) >= 0 })
}

func (r *recorder) visit(address string) {
	if site := gate.ScopeOf(address); strings.HasPrefix(address, "http") && !slices.Contains(r.Sites, site) {
		r.Sites = append(r.Sites, site)
	}
}

// enter makes sure that the replay has the deed's tab, and names it if it is not the working one.
func (r *recorder) enter(d deed, step *workflow.Step) {
	tab, page := cmp.Or(d.tab, r.tab, -1), d.Result.URL
	if d.Intent != nil {
		tab, page = d.Intent.Tab, d.Intent.Page
	}
	switch {
	case r.openers[tab] == "" && d.goesTo():
		step.Args["action"], r.openers[tab], r.tab = "open", step.ID, tab
	case r.openers[tab] == "" && strings.HasPrefix(page, "http"):
		open := workflow.Step{ID: r.newID("start"), Tool: catalog.ManageTab, Args: map[string]any{"action": "open", "url": r.address(page)}}
		r.Steps, r.openers[tab], r.tab = append(r.Steps, open), open.ID, tab
		r.visit(page)
	case r.openers[tab] != "" && tab != r.tab:
		step.Args["tabId"] = "{{step." + r.openers[tab] + ".tab}}"
	}
}

func (r *recorder) add(d deed, later []deed) {
	step := workflow.Step{Tool: d.Tool, Args: workflow.MapStrings(map[string]any(d.args), workflow.Literal).(map[string]any)}
	delete(step.Args, "tabId")
	r.hasNoFacts = d.Intent == nil || d.Intent.Fields == nil
	words := d.rule.Label.En
	if target, _, ok := d.target(0); d.set != nil {
		step.Tool, step.Args, words = catalog.FillForm, map[string]any{}, "Fill in "+d.set[0].label()
	} else if ok {
		words += " " + target.Name
	} else if d.Tool == catalog.ReadValue {
		words = "Read " + d.args.String("label") + d.args.String("column")
	}
	step.ID = r.newID(r.withoutSecrets(words))
	if d.rule.OnTab {
		r.enter(d, &step)
	}
	switch {
	case d.set != nil:
		r.fill(d, &step)
	case d.Tool == catalog.RunScript:
		r.enterScript(d)
		step.Args = r.script(d.args.String("code"))
	default:
		r.parameterise(d, &step)
		r.aim(d, &step)
	}
	delete(step.Args, "ref")
	if d.Intent != nil && d.args.String("action") != "hover" && (d.rule.OnTab || d.goesTo()) {
		step.Expect = r.expectation(d, later)
	}
	r.allowForSession(d, &step)
	r.Steps = append(r.Steps, step)
	r.remember(knownValue{name: "step." + step.ID + ".content", value: d.gives})
	if d.submits() && d.moved() {
		r.made[d.Result.URL] = step.ID
	}
	r.visit(d.Result.URL)
	if tab := d.Result.WorkingTab; tab != 0 {
		r.tab, r.openers[tab] = tab, cmp.Or(r.openers[tab], step.ID)
	}
}

// enterScript opens the page that a script began on, and lists the sites that it went to.
func (r *recorder) enterScript(d deed) {
	entered := false
	for _, call := range workflow.WithInner(d.Call)[1:] {
		if call.Result == nil || call.Result.URL == "" {
			continue
		}
		if !entered && call.Tool != catalog.ManageTab && call.Tool != catalog.FetchURL {
			r.enter(deed{Call: call, tab: d.tab}, &workflow.Step{Args: map[string]any{}})
		}
		entered = entered || call.Tool != catalog.FetchURL
		r.visit(call.Result.URL)
	}
}
