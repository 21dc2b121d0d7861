package workflows

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
	"outrigger/wasm/workflow"
)

// opensFixedPage reports whether a step goes to an address that is written out in the workflow and has no query. It
// carries no value, so it may be redirected through other sites, as a sign-in is.
func opensFixedPage(r run.Handle, a *run.Attempt) bool {
	flow, address := run.InThread[workflow.Job](r).Workflow, a.Args.String(a.Rule.Address)
	return flow != nil && a.Tool.Name == catalog.ManageTab && gate.WithoutQuery(address) == address &&
		slices.ContainsFunc(flow.Steps, func(step workflow.Step) bool {
			written, err := gate.Address(catalog.Args(step.Args).String(a.Rule.Address))
			return err == nil && written == address
		})
}
