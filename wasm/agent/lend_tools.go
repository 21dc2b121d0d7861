package agent

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const maxWaitMillis = 120_000

var noticeStartingSite = i18n.T("It starts on %s, on this computer. Other sites need your approval.", "它从本机的 %s 开始，访问其他网站需要你的批准。")

// suitsRun keeps the user's files, commands and chats from an outside agent, and from the subtasks that it starts.
func (r *runner) suitsRun(tool *catalog.Tool) bool {
	if tool.DrivenOnly && !r.driven() || tool.ForResearch() && !r.researching() {
		return false
	}
	return !r.Run.Driver.IsOutsideAgent() || tool.Lendable() || tool.Name == catalog.FindTools || tool.Name == catalog.PlanTask
}

func doesToTab(call events.Call, action string) bool {
	return call.Tool == catalog.ManageTab && gjson.Get(call.Args, "action").String() == action
}

// needsTab refuses a call on a page when the agent has none. To navigate is then to open one.
func (r *runner) needsTab(call *events.Call) error {
	tool := r.engine.Catalog.Find(call.Tool)
	args, _ := tool.Check(call.Args) // the gate reports bad arguments
	if args == nil || !tool.RuleFor(args).OnTab || args.Int("tabId") != 0 || !r.workingTabGone() {
		return nil
	}
	if !doesToTab(*call, "navigate") {
		return failure("you have no tab open. Call browser_start_session with a url.")
	}
	args["action"] = "open"
	call.Args = string(plainjson.Of(args))
	return nil
}

// startingSite puts an agent's first site in scope, if it is on this computer. The user chose no site, so any other asks.
func (r *runner) startingSite(call events.Call) []events.Event {
	address, err := gate.Address(gjson.Get(call.Args, "url").String())
	if len(r.Grants) > 0 || !doesToTab(call, "open") || err != nil {
		return nil
	}
	parsed, _ := url.Parse(address) // Address made it
	if host := parsed.Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return nil
	}
	site := gate.ScopeOf(address)
	return []events.Event{{Note: &events.Note{Text: "[It starts on " + site + ".]", Shown: new(noticeStartingSite.With(site)), Scopes: []string{site}}}}
}

// withinAllowance refuses a screenshot or a script that is one too many for an outside agent's task.
func (r *runner) withinAllowance(call *chat.Call) error {
	lending := r.settings().Lending
	allowed, capped := map[string]int{catalog.CapturePage: lending.Screenshots, catalog.ExecuteJS: lending.Scripts}[call.Tool]
	if !capped || !r.driven() || !r.Run.Driver.IsOutsideAgent() {
		return nil
	}
	used := 0
	for _, round := range slices.Backward(r.Main().Rounds) {
		if r.brained() && round.Message != nil {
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
	return &verdict{events.Refused, fmt.Sprintf(
		"Refused: the limit for this tool is %d a task. Use browser_get_dom, or ask the user to raise it in Outrigger's options.", allowed)}
}

func (r *runner) waitTime(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	millis := min(max(cmp.Or(a.args.Int("timeout"), 1000), 0), maxWaitMillis)
	limited, cancel := context.WithTimeout(ctx, time.Duration(millis)*time.Millisecond)
	defer cancel()
	r.waiting(func() { <-limited.Done() })
	return wire.BrowserResult{Text: fmt.Sprintf("Waited %d ms.", millis)}, context.Cause(ctx)
}

// runTask has the chat's own model do a task. Its words are not the user's, so the sites that it names are not in scope.
func (r *runner) runTask(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	if _, err := r.endpoint(); err != nil {
		return wire.BrowserResult{}, failure("%v The other tools need no model.", err)
	}
	task := a.args.String("task")
	tab, err := r.engine.Browser.Tab(r.thread().Tab)
	if err != nil {
		return wire.BrowserResult{}, err
	}
	spawned := events.Spawned{
		Name: i18n.T("Outrigger", "Outrigger"), Task: task, Tab: r.thread().Tab,
		Brief: joinLines(task, messageContext(time.Now(), r.engine.shown(tab), wire.Send{}), briefEnding),
	}
	if err := r.spawn(a.call.ID, a.call, spawned, false); err != nil {
		return wire.BrowserResult{}, err
	}
	if err := newRunner(r.session, a.call.ID).work(ctx); err != nil {
		return wire.BrowserResult{}, err
	}
	thread := r.Threads[a.call.ID]
	reply := wire.BrowserResult{Data: r.account(a.call.Threads), WorkingTab: thread.Tab}
	if thread.Finished.Outcome != events.Succeeded {
		reply.Failed, reply.Text = true, "The task was not finished."
	}
	return reply, nil
}
