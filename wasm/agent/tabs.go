package agent

import (
	"fmt"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

// listTabs gives the full address only of tabs in the chat's own scope: a path or query can hold a secret.
func (r *runner) listTabs(a *attempt) (wire.BrowserResult, error) {
	tabs, err := r.engine.Browser.Tabs()
	judge := r.gateFor(a.call)
	var lines []string
	for _, tab := range tabs {
		scope := gate.ScopeOf(tab.URL)
		if scope == "" || r.engine.closes(tab.URL) || a.args.String("mode") == "active" && !tab.Active {
			continue
		}
		address, source := scope, catalog.TabTitles.Scope()
		if judge.InChat(scope) {
			address, source = chat.Clip(tab.URL, 200), scope
		}
		a.private = append(a.private, source)
		line := fmt.Sprintf("%d %s | %s", tab.ID, chat.Clip(tab.Title, 80), address)
		if tab.ID == r.thread().Tab {
			line += " (working tab)"
		} else if tab.Active {
			line += " (active)"
		}
		lines = append(lines, line)
	}
	return wire.BrowserResult{Text: fmt.Sprintf("Web tabs open: %d.", len(lines)), Data: strings.Join(lines, "\n")}, err
}
