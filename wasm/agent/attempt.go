package agent

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/gate"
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
	return fmt.Sprintf("%.12x", sha256.Sum256(plainjson.Of([]any{a.tool.Name, a.Destination, subject})))
}

func (a *attempt) intent() *events.Intent {
	intent := &events.Intent{Call: a.call.ID, Action: a.action(), Fingerprint: a.fingerprint(), Reads: !a.changes()}
	if a.Rule.OnTab {
		intent.Tab, intent.Page, intent.Landmarks = a.tab.ID, a.tab.URL, a.landmarks
	}
	return intent
}

func (a *attempt) reach(address string) {
	a.Destination = gate.ScopeOf(address)
	a.Scopes = append(a.Scopes, a.Destination)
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
		ID: r.ID + "/" + a.call.ID, Chat: r.ID, Title: r.Title, Tool: tool, Args: plainjson.Of(args), Tab: a.tab, Targets: a.targets, Find: find,
		Confine: r.confinement(a), Attachments: r.Attachments, MaxTokens: r.pageFor(a.call), RunStartedAt: r.Run.StartedAt,
	}
}
