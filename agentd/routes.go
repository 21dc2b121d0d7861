package main

import (
	"outrigger/agentd/commands"
	"outrigger/agentd/control"
	"outrigger/agentd/files"
	"outrigger/agentd/search"
	"outrigger/agentd/server"
	"outrigger/agentd/skills"
)

// register adds every feature's routes.
func register(s *server.Server) error {
	control.Register(s, version)
	commands.Register(s)
	search.Register(s)
	skills.Register(s)
	return files.Register(s)
}
