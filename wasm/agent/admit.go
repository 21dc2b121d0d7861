package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/gate"
	"outrigger/wasm/policy"
	"outrigger/wasm/workspace"
)

// attempt is a call that has been checked and aimed at a tab or an address.
type attempt struct {
	call    *chat.Call
	tool    *catalog.Tool
	args    catalog.Args
	tab     *events.Tab
	targets []events.Target
	// landmarks are the targets as a workflow would store them.
	landmarks []events.Landmark
	gate.Request
	// failure is why preparing found that the call cannot run.
	failure *wire.BrowserResult
	// cached means that the read was answered from the cache.
	cached bool
	// private are scopes that the reply quotes at second hand.
	private []string
	// workspace is set for a rule OnWorkspace, and daemon too unless that is the browser's own.
	workspace workspace.Workspace
	daemon    *daemon.Client
	// undoes is the call whose change to a file this one takes back, and file what this one changed.
	undoes *chat.Call
	file   *events.FileChange
	// gathered is what the call brings to a research.
	gathered *events.Gathered
	// class is agentd's word on a command, and unsure means that its end was not seen.
	class  *api.Class
	unsure bool
}

func (a *attempt) changes() bool { return a.Rule.Effect != catalog.Reads }

func (a *attempt) action() events.Action {
	action := a.Rule.Describe(a.args, a.targets)
	action.Where = a.Destination
	if a.class != nil {
		action.Details, action.Risk = commandDetails(a.class.Cwd, a.args.String("command")), a.class.Why
	}
	if a.tool.Foreign != nil {
		action.Where = a.tool.Foreign.Site // the label names a server
	}
	return action
}

// fingerprint goes by what is acted on, not by how the model named it.
func (a *attempt) fingerprint() string {
	if a.Rule.Idempotent || !a.changes() {
		return ""
	}
	// What only tunes a call is left out: a repeat often comes with a longer timeout.
	deed := maps.Clone(a.args)
	maps.DeleteFunc(deed, func(name string, _ any) bool {
		return name == "timeout" || name == "tabId" || a.Rule.Shows != nil && !slices.Contains(a.Rule.Shows, name)
	})
	var subject any = deed
	if len(a.targets) > 0 {
		subject = a.action()
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(jsonOf([]any{a.tool.Name, a.Destination, subject})))
}

func (a *attempt) intent() *events.Intent {
	intent := &events.Intent{Call: a.call.ID, Action: a.action(), Fingerprint: a.fingerprint(), Reads: !a.changes()}
	if a.Rule.OnTab {
		intent.Tab, intent.Page, intent.Landmarks = a.tab.ID, a.tab.URL, a.landmarks
	}
	return intent
}

// admit takes a call through the gate, asking the user if it must. Every call comes this way.
func (r *runner) admit(ctx context.Context, call *chat.Call, rawArgs string) (*attempt, error) {
	r.refreshFor(ctx, call.Tool)
	a, err := r.aim(call, rawArgs)
	if err != nil {
		return nil, err
	}
	if err := r.keepInBackground(a); err != nil {
		return nil, err
	}
	if err := r.withinAllowance(call); err != nil {
		return nil, err
	}
	if (a.changes() || startsSubtasks(a.tool) && len(call.Threads) == 0) && followsFailure(call) {
		return nil, &verdict{events.Skipped, "Not run: a call before it did not succeed."}
	}
	for prepared := !a.changes() || a.tool.Place != catalog.InBrowser && a.daemon == nil; ; prepared = true {
		needs, err := r.needs(a)
		switch {
		case err != nil:
			return nil, &verdict{events.Refused, fmt.Sprintf("Refused: %v.", err)}
		case !prepared && a.daemon != nil:
			if err = r.checkDaemon(ctx, a); err == nil && a.tool.Name == catalog.AgentExec {
				err = r.classify(ctx, a)
			}
		case !prepared:
			err = r.prepare(ctx, a)
		case a.failure == nil && r.thread().MadeBefore(a.fingerprint()):
			return nil, &verdict{events.Refused, "Refused: an earlier try already did this, and a change is never made twice."}
		case len(needs) == 0:
			return a, nil
		default:
			err = r.askApproval(ctx, a, needs)
		}
		if err != nil {
			return nil, err
		}
	}
}

// aim checks a call's arguments and works out what it touches.
func (r *runner) aim(call *chat.Call, rawArgs string) (*attempt, error) {
	tool := r.tools().Find(call.Tool)
	if tool == nil {
		return nil, failure("there is no tool named %.64q. Use %s to look for one.", call.Tool, catalog.FindTools)
	}
	if policy.Forbids(r.settings().Locks, tool) {
		return nil, &verdict{events.Refused, fmt.Sprintf("Refused: the organisation has switched %s off.", tool.Name)}
	}
	if !r.mayUse(tool) && !bringsFile(call) {
		return nil, &verdict{events.Refused, fmt.Sprintf("Refused: %s is switched off here.", tool.Name)}
	}
	if r.lacksDaemon(tool) {
		return nil, failure("%s needs %s", tool.Name, withoutDaemon)
	}
	args, err := tool.Check(rawArgs)
	if err != nil {
		return nil, failure("%v. Nothing was run; correct the call.", err)
	}
	a := &attempt{call: call, tool: tool, args: args, Request: gate.Request{Rule: tool.RuleFor(args)}}
	tabID := cmp.Or(args.Int("tabId"), r.thread().Tab)
	if a.tab, err = r.engine.Browser.Tab(tabID); err != nil {
		return nil, err
	}
	if a.Rule.OnTab {
		if a.tab == nil {
			return nil, failure("tab %d is not open. Use list_tabs, or open one with manage_tab.", tabID)
		}
		a.reach(a.tab.URL)
		a.OwnTab = r.OwnTabs[a.tab.ID]
	}
	if name := a.Rule.Address; name != "" {
		given := args.String(name)
		if given == "" && a.tab != nil {
			given = a.tab.URL
		}
		address, err := gate.Address(given)
		if err != nil {
			return nil, failure("%s: %v.", name, err)
		}
		args[name] = address
		a.reach(address)
	}
	if a.Rule.OnWorkspace {
		if err := r.aimAtWorkspace(a); err != nil {
			return nil, err
		}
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
		a.Scopes = append(a.Scopes, gate.ResourceScope(a.Rule.Resource))
	}
	if err := r.reveal(a, rawArgs); err != nil {
		return nil, err
	}
	r.aimFlows(a)
	return a, nil
}

func (a *attempt) reach(address string) {
	a.Destination = gate.ScopeOf(address)
	a.Scopes = append(a.Scopes, a.Destination)
}

func (r *runner) gateFor(call *chat.Call) gate.Gate {
	current := r.settings()
	usual := gate.Gate{
		Mode: current.Mode, ConfirmSensitive: current.ConfirmSensitive,
		Chat: r.Grants, Always: r.engine.Config.Always(), Call: call.Allowed, Private: r.privateFor(call), Locks: current.Locks,
	}
	if terms := r.Run.Unattended; terms != nil {
		return keptTo(terms, usual)
	}
	return usual
}

func (r *runner) needs(a *attempt) ([]events.Need, error) {
	if a.failure != nil {
		// Nothing will change, but even "no such element" tells something about the page.
		return r.gateFor(a.call).Judge(gate.Request{Rule: catalog.Rule{Effect: catalog.Reads}, Scopes: a.Scopes})
	}
	a.Repeats = r.Unsure[a.fingerprint()]
	a.Mended = a.call.Workflow != nil && a.call.Workflow.Mended && a.changes()
	judge := r.gateFor(a.call)
	// After a restart the call is prepared anew, and may name something that the user never saw.
	if !a.call.AskedAbout(a.targets) {
		judge.Call = nil
	}
	return judge.Judge(a.Request)
}

// prepare finds what a change would act on, so that the user approves a button and not a number.
func (r *runner) prepare(ctx context.Context, a *attempt) error {
	limited, cancel := r.inToolTime(ctx)
	defer cancel()
	call := r.browserCall(a)
	var prepared wire.Prepared
	var err error
	r.waiting(func() { prepared, err = r.engine.Browser.Prepare(limited, call) })
	if err != nil || ctx.Err() != nil {
		return cmp.Or(context.Cause(ctx), failure("%v. Nothing was done.", cmp.Or(context.Cause(limited), err)))
	}
	a.targets, a.landmarks, a.failure = prepared.Targets, prepared.Landmarks, prepared.Failure
	a.Frames = framesOf(a)
	return nil
}

func (r *runner) browserCall(a *attempt) wire.BrowserCall {
	var find []events.Landmark
	if a.call.Workflow != nil {
		find = a.call.Workflow.Targets
	}
	tool, args := a.tool.Name, r.secrets.reveal(a)
	if page := a.tool.Foreign; page != nil {
		tool, args = catalog.PageCategory, catalog.Args{"name": page.Name, "input": args[catalog.ForeignInput], "reads": !a.changes()}
	}
	return wire.BrowserCall{
		ID: r.ID + "/" + a.call.ID, Chat: r.ID, Title: r.Title, Tool: tool, Args: jsonOf(args), Tab: a.tab, Targets: a.targets, Find: find,
		Confine: r.confinement(a), Attachments: r.Attachments, MaxTokens: r.pageFor(a.call), RunStartedAt: r.Run.StartedAt,
	}
}
