// Package outside has the two drivers by which an outside agent makes the calls. To a lent run it comes by itself, over MCP.
// A responder is picked in place of a model, and is given the user's messages.
package outside

import (
	"sync"

	"outrigger/shared/events"
	"outrigger/wasm/daemon"
	"outrigger/wasm/egress"
	"outrigger/wasm/run"
	"outrigger/wasm/store"
)

// Agents takes the calls and the reports that agentd passes on.
type Agents struct {
	Runs     run.Runs
	Tabs     run.Tabs
	Store    store.Store
	Link     *daemon.Link
	Guard    *egress.Guard
	ReadFile func(id string) ([]byte, error)
	// Session identifies this browser process.
	Session string

	// busyIn holds the chat that each responder is at work in.
	busyIn sync.Map
}

// Drivers returns the two.
func (g *Agents) Drivers() map[events.DriverKind]run.Driver {
	return map[events.DriverKind]run.Driver{events.Lent: lent{}, events.Responder: responder{g}}
}
