package run

import (
	"slices"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/policy"
	"outrigger/wasm/profile"
)

// maxDepth is how far subtasks nest.
const maxDepth = 2

func (r *runner) Tools() catalog.Catalog {
	tools := slices.Clip(r.engine.Catalog)
	for _, source := range r.engine.Sources {
		tools = append(tools, source.Tools(r)...)
	}
	return tools
}

func (r *runner) MayUse(tool *catalog.Tool) bool {
	if policy.Forbids(r.Settings().Locks, tool) || tool.Delegates && len(slices.Collect(r.Thread().Lineage())) > maxDepth {
		return false
	}
	if inScript := r.Thread().IsScript(); tool.ScriptOnly && !inScript || tool.Delegates && inScript {
		return false
	}
	for _, terms := range r.terms {
		if terms.Permits != nil && !terms.Permits(r, tool) {
			return false
		}
	}
	return tool.ScriptOnly || !profile.SwitchedOff(r, tool)
}

func (r *runner) Describe(tool *catalog.Tool) string {
	if describer, ok := r.engine.HandlerOf(tool).(Describer); ok {
		return tool.Description + describer.Describe(r)
	}
	return tool.Description
}

// handlerOf returns nil for a call that names none of the catalog's own tools.
func (r *runner) handlerOf(call *chat.Call) Handler {
	if tool := r.engine.Catalog.Find(call.Tool); tool != nil {
		return r.engine.HandlerOf(tool)
	}
	return nil
}

// Usable returns the tool of that name, or nothing if the thread may not use it.
func Usable(r Toolset, name string) catalog.Catalog {
	if tool := r.Tools().Find(name); tool != nil && r.MayUse(tool) {
		return catalog.Catalog{tool}
	}
	return nil
}

// MayUseNamed reports whether the thread may use the tool of that name.
func MayUseNamed(r Toolset, name string) bool { return Usable(r, name) != nil }

// Enabled returns the tools that the thread can use now.
func Enabled(r Handle) catalog.Catalog {
	return slices.DeleteFunc(slices.Clone(r.Tools()), func(tool *catalog.Tool) bool { return tool.ScriptOnly || !r.MayUse(tool) || Lacks(r, tool) != "" })
}

// Lacks tells a model what a tool needs that is not there, or returns "".
func Lacks(r Journal, tool *catalog.Tool) string {
	current := r.Settings()
	paired := slices.ContainsFunc(current.Daemons, func(each settings.Daemon) bool { return each.Token != "" })
	if !tool.NeedsDaemon || tool.Rule.OnWorkspace && current.ActiveDaemon != "" || !tool.Rule.OnWorkspace && paired {
		return ""
	}
	return tool.Name + " needs agentd, a small program that adds commands and the computer's own files. None is in use; the user can pair one in settings."
}
