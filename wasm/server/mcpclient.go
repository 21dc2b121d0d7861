package server

import (
	api "outrigger/shared/daemon"
)

// mcpServerMethods serves the methods that manage a daemon's MCP servers.
func (s *Server) mcpServerMethods() methods {
	link := s.engine.Workspaces.Link
	return methods{
		"listMcpServers":      forward(link, api.ListMCPServers),
		"saveMcpServer":       forward(link, api.SaveMCPServer),
		"removeMcpServer":     forward(link, api.RemoveMCPServer),
		"connectMcpServer":    forward(link, api.ConnectMCPServer),
		"disconnectMcpServer": forward(link, api.DisconnectMCPServer),
		"toggleMcpServer":     forward(link, api.ToggleMCPServer),
		"readMcpConfig":       forward(link, api.ReadMCPConfig),
	}
}
