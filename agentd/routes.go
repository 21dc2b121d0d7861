package main

import (
	"outrigger/agentd/backups"
	"outrigger/agentd/browsers"
	"outrigger/agentd/commands"
	"outrigger/agentd/control"
	"outrigger/agentd/files"
	"outrigger/agentd/mcpclient"
	"outrigger/agentd/mcpserver"
	"outrigger/agentd/responders"
	"outrigger/agentd/search"
	"outrigger/agentd/server"
	"outrigger/agentd/skills"
)

// register adds every feature's routes.
func register(s *server.Server) error {
	control.Register(s, version)
	commands.Register(s)
	search.Register(s)
	mcpclient.Register(s, version)
	hub := browsers.Register(s)
	mcpserver.Register(s, version, hub)
	responders.Register(s, version, hub)
	skills.Register(s)
	backups.Register(s)
	return files.Register(s)
}
