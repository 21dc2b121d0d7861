package main

import (
	"outrigger/agentd/browsers"
	"outrigger/agentd/commands"
	"outrigger/agentd/control"
	"outrigger/agentd/files"
	"outrigger/agentd/mcpclient"
	"outrigger/agentd/mcpserver"
	"outrigger/agentd/search"
	"outrigger/agentd/server"
)

// register adds every feature's routes.
func register(s *server.Server) error {
	control.Register(s, version)
	commands.Register(s)
	search.Register(s)
	mcpclient.Register(s, version)
	mcpserver.Register(s, version, browsers.Register(s))
	return files.Register(s)
}
