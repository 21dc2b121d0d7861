package daemon

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"outrigger/shared/broadcast"
	api "outrigger/shared/daemon"
	"outrigger/shared/settings"
)

// Roster knows the outside agents that are connected to the linked daemons.
type Roster struct {
	// Changed, if set, is called after each change.
	Changed func()

	mu      sync.Mutex
	agents  map[string][]api.Agent
	changed broadcast.Signal
}

// Set takes a daemon's list, or nil once its link has closed.
func (r *Roster) Set(address string, roster *api.Roster) {
	r.mu.Lock()
	if r.agents == nil {
		r.agents = map[string][]api.Agent{}
	}
	if delete(r.agents, address); roster != nil {
		r.agents[address] = roster.Agents
	}
	r.changed.Raise()
	r.mu.Unlock()
	if r.Changed != nil {
		r.Changed()
	}
}

// List returns the agents by name.
func (r *Roster) List() []settings.ModelRef {
	r.mu.Lock()
	defer r.mu.Unlock()
	list := []settings.ModelRef{}
	for address, agents := range r.agents {
		for _, agent := range agents {
			list = append(list, settings.AgentRef(address, agent.ID, agent.Name))
		}
	}
	slices.SortFunc(list, func(a, b settings.ModelRef) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Provider, b.Provider))
	})
	return list
}

// await reports whether want came to hold before ctx ended.
func (r *Roster) await(ctx context.Context, ref settings.ModelRef, want func(linked, connected bool) bool) bool {
	address, id, _ := ref.Agent()
	for {
		r.mu.Lock()
		agents, linked := r.agents[address]
		next := r.changed.Next()
		r.mu.Unlock()
		if want(linked, slices.ContainsFunc(agents, func(agent api.Agent) bool { return agent.ID == id })) {
			return true
		}
		select {
		case <-next:
		case <-ctx.Done():
			return false
		}
	}
}

// Has reports whether an agent is connected. A worker that has just started is given patience to link to its daemon.
func (r *Roster) Has(ctx context.Context, ref settings.ModelRef, patience time.Duration) (has bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r.await(ctx, ref, func(linked, connected bool) bool { has = connected; return linked })
	return has
}

// AwaitLoss returns once the agent has been away for longer than patience, or ctx has ended.
func (r *Roster) AwaitLoss(ctx context.Context, ref settings.ModelRef, patience time.Duration) {
	for back := true; back && r.await(ctx, ref, func(_, connected bool) bool { return !connected }); {
		limited, cancel := context.WithTimeout(ctx, patience)
		back = r.await(limited, ref, func(_, connected bool) bool { return connected })
		cancel()
	}
}
