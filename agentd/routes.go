package main

import (
	"outrigger/agentd/control"
	"outrigger/agentd/server"
)

// register adds every feature's routes.
func register(s *server.Server) {
	control.Register(s, version)
}
