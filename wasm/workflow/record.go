package workflow

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const nameRunes = 60

var (
	errNothingToRecord = invalid("This run did nothing that a workflow could repeat.", "此次运行没有可由工作流重复的操作。")
	// pointers are the arguments that name an element of one page, as it was.
	pointers = []string{"ref", "selector", "tag", "row", "column", "targetText", "triggerSelector", "optionSelector", "sourceRef", "sourceText", "sourceSelector", "targetRef", "targetSelector"}
	// findings are the reads whose output may be what a run was for.
	findings = []string{catalog.PageContent, catalog.ExtractData, catalog.SearchInPage, catalog.ScrollCollect, catalog.IframeContent, catalog.FetchURL, catalog.AgentFile, catalog.AgentSearch}
)

// Draft makes a workflow of the run that an event belongs to. Of a workflow's own run, it gives the workflow as it was mended.
func Draft(state *chat.State, seq int, tools catalog.Catalog) (draft wire.WorkflowText, err error) {
	started, run := runAround(state.Events, seq)
	var w *Workflow
	var job Job
	switch {
	case started == nil:
		return draft, errNothingToRecord
	case started.Driver != nil && started.Driver.Kind == events.ByWorkflow && json.Unmarshal(started.Driver.Data, &job) == nil:
		w, draft.Ref = job.mended(callsIn(state, run)), &job.Ref
	default:
		if w = record(state, run, tools); len(w.Steps) == 0 {
			return draft, errNothingToRecord
		}
	}
	draft.Text, err = w.YAML()
	return draft, err
}

// runAround returns a task's events, from the message that set it, through any resumes.
func runAround(all []events.Event, seq int) (started *events.Started, run []events.Event) {
	from, to := 0, len(all)
	for i, event := range all {
		if event.Started == nil || event.Started.Cause != events.ByMessage {
			continue
		}
		if event.Seq > seq {
			to = i - 1
			break
		}
		started, from = event.Started, max(i-1, 0)
	}
	return started, all[from:max(from, to)]
}

// callsIn returns the calls that did something, or may have, in the order of their results.
func callsIn(state *chat.State, run []events.Event) (calls []*chat.Call) {
	for _, event := range run {
		if event.Result == nil {
			continue
		}
		call, undo := state.Calls[event.Result.Call], state.Calls["undo_"+event.Result.Call]
		tookBack := strings.HasPrefix(call.ID, "undo_") || call.Undone || undo != nil && undo.Outcome() == events.Succeeded
		if outcome := call.Outcome(); !tookBack && (outcome == events.Succeeded || outcome == events.Unknown) {
			calls = append(calls, call)
		}
	}
	return calls
}

// deed is a call on its way to becoming a step.
type deed struct {
	*chat.Call
	args catalog.Args
	rule catalog.Rule
}

func (d deed) goesTo() bool { return d.Tool == catalog.ManageTab && d.args.String("url") != "" }

// needless reports whether the run would have come to the same without a deed, given those that follow it.
func (d deed) needless(later []deed) bool {
	next := slices.IndexFunc(later, func(each deed) bool { return each.Intent != nil })
	switch {
	case d.Intent == nil && d.args.Int("ref") != 0:
		return true
	case d.Tool == catalog.WaitElement:
		return d.args.String("text") == "" || d.args.String("selector") != ""
	case d.Tool == catalog.ScrollTo:
		// Going down may be what loads the next target.
		return next < 0 || d.args.String("target") != "bottom" && d.args.String("target") != "down" || d.args.String("selector") != ""
	case d.Intent == nil:
		return next >= 0 || !slices.Contains(findings, d.Tool) || slices.ContainsFunc(later, func(each deed) bool { return each.Args == d.Args && each.Tool == d.Tool })
	case next < 0:
		return false
	}
	then := later[next]
	switch {
	case d.Outcome() == events.Unknown:
		return then.Tool == d.Tool && then.Intent.Fingerprint == d.Intent.Fingerprint
	case d.Tool == catalog.FillForm && then.Tool == catalog.FillForm && d.Intent.Page == then.Intent.Page && d.Intent.Landmarks != nil:
		return !slices.ContainsFunc(d.Intent.Landmarks, func(field events.Landmark) bool { return !slices.Contains(then.Intent.Landmarks, field) })
	default:
		return d.goesTo() && d.Intent.Tab != 0 && then.goesTo() && then.Intent.Tab == d.Intent.Tab
	}
}

// isDetour reports whether a deed only followed a link, from which the next one went back.
func (d deed) isDetour(then deed) bool {
	followsLink := d.goesTo() && d.Intent.Tab != 0 || len(d.Intent.Landmarks) == 1 && d.Intent.Landmarks[0].Role == "link" && d.Result.URL != d.Intent.Page
	return followsLink && then.Tool == catalog.ManageTab && then.Intent.Tab == d.Intent.Tab && then.Result.URL == d.Intent.Page &&
		(then.args.String("action") == "back" || then.args.String("direction") == "back")
}

func neededDeeds(calls []*chat.Call, tools catalog.Catalog) (kept []deed) {
	var all []deed
	for _, call := range calls {
		if tool := tools.Find(call.Tool); tool != nil && tool.Category != "agent" {
			if args, err := tool.Check(call.Args); err == nil {
				all = append(all, deed{call, args, tool.RuleFor(args)})
			}
		}
	}
	for i, each := range all {
		switch last := len(kept) - 1; {
		case each.needless(all[i+1:]):
		case last >= 0 && each.Intent != nil && kept[last].Intent != nil && kept[last].isDetour(each):
			kept = kept[:last]
		default:
			kept = append(kept, each)
		}
	}
	return kept
}

type recorder struct {
	*Workflow
	values
	// openers maps a tab of the run to the step that opens it, and tab is the replay's working tab.
	openers map[int]string
	tab     int
	// pagesWith holds the addresses at which each heading or text was seen.
	pagesWith map[string]map[string]bool
}

func record(state *chat.State, run []events.Event, tools catalog.Catalog) *Workflow {
	r := &recorder{Workflow: &Workflow{}, openers: map[int]string{}, pagesWith: map[string]map[string]bool{}}
	r.flow = r.Workflow
	for _, event := range run {
		if event.Message != nil {
			r.said += event.Message.Text + "\n"
		}
	}
	calls := callsIn(state, run)
	for _, call := range calls {
		seen := changeIn(call)
		for _, text := range slices.Concat(seen.headings, seen.texts) {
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
	return unique(cmp.Or(slug(words), "step"), func(id string) bool { return r.stepIndex(id) >= 0 })
}

func (r *recorder) visit(address string) {
	if site := gate.ScopeOf(address); strings.HasPrefix(address, "http") && !slices.Contains(r.Sites, site) {
		r.Sites = append(r.Sites, site)
	}
}

// enter makes sure that the replay has the deed's tab, and names it if it is not the working one.
func (r *recorder) enter(d deed, step *Step) {
	tab, page := cmp.Or(d.args.Int("tabId"), r.tab, -1), d.Result.URL
	if d.Intent != nil {
		tab, page = d.Intent.Tab, d.Intent.Page
	}
	switch {
	case r.openers[tab] == "" && d.goesTo():
		step.Args["action"], r.openers[tab], r.tab = "open", step.ID, tab
	case r.openers[tab] == "" && strings.HasPrefix(page, "http"):
		open := Step{ID: r.newID("start"), Tool: catalog.ManageTab, Args: map[string]any{"action": "open", "url": r.address(page)}}
		r.Steps, r.openers[tab], r.tab = append(r.Steps, open), open.ID, tab
		r.visit(page)
	case r.openers[tab] != "" && tab != r.tab:
		step.Args["tabId"] = "{{step." + r.openers[tab] + ".tab}}"
	}
}

func (r *recorder) add(d deed) {
	step := Step{Tool: d.Tool, Args: MapStrings(map[string]any(d.args), literal).(map[string]any)}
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
func (r *recorder) expectation(d deed) Expect {
	seen := changeIn(d.Call)
	var name string
	if len(d.Intent.Landmarks) > 0 {
		name = d.Intent.Landmarks[0].Name
	}
	for _, control := range seen.altered {
		if d.Tool == catalog.InteractElement && name != "" && strings.Contains(control, name) {
			return Expect{State: r.template(control)}
		}
	}
	// What stands on several pages, such as the site's name, proves the least.
	texts := slices.Concat(seen.headings, seen.texts)
	slices.SortStableFunc(texts, func(a, b string) int { return min(len(r.pagesWith[a]), 2) - min(len(r.pagesWith[b]), 2) })
	for _, text := range texts {
		if steady := r.steadyPart(text); steady != "" {
			return Expect{Text: steady}
		}
	}
	if name != "" && slices.Contains(seen.gone, name) {
		return Expect{Gone: r.template(name)}
	}
	return Expect{}
}

// mended returns the job's workflow with the corrections that worked.
func (j *Job) mended(calls []*chat.Call) *Workflow {
	known := values{flow: j.Workflow}
	given, _ := j.Workflow.Bind(j.Passes[0]) // a pass whose values do not fit has no calls
	for _, p := range j.Workflow.Parameters {
		known.remember(p.Name, given[p.Name])
	}
	for _, call := range calls {
		if call.Workflow == nil || !isMend(call) {
			continue
		}
		step := &j.Workflow.Steps[j.Workflow.stepIndex(call.Workflow.Step)]
		var args catalog.Args
		if call.Intent != nil {
			step.Targets = known.targets(call.Intent.Landmarks)
		} else if json.Unmarshal([]byte(call.Args), &args) == nil {
			step.Expect = Expect{Text: cmp.Or(known.steadyPart(args.String("text")), literal(args.String("text")))}
		}
	}
	return j.Workflow
}
