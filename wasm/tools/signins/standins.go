// Package signins lets the browser's tools type a saved sign-in by its stand-in, and keeps its secrets from coming back.
//
//nolint:misspell // the package's name
package signins

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/wasm/config"
	"outrigger/wasm/run"
	"outrigger/wasm/signin"
)

// use is a stand-in that is the whole value for one of a call's targets.
type use struct {
	signin.StandIn
	target int
}

func usesIn(tool string, args []byte) (uses []use) {
	path, types := map[string]string{catalog.FillForm: "fields.#.value", catalog.KeyboardInput: "text"}[tool]
	if !types {
		return nil
	}
	for i, value := range gjson.GetBytes(args, path).Array() {
		if standIn, ok := signin.AsStandIn(value.Str); ok {
			uses = append(uses, use{standIn, i})
		}
	}
	return uses
}

// Terms hold for every run, whoever drives it.
func Terms(stored *config.Config) run.Terms {
	return run.Terms{Check: func(r run.Handle, a *run.Attempt) error {
		saved := stored.SignIns()
		if len(saved) == 0 {
			return nil
		}
		return cmp.Or(checkCaller(r, a, saved), checkPlaces(a, saved))
	}}
}

func checkCaller(r run.Handle, a *run.Attempt, saved signin.List) error {
	for _, asked := range usesIn(a.Tool.Name, plainjson.Of(a.Args)) {
		if named := saved.Named(asked.Name); named != nil && !mayUse(r, *named) {
			return run.Refusal("the user has not let outside agents use the sign-in %s. Ask them to sign in, or to allow it in Outrigger's options.", named.Name)
		}
	}
	return nil
}

var escapedBraces = strings.NewReplacer("%7B", "{", "%7D", "}")

// checkPlaces refuses a stand-in where it would be sent as it is, which a caller would take for the value.
func checkPlaces(a *run.Attempt, saved signin.List) error {
	// Plans, questions, memory and skills may speak of one.
	writes := a.Changes() && (a.Rule.OnWorkspace || a.Rule.Resource == catalog.Clipboard)
	if !writes && !a.Rule.Sends && a.Rule.Address == "" {
		return nil
	}
	args := plainjson.Of(a.Args)
	uses := usesIn(a.Tool.Name, args)
	for _, standIn := range signin.StandInsIn(escapedBraces.Replace(string(args))) {
		at := slices.IndexFunc(uses, func(each use) bool { return each.StandIn == standIn })
		if at >= 0 {
			uses = slices.Delete(uses, at, at+1)
		} else if saved.Named(standIn.Name) != nil {
			return run.Refusal("%s works only as the whole value of a field, in %s. Nothing was run.", standIn, catalog.FillForm)
		}
	}
	return nil
}

// mayUse holds an outside agent, and the subtasks that it starts, to the sign-ins that the user has lent.
func mayUse(r run.Handle, each signin.SignIn) bool {
	driver := r.State().Run.Driver
	return each.Lent || driver == nil || driver.Is(events.ByWorkflow)
}

// whyNot returns "" if a use may go into a document at that address. An empty address is not known yet.
func whyNot(saved signin.List, asked use, address string) string {
	switch named := saved.Named(asked.Name); {
	case named == nil:
		return fmt.Sprintf("No sign-in is saved as %s. The user can add it in Outrigger's options.", asked.Name)
	case !slices.Contains(named.Parts(), asked.Part):
		return fmt.Sprintf("%s is not saved. That sign-in has only %s.", asked.StandIn, standInsOf(*named))
	case address != "" && !named.Fits(address):
		return fmt.Sprintf("The sign-in %s can be typed only on the site that it was saved for, and this field is on another, or on plain http.", named.Name)
	default:
		return ""
	}
}
