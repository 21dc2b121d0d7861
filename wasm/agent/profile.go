package agent

import (
	"cmp"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
	"outrigger/wasm/policy"
	"outrigger/wasm/toolbar"
)

// maxDepth is how far subtasks nest.
const maxDepth = 2

// layers returns what shapes the thread, nearest first: the assistants that it works
// as or under, the chat's own options, and the chat's assistant.
func (r *runner) layers() []settings.Assistant {
	var layers []settings.Assistant
	for thread := range r.thread().Lineage() {
		if thread.Spawned != nil && thread.Spawned.Assistant != nil {
			layers = append(layers, *thread.Spawned.Assistant)
		}
	}
	chosen, _ := r.settings().Assistant(r.Options.Assistant) // a deleted one has no say
	return append(layers, settings.Assistant{Model: r.Options.Model, Temperature: r.Options.Temperature, ToolsOff: r.Options.ToolsOff}, chosen)
}

// endpoint returns the thread's model. A model that was chosen and then removed is an
// error, not a reason to send the chat to another provider.
func (r *runner) endpoint() (settings.Endpoint, error) {
	var ref settings.ModelRef
	for _, layer := range r.layers() {
		// Where an outside agent answers, the usual model does what still needs one.
		if _, _, isAgent := layer.Model.Agent(); !isAgent {
			ref = cmp.Or(ref, layer.Model)
		}
	}
	endpoint, ok := r.settings().Endpoint(cmp.Or(ref, r.settings().Model))
	switch {
	case r.settings().Locks.Problem != nil:
		return endpoint, r.settings().Locks.Problem
	case ok:
		return endpoint, nil
	case ref != settings.ModelRef{}:
		return endpoint, problemModelGone(ref.Name)
	default:
		return endpoint, problemNoModel
	}
}

func budgetOf(endpoint settings.Endpoint) budget.Budget {
	return budget.For(llm.Window(endpoint.Model, endpoint.Provider))
}

func (r *runner) temperature() (temperature *float64) {
	for _, layer := range r.layers() {
		temperature = cmp.Or(temperature, layer.Temperature)
	}
	return cmp.Or(temperature, r.settings().Temperature)
}

func (r *runner) systemPrompt() string {
	if r.inAside() {
		return toolbar.SystemPrompt
	}
	role, briefing := "", r.thread().Briefing
	for _, layer := range r.layers() {
		role = cmp.Or(role, layer.Prompt)
	}
	return joinLines(cmp.Or(r.settings().SystemPrompt, settings.DefaultPrompt), role, groundRules, briefing.Skills, briefing.Facts)
}

func startsSubtasks(tool *catalog.Tool) bool {
	return tool.Name == catalog.PlanTask || tool.Name == catalog.DispatchTask || tool.Name == catalog.RunTask
}

// mayUse reports whether no layer has switched the tool off, so a subtask never has more rights than its caller.
func (r *runner) mayUse(tool *catalog.Tool) bool {
	if policy.Forbids(r.settings().Locks, tool) || startsSubtasks(tool) && len(slices.Collect(r.thread().Lineage())) > maxDepth {
		return false
	}
	return !r.inAside() && r.suitsRun(tool) && !r.switchedOff(tool)
}

func (r *runner) switchedOff(tool *catalog.Tool) bool {
	return slices.ContainsFunc(r.layers(), func(layer settings.Assistant) bool {
		return slices.Contains(layer.ToolsOff, tool.Name) || slices.Contains(layer.ToolsOff, tool.Category)
	})
}

func (r *runner) enabledTools() catalog.Catalog {
	return slices.DeleteFunc(slices.Clone(r.tools()), func(tool *catalog.Tool) bool { return !r.mayUse(tool) || r.lacksDaemon(tool) })
}

// rounds returns the part of the history that is sent: the task, and as many earlier turns as the user allows.
func (r *runner) rounds() []*chat.Round {
	thread, turns := r.thread(), r.settings().HistoryTurns
	if r.Options.Isolated {
		turns = 0
	} else if turns == 0 {
		return thread.Rounds
	}
	for i, round := range slices.Backward(thread.Rounds) {
		if round.Kind == chat.UserRound && round.Seq <= thread.TaskSeq {
			if turns--; turns < 0 {
				return thread.Rounds[i:]
			}
		}
	}
	return thread.Rounds
}
