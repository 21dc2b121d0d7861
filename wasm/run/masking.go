package run

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/egress"
	"outrigger/wasm/mask"
	"outrigger/wasm/workflow"
)

// ErrandOf says whose a request is, and how to mask it, for the way out.
func ErrandOf(r Journal, purpose string) egress.Errand {
	errand := egress.Errand{Chat: r.State().ID, Thread: r.Thread().ID, Purpose: purpose}
	if r.Settings().Masking {
		errand.Vault = r.Vault()
	}
	return errand
}

// Restore puts every value back in text that stays on this computer.
func Restore(r Journal, text string) string {
	if !mask.Holds(text) {
		return text
	}
	return r.Vault().Restore(text)
}

// reveal puts values back in a call's arguments: all of them if the call stays on this computer, and otherwise only those
// that came from where it goes. Subtasks keep the placeholders, as their own calls come this way.
func (r *runner) reveal(a *Attempt, rawArgs string) error {
	if !mask.Holds(rawArgs) || a.delegates() {
		return nil
	}
	vault, place := r.Vault(), a.Place()
	local := place == "" && !a.Rule.OnTab || a.Rule.OnWorkspace && !a.Rule.Sends
	var withheld []string
	for name, value := range a.Args {
		form := mask.InField
		if name == a.Rule.Address {
			form = mask.InAddress
		} else if place == catalog.Files.Scope() { // a command may write a file again
			form = mask.AsWritten
		}
		reveal := func(text string) string {
			if local {
				return vault.Restore(text)
			}
			revealed, left := vault.Reveal(text, place, form)
			withheld = append(withheld, left...)
			return revealed
		}
		a.Args[name] = workflow.MapStrings(value, reveal)
	}
	// With masking off, what only looks like a placeholder is text like any other.
	if !r.Settings().Masking && vault.Restore(rawArgs) == rawArgs {
		return nil
	}
	return RefuseWithheld(withheld, place)
}

// RefuseWithheld refuses a call that would take masked values to a place that they did not come from, if there are any.
func RefuseWithheld(withheld []string, place string) error {
	if len(withheld) == 0 {
		return nil
	}
	slices.Sort(withheld)
	return Refusal("%s did not come from %s. A masked value goes only to the site that it came from, or where the user typed it. "+
		"Nothing was run. If it is needed here, ask the user to type it.", chat.Clip(strings.Join(slices.Compact(withheld), ", "), 300), cmp.Or(place, "this page"))
}

// ShowsImages implements Limits.
func (r *runner) ShowsImages() bool {
	for _, terms := range r.terms {
		if terms.ShowsImages != nil {
			return terms.ShowsImages(r)
		}
	}
	return false
}

// approveImage shows the user an image before a model sees it, since masking cannot cover one. The call has run, so
// whatever goes wrong here only withholds the image.
func (r *runner) approveImage(ctx context.Context, a *Attempt, result *events.Result) {
	if result.Image == nil || !r.Settings().Masking || !r.ShowsImages() {
		return
	}
	asked := events.Asked{Action: a.action(), Needs: []events.Need{{Kind: events.NeedImage}}, Image: result.Image}
	if result.ImageAnswer = events.NoAnswer; r.Ask(ctx, a.Call, asked, r.Settings().Limits.ApprovalSeconds) == nil {
		result.ImageAnswer = a.Call.Approval.Answer
	}
	if result.ShownImage() == nil {
		result.Text = chat.Lines(result.Text, "The image is withheld: masking is on, and the user did not approve it. Read the page as text.")
	}
}
