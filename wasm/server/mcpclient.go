package server

import (
	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
)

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
}
