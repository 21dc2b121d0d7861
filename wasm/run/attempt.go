package run

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/deeds"
	"outrigger/wasm/gate"
)

// Attempt is a call whose arguments have been checked, and that is aimed at a tab or an address.
type Attempt struct {
	Call *chat.Call
	Tool *catalog.Tool
	Args catalog.Args
	Tab  *events.Tab
	// Page is the tokens that the output is paged to.
	Page int
	// Request is what the gate judges.
	gate.Request

	// Preparing sets these. Landmarks are the targets as a workflow would store them.
	Targets   []events.Target
	Landmarks []events.Landmark
	Fields    []events.Field
	// Foreseen is what an input would set off, and Values what an approval shows of that.
	Foreseen *wire.Foreseen
	Values   []events.SentValue
	Outlook  events.Outlook
	// Details and Risk, if set, are what an approval shows in place of the arguments.
	Details []string
	Risk    *i18n.Text
	// File is the one that the call hands over.
	File *events.File
	// Twice marks an input that the page gets more than once, such as a double click.
	Twice bool
	// Failure is why the call cannot run. The gate judges it as a read.
	Failure *Reply

	// Result is a draft, for what the journal should keep beside the reply.
	Result events.Result

	step Step
	// holds marks the attempt that stands for a held request.
	holds   bool
	traffic traffic
}

// Changes reports whether the call is more than a read.
func (a *Attempt) Changes() bool { return a.Rule.Effect != catalog.Reads }

func (a *Attempt) delegates() bool { return a.Tool.Delegates || a.Rule.Delegates }

// Place is where a call's arguments go and its output comes from, or "" if that is within the extension.
func (a *Attempt) Place() string {
	if a.Rule.OnWorkspace && a.Destination != "" {
		return catalog.Files.Scope()
	}
	return a.Destination
}

func (a *Attempt) action() events.Action {
	action := a.Rule.Describe(a.Args, a.Targets)
	action.Where, action.Consequence, action.Confirms = a.Destination, a.Consequence, a.Confirms
	if a.holds {
		action.Label = i18n.T("Send the request that followed: %s", "发出此操作引发的请求：%s").With(action.Label)
	}
	if a.Details != nil {
		action.Details, action.Risk = a.Details, a.Risk
	}
	if a.Tool.Foreign != nil {
		action.Where = a.Tool.Foreign.Site // the label names a server
	}
	return action
}

// fingerprint goes by what is acted on, not by how the model named it.
func (a *Attempt) fingerprint() string {
	if a.Rule.Idempotent || !a.Changes() {
		return ""
	}
	// What only tunes a call is left out: a repeat often comes with a longer timeout.
	deed := maps.Clone(a.Args)
	maps.DeleteFunc(deed, func(name string, _ any) bool {
		return name == "timeout" || name == "tabId" || a.Rule.Shows != nil && !slices.Contains(a.Rule.Shows, name)
	})
	var subject any = deed
	if len(a.Targets) > 0 {
		action := a.action()
		// How it was judged is no part of what it does.
		action.Consequence, action.Confirms = "", false
		subject = action
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(plainjson.Of([]any{a.Tool.Name, a.Destination, subject})))
}

func (r *runner) intentOf(a *Attempt) *events.Intent {
	intent := &events.Intent{Call: a.Call.ID, Action: a.action(), Fingerprint: a.fingerprint(), Reads: !a.Changes()}
	if a.Foreseen != nil {
		intent.Form = deeds.OfForm(a.Foreseen.Form, Secrets(r).Hide)
	}
	if a.Rule.OnTab {
		intent.Tab, intent.Page, intent.Landmarks = a.Tab.ID, Secrets(r).HideInPath(a.Tab.URL), a.Landmarks
		for _, field := range a.Fields {
			field.Before = Secrets(r).Hide(field.Before)
			intent.Fields = append(intent.Fields, field)
		}
	}
	return intent
}

func (a *Attempt) reach(address string) {
	a.Destination = gate.ScopeOf(address)
	a.Scopes = append(a.Scopes, a.Destination)
}

// Form is the form that the input would submit, or nil.
func (a *Attempt) Form() *wire.Form {
	if a.Foreseen == nil {
		return nil
	}
	return a.Foreseen.Form
}
