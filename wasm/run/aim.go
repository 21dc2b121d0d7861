package run

import (
	"cmp"
	"slices"

	"outrigger/shared/catalog"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/policy"
)

// aim checks a call's arguments and works out what it touches.
func (r *runner) aim(call *chat.Call, rawArgs string) (*Attempt, error) {
	tool, err := r.usableTool(call)
	if err != nil {
		return nil, err
	}
	args, err := tool.Check(rawArgs)
	if err != nil {
		return nil, Failure("%v. Nothing was run; correct the call.", err)
	}
	a := &Attempt{Call: call, Tool: tool, Args: args, Page: r.pageFor(call), Request: gate.Request{Rule: tool.RuleFor(args)}}
	if a.Rule.Hint != nil && r.Gate(call).Trusts(a.Rule) {
		a.Rule.Effect = catalog.Reads
	}
	if err := r.aimAtPage(a); err != nil {
		return nil, err
	}
	if a.step, err = r.engine.HandlerOf(tool).Aim(r, a); err != nil {
		return nil, err
	}
	if a.Rule.Resource != "" {
		a.Scopes = append(a.Scopes, a.Rule.Resource.Scope())
	}
	if err := r.reveal(a, rawArgs); err != nil {
		return nil, err
	}
	if r.sendsOnlyGivenAddress(a) {
		a.Rule.Sends = false
	}
	if a.Rule.Sends && r.sendsFact(a) {
		a.Carries = append(slices.Clone(a.Carries), catalog.Memories.Scope())
	}
	return a, nil
}

// usableTool returns the tool of a call, unless this chat cannot use it.
func (r *runner) usableTool(call *chat.Call) (*catalog.Tool, error) {
	tool, err := r.Tools().Lookup(call.Tool)
	if err != nil {
		return nil, Failure("%v.", err)
	}
	exempter, exempts := r.engine.HandlerOf(tool).(Exempter)
	switch {
	case policy.Forbids(r.Settings().Locks, tool):
		return nil, Refusal("the organisation has switched %s off.", tool.Name)
	case !r.MayUse(tool) && (!exempts || !exempter.Exempts(r, call)):
		return nil, Refusal("%s is switched off here.", tool.Name)
	case Lacks(r, tool) != "":
		return nil, Failure("%s", Lacks(r, tool))
	}
	return tool, nil
}

// aimAtPage finds the tab that a call starts from, and the address that it goes to.
func (r *runner) aimAtPage(a *Attempt) (err error) {
	tabID := cmp.Or(a.Args.Int("tabId"), r.Thread().Tab)
	if a.Tab, err = r.engine.Tabs.Tab(tabID); err != nil {
		return err
	}
	if a.Rule.OnTab {
		if a.Tab == nil {
			return Failure("tab %d is not open. Use list_tabs, or open one with manage_tab.", tabID)
		}
		a.reach(a.Tab.URL)
		a.OwnTab = r.State().OwnTabs[a.Tab.ID]
	}
	if name := a.Rule.Address; name != "" {
		given := a.Args.String(name)
		if given == "" && a.Tab != nil {
			given = a.Tab.URL
		}
		address, err := gate.Address(given)
		if err != nil {
			return Failure("%s: %v.", name, err)
		}
		a.Args[name] = address
		a.reach(address)
	}
	return nil
}

// pageFor returns the tokens that a call's output is paged to. A message's reads share the room of one result.
func (r *runner) pageFor(call *chat.Call) int {
	if call.ByScript {
		return MaxValueBytes
	}
	limits := r.Budget()
	if !call.IsBrought() {
		return limits.Page()
	}
	return limits.Share(len(call.Round.Calls))
}
