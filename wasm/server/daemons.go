package server

import (
	"context"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
)

// daemonMethods serves the methods that pair with daemons and manage them.
func (s *Server) daemonMethods() methods {
	ctx, link := context.Background(), s.engine.Workspaces.Link
	return methods{
		"pairDaemon":     command(func(typed wire.Pairing) error { return link.Pair(ctx, typed.Address, typed.Code, typed.Name) }),
		"switchDaemon":   command(func(ref wire.DaemonRef) error { return link.Switch(ref.Address) }),
		"unpairDaemon":   command(func(ref wire.Unpairing) error { return link.Unpair(ctx, ref.Address, ref.Force) }),
		"describeDaemon": onDaemon(link, func(client *daemon.Client, _ api.None) (any, error) { return client.Describe(ctx) }),
		"restartDaemon":  onDaemon(link, func(client *daemon.Client, _ api.None) (any, error) { return wire.None{}, client.Restart(ctx) }),
		"updateDaemon":   onDaemon(link, func(client *daemon.Client, _ api.None) (any, error) { return client.Update(ctx) }),
		"setWorkdir":     forward(link, api.SetWorkdir),
		"allowFolder":    forward(link, api.AddAllowedPath),
		"disallowFolder": forward(link, api.RemoveAllowedPath),
		"listTokens":     forward(link, api.ListTokens),
		"revokeToken":    forward(link, api.RevokeToken),
		"newToken":       forward(link, api.NewToken),
		"describeLaunch": forward(link, api.Launch),
		"queryAuditLog":  forward(link, api.QueryLogs),
	}
}

func onDaemon[Request any](link *daemon.Link, serve func(*daemon.Client, Request) (any, error)) method {
	return query(func(on wire.OnDaemon[Request]) (any, error) {
		client, err := link.Client(on.Address)
		if err != nil {
			return nil, err
		}
		return serve(client, on.Request)
	})
}

func forward[Request, Reply any](link *daemon.Link, route api.Route[Request, Reply]) method {
	return onDaemon(link, func(client *daemon.Client, request Request) (any, error) {
		ctx, cancel := client.Briefly(context.Background())
		defer cancel()
		return daemon.Call(ctx, client, route, request)
	})
}
