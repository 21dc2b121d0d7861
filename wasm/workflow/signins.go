package workflow

import (
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/plainjson"
	"outrigger/wasm/signin"
)

// namesSignIn reports whether a tag is a sign-in's stand-in, which is left in place. A parameter of that name comes first.
func (w *Workflow) namesSignIn(name string) bool {
	if !strings.HasPrefix(name, signin.Prefix+".") || w.Parameter(signin.Prefix) != nil {
		return false
	}
	standIn, ok := signin.AsStandIn("{{" + name + "}}")
	return ok && standIn.IsKnownPart()
}

func typesInto(tool, argument string) bool {
	return tool == catalog.FillForm && argument == "fields" || tool == catalog.KeyboardInput && argument == "text"
}

// typesSignIn reports whether a step fills in a saved sign-in, and no value of the run's.
func (w *Workflow) typesSignIn(step Step) bool {
	tags := tag().FindAllStringSubmatch(string(plainjson.Of(step.Args)), -1)
	return len(tags) > 0 && !slices.ContainsFunc(tags, func(found []string) bool { return !w.namesSignIn(strings.TrimSpace(found[1])) })
}

// signsIn reports whether a step does no more than sign in, ahead of the job. A password that is asked for once values
// have been typed, or with no submission to follow, may be confirming the job itself.
func (w *Workflow) signsIn(at int) bool {
	isPart := func(step Step) bool {
		form := w.StepIndex(strings.TrimSuffix(strings.TrimPrefix(step.When, "{{step."), ".success}}"))
		return step.Expect.Sent == "" && (w.typesSignIn(step) || form >= 0 && w.typesSignIn(w.Steps[form]))
	}
	beginsJob := func(step Step) bool {
		return !isPart(step) && (step.submits() || slices.Contains([]string{catalog.FillForm, catalog.KeyboardInput, catalog.SelectDropdown}, step.Tool))
	}
	return isPart(w.Steps[at]) && !slices.ContainsFunc(w.Steps[:at], beginsJob) && slices.ContainsFunc(w.Steps[at:], Step.submits)
}

// CheckSignIns names the first part of a sign-in that a step needs, and that is not saved.
func (w *Workflow) CheckSignIns(saved signin.List) error {
	for _, step := range w.Steps {
		if w.Parameter(signin.Prefix) != nil || step.When != "" || step.Tool != catalog.FillForm && step.Tool != catalog.KeyboardInput {
			continue
		}
		for _, standIn := range signin.StandInsIn(strings.ReplaceAll(string(plainjson.Of(step.Args)), `\\{{`, "")) {
			if named := saved.Named(standIn.Name); named == nil || !slices.Contains(named.Parts(), standIn.Part) {
				problem := invalid("Step “%.80s” needs %s, which is not saved. Add it in settings, under Sign-ins.",
					"步骤“%.80s”需要 %s，但尚未保存。请在设置的“登录信息”中添加。", step.ID, standIn.String())
				problem.InSettings = true
				return problem
			}
		}
	}
	return nil
}
