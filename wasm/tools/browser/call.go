package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/cells"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

func callOf(r run.Handle, a *run.Attempt) wire.BrowserCall {
	var find []events.Landmark
	if a.Call.Workflow != nil {
		find = a.Call.Workflow.Targets
	}
	var shown []events.Landmark
	if a.Call.Approval != nil {
		shown = a.Call.Approval.Landmarks
	}
	state, tool, args := r.State(), a.Tool.Name, a.Args
	if tool == catalog.FillForm {
		args = cells.Explain(args, func(value string) string { return cells.Meaning(value, cells.Style{}) })
	}
	args = run.Secrets(r).Reveal(a.Call.Call, args, a.Rule.Address)
	if page := a.Tool.Foreign; page != nil {
		tool, args = catalog.PageCategory, catalog.Args{"name": page.Name, "input": args[catalog.ForeignInput], "reads": !a.Changes()}
	}
	return wire.BrowserCall{
		ID: state.ID + "/" + a.Call.ID, Chat: state.ID, Title: state.Title, Tool: tool, Args: plainjson.Of(args), Tab: a.Tab, Targets: a.Targets, Find: find, Shown: shown,
		Confine: confinement(r, a), File: a.File, MaxTokens: a.Page, RunStartedAt: state.Run.StartedAt,
		Approved: approved(a), Guarded: isGuarded(a), Submits: a.Form(), ForScript: a.Call.ByScript, ShowsImages: !a.Call.ByScript && r.ShowsImages(),
		Afresh:     a.Call.Workflow != nil && a.Call.Workflow.Afresh,
		Sites:      r.Settings().Locks.Sites,
		MaxSeconds: min(float64(r.Settings().Limits.ToolSeconds), r.TimeLeft().Seconds()),
	}
}

// isGuarded reports whether the requests that a call causes in a tab are held for the gate. A model's own address is
// confined instead, which needs no debugger, and closing a tab sets nothing off.
func isGuarded(a *run.Attempt) bool {
	if a.Tool.Name == catalog.ManageTab && a.Rule.Idempotent {
		return a.Rule.Sends && a.Call.Workflow != nil
	}
	return a.Call.Intent != nil && (a.Rule.OnTab || a.Tool.Name == catalog.FetchURL)
}

// aimAtForm has the gate judge the site that a form goes to before the input, which a request in a new tab would escape.
func aimAtForm(a *run.Attempt) {
	a.Twice = a.Args.String("action") == "double_click" || len(strings.Fields(a.Args.String("key"))) > 1
	form := a.Form()
	if form == nil {
		return
	}
	form.NewTab = form.NewTab || a.Args.String("modifiers") != ""
	// The second click would cancel the first one's page while its request is on the way.
	if a.Args.String("action") == "double_click" {
		a.Args["action"] = "click"
	}
	if site := gate.ScopeOf(form.Action); site != "" && site != a.Destination && !slices.Contains(a.Frames, site) {
		a.Scopes, a.Frames, a.Rule.Sends = append(a.Scopes, site), append(a.Frames, site), true
	}
}

// confinement returns the site that a tab may not leave while it loads the call's address. A redirect would take what
// the model wrote there to a site that the gate never saw.
func confinement(r run.Handle, a *run.Attempt) string {
	if a.Rule.Sends && a.Rule.Address != "" && a.Call.Workflow == nil && len(r.Gate(a.Call).Private) > 0 {
		return a.Destination
	}
	return ""
}

// framesOf returns the other sites whose frames hold a call's targets.
func framesOf(a *run.Attempt) (sites []string) {
	for _, target := range a.Targets {
		if site := gate.ScopeOf(target.Frame); site != "" && site != a.Destination {
			sites = append(sites, site)
		}
	}
	return sites
}

// send is the only way to a browser tool. It notes each page read in the audit trail, and gives nothing of a closed page.
func (t *Tools) send(ctx context.Context, call wire.BrowserCall) (run.Reply, error) {
	locks := t.Config.Settings().Locks
	call.Sites = locks.Sites
	reply, err := t.Chrome.Run(ctx, call)
	if gate.Closed(locks, reply.URL) {
		for _, id := range run.FilesIn(reply) {
			t.Chrome.DeleteFile(id)
		}
		reply.Data, reply.Image, reply.Card, reply.Value, reply.Made = "", nil, nil, nil, nil
	}
	size := len(reply.Data) + len(reply.Value)
	if reply.Image != nil {
		size += reply.Image.Size
	}
	if visit := reply.Visit; visit != nil {
		t.NoteRead(call.Chat, call.Tool, gjson.GetBytes(call.Args, "url").Str, len(visit.Text))
	} else if size > 0 && reply.URL != "" {
		t.NoteRead(call.Chat, call.Tool, reply.URL, size)
	}
	return reply, err
}

const auditedAddressRunes = 2000

// NoteRead adds a page read to the audit trail. It leaves out the query and the fragment, which may hold a token or a form's password.
func (t *Tools) NoteRead(chatID, what, address string, size int) {
	entry := wire.AuditEntry{Kind: wire.PageRead, Chat: chatID, What: what, URL: chat.Clip(gate.WithoutQuery(address), auditedAddressRunes), Bytes: size}
	t.Trail.Note(time.Now(), entry)
}
