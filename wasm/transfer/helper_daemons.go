package transfer

import (
	"cmp"
	"strings"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/config"
)

// readPairedAgents keeps the names and addresses of AI Helper's daemons. Their tokens are for that program, and stay behind.
func readPairedAgents(c *helperConfig) (daemons []settings.Daemon, notes []i18n.Text) {
	delete(c.left, "activeAgentId")
	delete(c.left, "agentToken")
	var remote []string
	for _, agent := range c.list("pairedAgents") {
		url := agent.Get("url").Str
		name := chat.Clip(cmp.Or(agent.Get("name").Str, url), 50)
		if address, err := config.DaemonAddress(url); err == nil && url != "" {
			daemons = append(daemons, settings.Daemon{Address: address, Name: name})
		} else {
			remote = append(remote, name)
		}
	}
	if remote != nil {
		notes = append(notes, i18n.T("These are not on this computer, and were left out: %.500s. To reach one, forward its port with ssh -L.",
			"以下代理不在本机，未导入：%.500s。如需连接，请用 ssh -L 转发其端口。").With(strings.Join(remote, ", ")))
	}
	return daemons, notes
}
