package main

import (
	"outrigger/agentd/control"
	"outrigger/agentd/files"
	"outrigger/agentd/server"
)

// register adds every feature's routes.
func register(s *server.Server) error {
	control.Register(s, version)
	return files.Register(s)
}
