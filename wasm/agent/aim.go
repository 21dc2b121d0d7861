package agent

import (
	"cmp"
	"fmt"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/policy"
)

// aim checks a call's arguments and works out what it touches.
func (r *runner) aim(call *chat.Call, rawArgs string) (*attempt, error) {
	tool, err := r.usableTool(call)
	if err != nil {
		return nil, err
	}
	args, err := tool.Check(rawArgs)
	if err != nil {
		return nil, failure("%v. Nothing was run; correct the call.", err)
	}
	a := &attempt{call: call, tool: tool, args: args, Request: gate.Request{Rule: tool.RuleFor(args)}}
	if err := r.aimAtPage(a); err != nil {
		return nil, err
	}
	if a.Rule.OnWorkspace {
		if err := r.aimAtWorkspace(a); err != nil {
			return nil, err
		}
	}
	if err := r.checkArguments(a); err != nil {
		return nil, err
	}
	if tool.Foreign != nil {
		if err := r.aimForeign(a); err != nil {
			return nil, err
		}
	}
	if tool.ForResearch() {
		r.aimResearch(a)
	}
	if a.Rule.Resource != "" {
		a.Scopes = append(a.Scopes, a.Rule.Resource.Scope())
	}
	if err := r.reveal(a, rawArgs); err != nil {
		return nil, err
	}
	r.aimFlows(a)
	return a, nil
}

// usableTool returns the tool of a call, unless this chat cannot use it.
func (r *runner) usableTool(call *chat.Call) (*catalog.Tool, error) {
	tool := r.tools().Find(call.Tool)
	if tool == nil {
		return nil, failure("there is no tool named %.64q. Use %s to look for one.", call.Tool, catalog.FindTools)
	}
	if policy.Forbids(r.settings().Locks, tool) {
		return nil, &verdict{events.Refused, fmt.Sprintf("Refused: the organisation has switched %s off.", tool.Name)}
	}
	if !r.mayUse(tool) && !bringsFile(call) && (!call.IsFirstLook() || !r.mayLook()) {
		return nil, &verdict{events.Refused, fmt.Sprintf("Refused: %s is switched off here.", tool.Name)}
	}
	if r.lacksDaemon(tool) {
		return nil, failure("%s needs %s", tool.Name, withoutDaemon)
	}
	return tool, nil
}

// aimAtPage finds the tab that a call starts from, and the address that it goes to.
func (r *runner) aimAtPage(a *attempt) (err error) {
	tabID := cmp.Or(a.args.Int("tabId"), r.thread().Tab)
	if a.tab, err = r.engine.Browser.Tab(tabID); err != nil {
		return err
	}
	if a.Rule.OnTab {
		if a.tab == nil {
			return failure("tab %d is not open. Use list_tabs, or open one with manage_tab.", tabID)
		}
		a.reach(a.tab.URL)
		a.OwnTab = r.OwnTabs[a.tab.ID]
	}
	if name := a.Rule.Address; name != "" {
		given := a.args.String(name)
		if given == "" && a.tab != nil {
			given = a.tab.URL
		}
		address, err := gate.Address(given)
		if err != nil {
			return failure("%s: %v.", name, err)
		}
		a.args[name] = address
		a.reach(address)
	}
	return nil
}
