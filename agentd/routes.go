package main

import (
	"outrigger/agentd/commands"
	"outrigger/agentd/control"
	"outrigger/agentd/files"
	"outrigger/agentd/mcpclient"
	"outrigger/agentd/search"
	"outrigger/agentd/server"
)

// register adds every feature's routes.
func register(s *server.Server) error {
	control.Register(s, version)
	commands.Register(s)
	search.Register(s)
	mcpclient.Register(s, version)
	return files.Register(s)
}
