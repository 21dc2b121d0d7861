package server

import (
	"bytes"
	"time"

	"github.com/tidwall/gjson"

	"outrigger/shared/events"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/hiding"
)

func (s *Server) exportAudit() (events.File, error) {
	lines, err := s.engine.Guard.Trail.Export()
	if err != nil {
		return events.File{}, err
	}
	// An address has no query here, but a password may stand in its path.
	hidden, passwords := make([]byte, 0, len(lines)), map[string]hiding.Hider{}
	for line := range bytes.Lines(lines) {
		if gjson.GetBytes(line, "kind").Str == string(wire.PageRead) {
			id, address := gjson.GetBytes(line, "chat").Str, gjson.GetBytes(line, "url")
			if _, known := passwords[id]; !known {
				if passwords[id], err = s.passwordsOf(id); err != nil {
					return events.File{}, err
				}
			}
			if masked := passwords[id].HideInPath(address.Str); masked != address.Str {
				line = bytes.Replace(line, []byte(address.Raw), plainjson.Of(masked), 1)
			}
		}
		hidden = append(hidden, line...)
	}
	return s.files.WriteFile("outrigger-audit-"+time.Now().Format(time.DateOnly)+".jsonl", "application/jsonl", hidden)
}

func (s *Server) readSent(ref wire.SentRef) (events.File, error) {
	body, err := s.engine.Guard.Trail.Body(ref.Sent)
	if err != nil {
		return events.File{}, err
	}
	return s.files.WriteFile("outrigger-request.txt", "text/plain", body)
}
