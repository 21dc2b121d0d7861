package browser

import (
	"context"
	"fmt"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/run"
)

// listTabs gives the full address only of tabs in the chat's own scope: a path or query can hold a secret.
func (t *Tools) listTabs(_ context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	tabs, err := t.Chrome.Tabs()
	judge := r.Gate(a.Call)
	var lines []string
	for _, tab := range tabs {
		scope := gate.ScopeOf(tab.URL)
		if scope == "" || gate.Closed(r.Settings().Locks, tab.URL) || a.Args.String("mode") == "active" && !tab.Active {
			continue
		}
		address, source := scope, catalog.TabTitles.Scope()
		if judge.InChat(scope) {
			address, source = chat.Clip(tab.URL, 200), scope
		}
		a.Result.Private = append(a.Result.Private, source)
		line := fmt.Sprintf("%d %s | %s", tab.ID, chat.Clip(tab.Title, 80), address)
		if tab.ID == r.Thread().Tab {
			line += " (working tab)"
		} else if tab.Active {
			line += " (active)"
		}
		lines = append(lines, line)
	}
	return run.Reply{Text: fmt.Sprintf("Web tabs open: %d.", len(lines)), Data: strings.Join(lines, "\n")}, err
}
