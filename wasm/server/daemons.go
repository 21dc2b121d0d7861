package server

import (
	"context"

	"outrigger/shared/wire"
)

func (s *Server) pairDaemon(pairing wire.Pairing) error {
	return s.engine.Workspaces.Link.Pair(context.Background(), pairing.Address, pairing.Code, pairing.Name)
}

func (s *Server) unpairDaemon(unpairing wire.Unpairing) error {
	return s.engine.Workspaces.Link.Unpair(context.Background(), unpairing.Address, unpairing.Force)
}
