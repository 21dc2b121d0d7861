package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
)

const browserName = "browser"

// manageAgent lists the paired daemons, or switches to one that answers.
func (r *runner) manageAgent(ctx context.Context, a *attempt) (wire.BrowserResult, error) {
	current := r.settings()
	if a.args.String("action") == "list" {
		lines := []string{browserName + ": the workspace in the browser" + inUse(current.ActiveDaemon == "")}
		for _, paired := range current.Daemons {
			state, err := r.describeDaemon(ctx, paired.Address)
			if err != nil {
				state = err.Error()
			}
			lines = append(lines, fmt.Sprintf("%s at %s%s: %s", paired.Name, paired.Address, inUse(paired.Address == current.ActiveDaemon), state))
		}
		return wire.BrowserResult{Data: joinLines(lines...)}, nil
	}
	address, err := r.daemonNamed(a.args)
	if err != nil {
		return wire.BrowserResult{}, err
	}
	var state string
	if address != "" {
		state, err = r.describeDaemon(ctx, address)
	}
	if err == nil {
		err = r.engine.Workspaces.Link.Switch(address)
	}
	if err != nil {
		return wire.BrowserResult{}, failure("%s Nothing was switched.", daemonTrouble(err))
	}
	return wire.BrowserResult{Text: "Switched.", Data: state}, nil
}

// daemonNamed returns the address that a switch names, which is empty for the browser's own files.
func (r *runner) daemonNamed(args catalog.Args) (string, error) {
	wanted := strings.TrimSpace(cmp.Or(args.String("agentId"), args.String("agentName")))
	named := slices.DeleteFunc(slices.Clone(r.settings().Daemons), func(paired settings.Daemon) bool {
		return paired.Address != wanted && !strings.EqualFold(paired.Name, wanted)
	})
	switch {
	case len(named) == 1:
		return named[0].Address, nil
	case len(named) == 0 && strings.EqualFold(wanted, browserName):
		return "", nil
	default:
		return "", failure("%d paired computers are named %.100q. List them, and give a name or an address.", len(named), wanted)
	}
}

func inUse(active bool) string {
	if active {
		return " (in use)"
	}
	return ""
}

// describeDaemon names no folder: those belong to the Files scope.
func (r *runner) describeDaemon(ctx context.Context, address string) (state string, err error) {
	client, err := r.engine.Workspaces.Link.Client(address)
	if err != nil {
		return "", err
	}
	r.waiting(func() {
		detail, problem := client.Describe(ctx)
		state, err = fmt.Sprintf("connected; %s %s", detail.PlatformName, detail.Arch), problem
	})
	return state, err
}
