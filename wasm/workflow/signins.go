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
