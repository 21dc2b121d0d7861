// Package daemons has manage_agent, which lists the paired computers and switches among them.
package daemons

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	"outrigger/shared/settings"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/daemon/agentd"
	"outrigger/wasm/run"
)

const browserName = "browser"

// Manager is the tool's handler.
type Manager struct{ Link *daemon.Link }

// Aim implements run.Handler.
func (f Manager) Aim(r run.Handle, a *run.Attempt) (_ run.Step, err error) {
	if a.Args.String("action") == "switch" {
		_, err = daemonNamed(r, a.Args)
	}
	return run.Func(f.manageAgent), err
}

// manageAgent lists the paired daemons, or switches to one that answers.
func (f Manager) manageAgent(ctx context.Context, r run.Handle, a *run.Attempt) (run.Reply, error) {
	current := r.Settings()
	if a.Args.String("action") == "list" {
		lines := []string{browserName + ": the workspace in the browser" + inUse(current.ActiveDaemon == "")}
		for _, paired := range current.Daemons {
			state, err := f.describeDaemon(ctx, r, paired.Address)
			if err != nil {
				state = err.Error()
			}
			lines = append(lines, fmt.Sprintf("%s at %s%s: %s", paired.Name, paired.Address, inUse(paired.Address == current.ActiveDaemon), state))
		}
		return run.Reply{Data: chat.Lines(lines...)}, nil
	}
	address, err := daemonNamed(r, a.Args)
	if err != nil {
		return run.Reply{}, err
	}
	var state string
	if address != "" {
		state, err = f.describeDaemon(ctx, r, address)
	}
	if err == nil {
		err = f.Link.Switch(address)
	}
	if err != nil {
		return run.Reply{}, run.Failure("%s Nothing was switched.", agentd.Trouble(err))
	}
	return run.Reply{Text: "Switched.", Data: state}, nil
}

// daemonNamed returns the address that a switch names, which is empty for the browser's own files.
func daemonNamed(r run.Handle, args catalog.Args) (string, error) {
	wanted := strings.TrimSpace(cmp.Or(args.String("agentId"), args.String("agentName")))
	named := slices.DeleteFunc(slices.Clone(r.Settings().Daemons), func(paired settings.Daemon) bool {
		return paired.Address != wanted && !strings.EqualFold(paired.Name, wanted)
	})
	switch {
	case len(named) == 1:
		return named[0].Address, nil
	case len(named) == 0 && strings.EqualFold(wanted, browserName):
		return "", nil
	default:
		return "", run.Failure("%d paired computers are named %.100q. List them, and give a name or an address.", len(named), wanted)
	}
}

func inUse(active bool) string {
	if active {
		return " (in use)"
	}
	return ""
}

// describeDaemon names no folder: those belong to the Files scope.
func (f Manager) describeDaemon(ctx context.Context, r run.Handle, address string) (state string, err error) {
	client, err := f.Link.Client(address)
	if err != nil {
		return "", err
	}
	r.Waiting(func() {
		detail, problem := client.Describe(ctx)
		state, err = fmt.Sprintf("connected; %s %s", detail.PlatformName, detail.Arch), problem
	})
	return state, err
}
