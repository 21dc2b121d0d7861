// Package agentd holds what the tools that call a daemon have in common.
package agentd

import (
	"context"

	"outrigger/shared/catalog"
	"outrigger/wasm/chat"
	"outrigger/wasm/daemon"
	"outrigger/wasm/run"
)

// Aim fixes the daemon of a call on its files, so that a switch during the approval does not move it.
func Aim(link *daemon.Link, a *run.Attempt, address string) (*daemon.Client, error) {
	client, err := link.Client(address)
	if err != nil {
		return nil, run.Failure("%v", err)
	}
	a.Destination, a.Scopes = address, append(a.Scopes, catalog.Files.Scope())
	return client, nil
}

// Ping makes a round trip before a change: fetch cannot tell a request that never left from a reply that was lost.
func Ping(ctx context.Context, r run.Waiter, client *daemon.Client) (err error) {
	r.Waiting(func() { err = client.Ping(ctx) })
	if err == nil || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return run.Failure("%s Nothing was done.", Trouble(err))
}

// Trouble words an error for a model.
func Trouble(err error) string {
	if daemon.Is(err, daemon.CodeUnreachable) {
		return err.Error() + " Only the user can do that."
	}
	return err.Error()
}

// Reason is Trouble, cut short.
func Reason(err error) string { return chat.Clip(Trouble(err), run.ReasonRunes) }
