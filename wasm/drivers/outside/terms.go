package outside

import (
	"slices"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/run"
)

var outsideTerms = run.Terms{
	// This keeps the user's files, commands and chats from the agent, and from the subtasks that it starts.
	Permits: func(_ run.Handle, tool *catalog.Tool) bool {
		return tool.Lendable() || tool.ScriptOnly || tool.Name == catalog.FindTools || tool.Name == catalog.PlanTask
	},
	Check:       withinAllowance,
	ShowsImages: func(run.Handle) bool { return true },
}

// withinAllowance refuses a screenshot or a script that is one too many for an outside agent's task.
func withinAllowance(r run.Handle, a *run.Attempt) error {
	call, lending := a.Call, r.Settings().Lending
	allowed, capped := map[string]int{catalog.CapturePage: lending.Screenshots, catalog.ExecuteJS: lending.Scripts}[call.Tool]
	if !capped || r.Thread().Parent != nil {
		return nil
	}
	used := 0
	for _, round := range slices.Backward(r.State().Main().Rounds) {
		if r.State().Run.Driver.Is(events.Responder) && round.Message != nil {
			break
		}
		if len(round.Calls) == 0 {
			continue
		}
		earlier := round.Calls[0]
		ran := earlier.Outcome() == events.Succeeded || earlier.Intent != nil
		if ran && doesToTab(earlier.Call, "open") {
			break
		}
		if ran && earlier.Tool == call.Tool {
			used++
		}
	}
	if used < allowed {
		return nil
	}
	return run.Refusal(
		"the limit for this tool is %d a task. Use browser_get_dom, or ask the user to raise it in Outrigger's options.", allowed)
}

func doesToTab(call events.Call, action string) bool {
	return call.Tool == catalog.ManageTab && gjson.Get(call.Args, "action").String() == action
}
