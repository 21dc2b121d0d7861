package server

import (
	api "outrigger/shared/daemon"
	"outrigger/shared/wire"
)

// dispatchServers serves the methods that manage a daemon's MCP servers.
func (s *Server) dispatchServers(request wire.Request) (any, error) {
	link, params := s.engine.Workspaces.Link, request.Params
	switch request.Method {
	case "listMcpServers":
		return forward(link, params, api.ListMCPServers)
	case "saveMcpServer":
		return forward(link, params, api.SaveMCPServer)
	case "removeMcpServer":
		return forward(link, params, api.RemoveMCPServer)
	case "connectMcpServer":
		return forward(link, params, api.ConnectMCPServer)
	case "disconnectMcpServer":
		return forward(link, params, api.DisconnectMCPServer)
	case "toggleMcpServer":
		return forward(link, params, api.ToggleMCPServer)
	case "readMcpConfig":
		return forward(link, params, api.ReadMCPConfig)
	default:
		return s.dispatchMemory(request)
	}
}
