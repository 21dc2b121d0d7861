package server

import (
	"context"
	"encoding/json"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
)

// dispatchDaemon serves the methods that pair with daemons and manage them.
func (s *Server) dispatchDaemon(request wire.Request) (any, error) {
	ctx, link, params := context.Background(), s.engine.Workspaces.Link, request.Params
	switch request.Method {
	case "pairDaemon":
		return command(params, func(typed wire.Pairing) error { return link.Pair(ctx, typed.Address, typed.Code, typed.Name) })
	case "switchDaemon":
		return command(params, func(ref wire.DaemonRef) error { return link.Switch(ref.Address) })
	case "unpairDaemon":
		return command(params, func(ref wire.Unpairing) error { return link.Unpair(ctx, ref.Address, ref.Force) })
	case "describeDaemon":
		return onDaemon(link, params, func(client *daemon.Client, _ api.None) (any, error) { return client.Describe(ctx) })
	case "restartDaemon":
		return onDaemon(link, params, func(client *daemon.Client, _ api.None) (any, error) { return wire.None{}, client.Restart(ctx) })
	case "updateDaemon":
		return onDaemon(link, params, func(client *daemon.Client, _ api.None) (any, error) { return client.Update(ctx) })
	case "setWorkdir":
		return forward(link, params, api.SetWorkdir)
	case "allowFolder":
		return forward(link, params, api.AddAllowedPath)
	case "disallowFolder":
		return forward(link, params, api.RemoveAllowedPath)
	case "listTokens":
		return forward(link, params, api.ListTokens)
	case "revokeToken":
		return forward(link, params, api.RevokeToken)
	case "newToken":
		return forward(link, params, api.NewToken)
	case "describeLaunch":
		return forward(link, params, api.Launch)
	case "queryAuditLog":
		return forward(link, params, api.QueryLogs)
	default:
		return s.dispatchWorkspace(request)
	}
}

func onDaemon[Request any](link *daemon.Link, raw json.RawMessage, serve func(*daemon.Client, Request) (any, error)) (any, error) {
	return query(raw, func(on wire.OnDaemon[Request]) (any, error) {
		client, err := link.Client(on.Address)
		if err != nil {
			return nil, err
		}
		return serve(client, on.Request)
	})
}

func forward[Request, Reply any](link *daemon.Link, raw json.RawMessage, route api.Route[Request, Reply]) (any, error) {
	return onDaemon(link, raw, func(client *daemon.Client, request Request) (any, error) {
		ctx, cancel := client.Briefly(context.Background())
		defer cancel()
		return daemon.Call(ctx, client, route, request)
	})
}
