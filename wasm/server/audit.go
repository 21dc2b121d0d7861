package server

import (
	"time"

	"outrigger/shared/events"
	"outrigger/shared/wire"
)

func (s *Server) exportAudit() (events.File, error) {
	lines, err := s.engine.Guard.Trail.Export()
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile("outrigger-audit-"+time.Now().Format(time.DateOnly)+".jsonl", "application/jsonl", lines)
}

func (s *Server) readSent(ref wire.SentRef) (events.File, error) {
	body, err := s.engine.Guard.Trail.Body(ref.Sent)
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile("outrigger-request.txt", "text/plain", body)
}
