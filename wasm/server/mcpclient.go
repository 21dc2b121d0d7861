package server

import (
	"context"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
	"outrigger/wasm/daemon"
)

const issuerTime = time.Minute

// serveMCPServers fills in the methods that manage a daemon's MCP servers.
func (s *Server) serveMCPServers(m *wire.Methods) {
	link := s.engine.Workspaces.Link
	m.ListMcpServers = bare(forward(link, api.ListMCPServers))
	m.SaveMcpServer = forward(link, api.SaveMCPServer)
	m.RemoveMcpServer = forward(link, api.RemoveMCPServer)
	m.ConnectMcpServer = forward(link, api.ConnectMCPServer)
	m.DisconnectMcpServer = forward(link, api.DisconnectMCPServer)
	m.ToggleMcpServer = forward(link, api.ToggleMCPServer)
	m.ReadMcpConfig = forward(link, api.ReadMCPConfig)
	m.SignInMcpServer = forwardToIssuer(link, api.SignInToMCPServer)
	m.SignOutMcpServer = forwardToIssuer(link, api.SignOutOfMCPServer)
}

// forwardToIssuer is forward for a route in which agentd waits for a sign-in service.
func forwardToIssuer[Reply any](link *daemon.Link, route api.Route[api.MCPRef, Reply]) wire.Method[wire.OnDaemon[api.MCPRef], Reply] {
	return onDaemon(link, func(client *daemon.Client, ref api.MCPRef) (Reply, error) {
		ctx, cancel := context.WithTimeout(context.Background(), issuerTime)
		defer cancel()
		return daemon.Call(ctx, client, route, ref)
	})
}
