package recording

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/workflow"
)

const nameRunes = 60

// pointers are the arguments that name an element of one page, as it was.
var pointers = []string{"ref", "selector", "tag", "row", "column", "targetText", "triggerSelector", "optionSelector", "sourceRef", "sourceText", "sourceSelector", "targetRef", "targetSelector"}

type recorder struct {
	*workflow.Workflow
	values
	// openers maps a tab of the run to the step that opens it, and tab is the replay's working tab.
	openers map[int]string
	tab     int
	// pagesWith holds the addresses at which each heading or text was seen.
	pagesWith map[string]map[string]bool
	// ledTo is the page that the latest change ended on.
	ledTo string
	form  signingIn
}

func record(state *chat.State, run []events.Event, tools catalog.Catalog) *workflow.Workflow {
	r := &recorder{Workflow: &workflow.Workflow{}, openers: map[int]string{}, pagesWith: map[string]map[string]bool{}}
	r.flow = r.Workflow
	for _, event := range run {
		if event.Message != nil {
			r.said += event.Message.Text + "\n"
		}
	}
	calls := callsIn(state, run)
	for _, call := range calls {
		seen := workflow.ChangeIn(call)
		for _, text := range slices.Concat(seen.Headings, seen.Texts) {
			if r.pagesWith[text] == nil {
				r.pagesWith[text] = map[string]bool{}
			}
			r.pagesWith[text][call.Result.URL] = true
		}
		r.noteSecrets(call)
	}
	for _, each := range neededDeeds(calls, tools) {
		r.add(each)
	}
	task := r.withoutSecrets(r.said)
	r.Name, r.Description = cmp.Or(chat.Clip(task, nameRunes), "Workflow"), chat.Clip(task, 500)
	return r.Workflow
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
	tab, page := cmp.Or(d.args.Int("tabId"), r.tab, -1), d.Result.URL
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

func (r *recorder) add(d deed) {
	step := workflow.Step{Tool: d.Tool, Args: workflow.MapStrings(map[string]any(d.args), workflow.Literal).(map[string]any)}
	delete(step.Args, "tabId")
	words := d.rule.Label.En
	if d.Intent != nil && len(d.Intent.Landmarks) > 0 && !slices.ContainsFunc(d.Intent.Landmarks, isNameless) {
		step.Targets, words = slices.Clone(d.Intent.Landmarks), words+" "+r.withoutSecrets(d.Intent.Landmarks[0].Name)
		dropPointers(step.Tool, step.Args)
	}
	delete(step.Args, "ref")
	step.ID = r.newID(words)
	if d.rule.OnTab {
		r.enter(d, &step)
	}
	r.parameterise(d, &step)
	if d.Intent != nil && d.Tool != catalog.FillForm && d.Tool != catalog.SelectDropdown && d.args.String("action") != "hover" && (d.rule.OnTab || d.goesTo()) {
		step.Expect = r.expectation(d)
	}
	r.allowForSession(d, &step)
	r.Steps = append(r.Steps, step)
	r.visit(d.Result.URL)
	if tab := d.Result.WorkingTab; tab != 0 {
		r.tab, r.openers[tab] = tab, cmp.Or(r.openers[tab], step.ID)
	}
}

// isNameless is true of the page itself and of a hidden file field, which the tools find unaided.
func isNameless(target events.Landmark) bool {
	return target.Name == "" && (target.Role == "page" || target.Role == "file" || target.Role == "text")
}

func dropPointers(tool string, args map[string]any) {
	named := slices.ContainsFunc(slices.Concat(pointers, []string{"text"}), func(name string) bool { return args[name] != nil })
	maps.DeleteFunc(args, func(name string, _ any) bool {
		return slices.Contains(pointers, name) || name == "text" && tool != catalog.KeyboardInput || !named && (name == "x" || name == "y")
	})
	fields, _ := args["fields"].([]any)
	for _, field := range fields {
		maps.DeleteFunc(field.(map[string]any), func(name string, _ any) bool { return name == "text" || slices.Contains(pointers, name) })
	}
}

// expectation picks the part of what a deed changed that is most likely to be the same next time.
func (r *recorder) expectation(d deed) workflow.Expect {
	seen := workflow.ChangeIn(d.Call)
	var name string
	if len(d.Intent.Landmarks) > 0 {
		name = d.Intent.Landmarks[0].Name
	}
	for _, control := range seen.Altered {
		if d.Tool == catalog.InteractElement && name != "" && strings.Contains(control, name) {
			return workflow.Expect{State: r.template(control)}
		}
	}
	// What stands on several pages, such as the site's name, proves the least.
	texts := slices.Concat(seen.Headings, seen.Texts)
	slices.SortStableFunc(texts, func(a, b string) int { return min(len(r.pagesWith[a]), 2) - min(len(r.pagesWith[b]), 2) })
	for _, text := range texts {
		if steady := r.steadyPart(text); steady != "" {
			return workflow.Expect{Text: steady}
		}
	}
	if name != "" && slices.Contains(seen.Gone, name) {
		return workflow.Expect{Gone: r.template(name)}
	}
	return workflow.Expect{}
}
