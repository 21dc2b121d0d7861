package server

import (
	"context"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
)

// serveDaemons fills in the methods that pair with daemons and manage them.
func (s *Server) serveDaemons(m *wire.Methods) {
	ctx, link := context.Background(), s.engine.Workspaces.Link
	m.PairDaemon = command(func(typed wire.Pairing) error { return link.Pair(ctx, typed.Address, typed.Code, typed.Name) })
	m.SwitchDaemon = command(func(ref wire.DaemonRef) error { return link.Switch(ref.Address) })
	m.UnpairDaemon = command(func(ref wire.Unpairing) error { return link.Unpair(ctx, ref.Address, ref.Force) })
	m.DescribeDaemon = bare(onDaemon(link, func(client *daemon.Client, _ api.None) (api.DetailReply, error) { return client.Describe(ctx) }))
	m.RestartDaemon = bare(onDaemon(link, func(client *daemon.Client, _ api.None) (wire.None, error) { return wire.None{}, client.Restart(ctx) }))
	m.UpdateDaemon = bare(onDaemon(link, func(client *daemon.Client, _ api.None) (api.UpdateReply, error) { return client.Update(ctx) }))
	m.SetWorkdir = forward(link, api.SetWorkdir)
	m.AllowFolder = forward(link, api.AddAllowedPath)
	m.DisallowFolder = forward(link, api.RemoveAllowedPath)
	m.ListTokens = bare(forward(link, api.ListTokens))
	m.RevokeToken = forward(link, api.RevokeToken)
	m.NewToken = forward(link, api.NewToken)
	m.DescribeLaunch = bare(forward(link, api.Launch))
	m.QueryAuditLog = forward(link, api.QueryLogs)
}

func onDaemon[Request, Reply any](link *daemon.Link, serve func(*daemon.Client, Request) (Reply, error)) wire.Method[wire.OnDaemon[Request], Reply] {
	return query(func(on wire.OnDaemon[Request]) (none Reply, _ error) {
		client, err := link.Client(on.Address)
		if err != nil {
			return none, err
		}
		return serve(client, on.Request)
	})
}

func forward[Request, Reply any](link *daemon.Link, route api.Route[Request, Reply]) wire.Method[wire.OnDaemon[Request], Reply] {
	return onDaemon(link, func(client *daemon.Client, request Request) (Reply, error) {
		ctx, cancel := client.Briefly(context.Background())
		defer cancel()
		return daemon.Call(ctx, client, route, request)
	})
}

// bare serves a request that holds nothing but the daemon's address.
func bare[Reply any](serve wire.Method[wire.OnDaemon[api.None], Reply]) wire.Method[wire.DaemonRef, Reply] {
	return func(caller any, ref wire.DaemonRef) (Reply, error) {
		return serve(caller, wire.OnDaemon[api.None]{Address: ref.Address})
	}
}
