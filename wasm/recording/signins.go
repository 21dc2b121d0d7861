package recording

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/wasm/signin"
	"outrigger/wasm/workflow"
)

// signingIn is a sign-in form that has been filled, and not yet sent.
type signingIn struct{ step, page string }

// signsIn reports whether a deed types a saved sign-in, and no other text.
func (d deed) signsIn() bool {
	typed := append(gjson.Get(d.Args, "fields.#.value").Array(), gjson.Get(d.Args, "text").Array()...)
	typed = slices.DeleteFunc(typed, func(value gjson.Result) bool { return workflow.IsBoolean(value.String()) })
	return (d.Tool == catalog.FillForm || d.Tool == catalog.KeyboardInput) && len(typed) > 0 && !slices.ContainsFunc(typed, func(value gjson.Result) bool {
		_, isStandIn := signin.AsStandIn(value.Str)
		return !isStandIn
	})
}

func (d deed) maySubmit() bool {
	presses := d.Tool == catalog.InteractElement && d.set == nil && (len(d.Intent.Landmarks) == 0 || d.Intent.Landmarks[0].Role != "checkbox")
	return presses || strings.Contains(d.args.String("key"), "Enter") || d.Result.URL != d.Intent.Page
}

// allowForSession lets a replay pass over the steps that sign in, as a site that still knows the browser shows no form.
func (r *recorder) allowForSession(d deed, step *workflow.Step) {
	switch {
	case d.Intent == nil:
		return
	case d.signsIn() && step.Targets != nil:
		// The step that led to the form will then lead elsewhere, or find no link to it.
		if last := len(r.Steps) - 1; last >= 0 && r.ledTo == d.Intent.Page && r.Steps[last].When == "" && !r.Steps[last].Optional {
			r.Steps[last].Expect, r.Steps[last].Optional = workflow.Expect{}, r.Steps[last].Tool == catalog.InteractElement && r.Steps[last].Targets != nil
		}
		step.Optional, r.form = true, signingIn{step.ID, d.Intent.Page}
	case r.form.step != "" && d.Intent.Page == r.form.page && !d.goesTo():
		step.When = "{{step." + r.form.step + ".success}}"
		// Signing in is not what the workflow submits.
		step.Expect = workflow.Expect{Text: step.Expect.Text, Gone: step.Expect.Gone, State: step.Expect.State}
	default:
		r.form = signingIn{}
	}
	if r.ledTo = d.Result.URL; d.maySubmit() {
		r.form = signingIn{}
	}
}

// submitsBesidesSigningIn reports whether any deed submits something other than a sign-in that was just typed.
func submitsBesidesSigningIn(all []deed) bool {
	typed := false
	for _, d := range all {
		switch typed = typed || d.signsIn(); {
		case d.submits() && !typed:
			return true
		case d.submits(), d.moved():
			typed = false
		}
	}
	return false
}
