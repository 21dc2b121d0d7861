// Package profile works out what the settings, the chat's options and its assistants make of a thread: its model, its
// role, the tools that are switched off and how much history it is sent.
package profile

import (
	"cmp"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/budget"
	"outrigger/wasm/chat"
	"outrigger/wasm/llm"
)

// Thread is a thread of a chat that is locked.
type Thread interface {
	State() *chat.State
	Thread() *chat.Thread
	// Settings are read at each use, so that a change reaches a run under way.
	Settings() settings.Settings
	Directory() *llm.Directory
}

// ErrNoModel means that no model is set up.
var ErrNoModel = i18n.FailInSettings("no_model", "No model is set up. Choose one in settings.", "尚未设置模型，请在设置中选择。")

func problemModelGone(name string) *i18n.Problem {
	return i18n.Fail("model_gone",
		"The provider of %s is no longer saved. Pick another model for this chat or its assistant.",
		"%s 的服务商已被删除。请为此对话或其助手另选一个模型。", name)
}

// layers returns what shapes the thread, nearest first: the assistants that it works
// as or under, the chat's own options, and the chat's assistant.
func layers(r Thread) []settings.Assistant {
	var layers []settings.Assistant
	for thread := range r.Thread().Lineage() {
		if thread.Spawned != nil && thread.Spawned.Assistant != nil {
			layers = append(layers, *thread.Spawned.Assistant)
		}
	}
	chosen, _ := r.Settings().Assistant(r.State().Options.Assistant) // a deleted one has no say
	own := r.State().Options
	return append(layers, settings.Assistant{Model: own.Model, Temperature: own.Temperature, Effort: own.Effort, ToolsOff: own.ToolsOff}, chosen)
}

// Endpoint returns the thread's model. A model that was chosen and then removed is an
// error, not a reason to send the chat to another provider.
func Endpoint(r Thread) (settings.Endpoint, error) {
	var ref settings.ModelRef
	for _, layer := range layers(r) {
		// Where an outside agent answers, the usual model does what still needs one.
		if _, _, isAgent := layer.Model.Agent(); !isAgent {
			ref = cmp.Or(ref, layer.Model)
		}
	}
	endpoint, ok := r.Settings().Endpoint(cmp.Or(ref, r.Settings().Model))
	switch lost := r.Settings().Lost; {
	case r.Settings().Locks.Problem != nil:
		return endpoint, r.Settings().Locks.Problem
	case ok && lost != nil && endpoint.Provider.APIKey == "" && slices.Contains(lost.Providers, endpoint.Provider.ID):
		return endpoint, lost.Problem
	case ok:
		return r.Directory().Describe(endpoint), nil
	case ref != settings.ModelRef{}:
		return endpoint, problemModelGone(ref.Name)
	default:
		return endpoint, ErrNoModel
	}
}

// HelperEndpoint returns the model for light calls, which is the thread's own unless one is chosen.
func HelperEndpoint(r Thread) (settings.Endpoint, error) {
	if endpoint, ok := r.Settings().Endpoint(r.Settings().HelperModel); ok {
		return r.Directory().Describe(endpoint), nil
	}
	return Endpoint(r)
}

// BudgetOf sizes requests to a model.
func BudgetOf(endpoint settings.Endpoint) budget.Budget {
	return budget.For(llm.Window(endpoint))
}

// MaxOutput is the limit that a request to a model names for its reply, where it must name one.
func MaxOutput(endpoint settings.Endpoint) int {
	limits := BudgetOf(endpoint)
	return llm.MaxOutput(endpoint, limits.Output, limits.Window-limits.Request)
}

// Temperature returns nil where the provider's own holds.
func Temperature(r Thread) (temperature *float64) {
	for _, layer := range layers(r) {
		temperature = cmp.Or(temperature, layer.Temperature)
	}
	return cmp.Or(temperature, r.Settings().Temperature)
}

// Effort returns "" where the provider's own holds.
func Effort(r Thread) (effort settings.Effort) {
	for _, layer := range layers(r) {
		effort = cmp.Or(effort, layer.Effort)
	}
	return cmp.Or(effort, r.Settings().Effort)
}

// Role returns the prompt of the nearest assistant that has one.
func Role(r Thread) (role string) {
	for _, layer := range layers(r) {
		role = cmp.Or(role, layer.Prompt)
	}
	return role
}

// SwitchedOff reports whether any layer has switched the tool off, so a subtask never has more rights than its caller.
func SwitchedOff(r Thread, tool *catalog.Tool) bool {
	if tool.NeedsSearchEngine && r.Settings().Research.Engine == settings.NoSearch {
		return true
	}
	return slices.ContainsFunc(layers(r), func(layer settings.Assistant) bool {
		return slices.Contains(layer.ToolsOff, tool.Name) || slices.Contains(layer.ToolsOff, tool.Category)
	})
}

// Rounds returns the part of the history that is sent: the task, and as many earlier turns as the user allows.
func Rounds(r Thread) []*chat.Round {
	thread, turns := r.Thread(), r.Settings().HistoryTurns
	if r.State().Options.Isolated {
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
