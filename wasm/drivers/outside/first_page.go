package outside

import (
	"net/url"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/weburl"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

var noticeStartingSite = i18n.T("It starts on %s, on this computer. Other sites need your approval.", "它从本机的 %s 开始，访问其他网站需要你的批准。")

// needsTab refuses a call on a page when the agent has none. To navigate is then to open one.
func (g *Agents) needsTab(r run.Handle, call *events.Call) error {
	tool := r.Tools().Find(call.Tool)
	args, _ := tool.Check(call.Args) // the gate reports bad arguments
	if args == nil || !tool.RuleFor(args).OnTab || args.Int("tabId") != 0 || run.HasTab(g.Tabs, r.Thread()) {
		return nil
	}
	if !doesToTab(*call, "navigate") {
		return run.Failure("you have no tab open. Call browser_start_session with a url.")
	}
	args["action"] = "open"
	call.Args = string(plainjson.Of(args))
	return nil
}

// startingSite puts an agent's first site in scope, if it is on this computer. The user chose no site, so any other asks.
func startingSite(state *chat.State, call events.Call) []events.Event {
	address, err := gate.Address(gjson.Get(call.Args, "url").String())
	if len(state.Grants) > 0 || !doesToTab(call, "open") || err != nil {
		return nil
	}
	parsed, _ := url.Parse(address) // Address made it
	if host := parsed.Hostname(); host != "localhost" && !weburl.IP(host).IsLoopback() {
		return nil
	}
	site := gate.ScopeOf(address)
	return []events.Event{{Note: &events.Note{Text: "[It starts on " + site + ".]", Shown: new(noticeStartingSite.With(site)), Scopes: []string{site}}}}
}
